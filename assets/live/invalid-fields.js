// A field whose text was refused keeps that text, and stays marked, until it is corrected.
export class InvalidFields {
  /** Field element to `{error, value}`, where `value` is the server's at the time of the refusal. */
  #entries = new Map();

  /** The error of the field that was refused last. */
  get error() {
    return [...this.#entries.values()].at(-1)?.error ?? null;
  }

  markField(field, error) {
    this.#entries.set(field, { error, value: field.getAttribute("value") });
    field.setAttribute("aria-invalid", "true");
  }

  /** Unmarks the fields that `event` replaces. One with no name, such as Reset, replaces all. */
  unmarkReplaced({ type, name, index = 0, field }) {
    this.#unmarkWhere((other, { error }) => {
      if (type === "SetCell") return other === field;
      return !name || (error[0] === name && (error[1] === index || type === "Drag"));
    });
  }

  /** Unmarks fields that are gone or have a new value. Returns whether there were any. */
  unmarkStale() {
    const count = this.#entries.size;
    this.#unmarkWhere((field, { value }) =>
      !field.isConnected || field.getAttribute("value") !== value
    );
    return this.#entries.size < count;
  }

  #unmarkWhere(predicate) {
    for (const [field, entry] of this.#entries) {
      if (!predicate(field, entry)) continue;
      this.#entries.delete(field);
      field.removeAttribute("aria-invalid");
    }
  }
}
