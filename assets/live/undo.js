// Each lesson's earlier parameters, so that any change, and Reset above all, can be undone.
const MAX_DEPTH = 100;
const PRESENTATION_KEYS = ["present", "veiled", "slide", "resume"];

const stacks = new Map();

const omitPresentation = (params) =>
  Object.fromEntries(Object.entries(params).filter(([key]) => !PRESENTATION_KEYS.includes(key)));

export class UndoStack {
  #entries;
  #gesture = null;

  constructor(path) {
    if (!stacks.has(path)) stacks.set(path, []);
    this.#entries = stacks.get(path);
  }

  get isEmpty() {
    return !this.#entries.length;
  }

  /** Consecutive changes with the same `gesture`, such as the frames of a drag, are one step. */
  recordChange(before, after, gesture) {
    const [entry, next] = [before, after].map(omitPresentation);
    if ((gesture && gesture === this.#gesture) || JSON.stringify(entry) === JSON.stringify(next)) {
      return;
    }
    this.#gesture = gesture;
    this.#entries.push(entry);
    this.#entries.splice(0, this.#entries.length - MAX_DEPTH);
  }

  popParams() {
    this.#gesture = null;
    return this.#entries.pop();
  }
}
