// Sliders, fields, menus and buttons. Their attributes say which event each one sends.
import { togglePlayback } from "./play.js";

const WHOLE_MATRIX = /[\t\n;；[]|\\begin/;
const TEXT_FIELDS = "textarea, input:not([type])";

export const readIndex = (element) => Number(element.closest("[data-index]")?.dataset.index ?? 0);

function buildValueEvent(element, name, value) {
  return { type: "SetValue", name, index: readIndex(element), value: String(value) };
}

function buildFieldEvent(field) {
  const value = field.type === "checkbox" ? field.checked : field.value;
  const event = buildValueEvent(field, field.name, value);
  if (!field.matches(TEXT_FIELDS)) return event;
  if (!field.dataset.cell) return { ...event, field };
  const [row, column] = field.dataset.cell.split(" ").map(Number);
  return { ...event, type: "SetCell", row, column, field };
}

function handleButtonClick(view, button) {
  const { change, value, press, params, event, play, undo } = button.dataset;
  if (change) view.send(buildValueEvent(button, change, value));
  if (press) view.send({ type: "Press", name: press, index: readIndex(button) });
  if (params) view.send({ type: "SetParams", params: JSON.parse(params) });
  if (event) view.send(JSON.parse(event));
  if (play) togglePlayback(view, play);
  if (undo !== undefined) view.undo();
  if (event && button.closest("[data-region=examples]")) {
    view.root.querySelector("header").scrollIntoView({ block: "nearest" });
  }
}

export function listenToControls(view) {
  view.listen("pointerdown", ({ target }) => {
    if (target.type !== "range") return;
    view.playback?.stop();
    view.moving = target.name;
    const controller = new AbortController();
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, () => {
        controller.abort();
        view.endGesture();
      }, { signal: controller.signal });
    }
  });

  view.listen("input", ({ target }) => {
    if (target.type === "range") view.send({ ...buildFieldEvent(target), continuous: true });
  });

  view.listen("change", ({ target }) => {
    if (target.matches("select[data-params]")) {
      view.send({ type: "SetParams", params: JSON.parse(target.value || "{}") });
    } else if (target.name && target.type !== "range") view.send(buildFieldEvent(target));
  });

  view.listen("keydown", (event) => {
    const { target } = event;
    if (event.key !== "Enter" || event.isComposing || !target.matches("textarea[name]")) return;
    if (target.rows > 1 ? !(event.ctrlKey || event.metaKey) : event.shiftKey) return;
    event.preventDefault();
    view.send(buildFieldEvent(target));
  });

  view.listen("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z" && !event.shiftKey;
    if (!isUndo || event.target.matches(TEXT_FIELDS)) return;
    event.preventDefault();
    view.undo();
  }, globalThis);

  view.listen("paste", (event) => {
    const { target } = event;
    const text = event.clipboardData.getData("text").trim();
    if (!target.closest("[data-matrix]") || !WHOLE_MATRIX.test(text)) return;
    event.preventDefault();
    view.send(buildValueEvent(target, target.name, text));
  });

  view.listen("click", ({ target }) => {
    const button = target.closest("button");
    if (button) handleButtonClick(view, button);
  });

  for (const type of ["pointerover", "focusin"]) {
    view.listen(type, ({ target }) => {
      const cell = target.closest("[data-hover]");
      if (!cell) return;
      const { hover, value } = cell.dataset;
      view.send({ ...buildValueEvent(cell, hover, value), continuous: true, transient: true });
    });
  }
}
