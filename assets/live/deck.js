// The lecturer's deck. Its Markdown is kept in localStorage, and only the server parses or edits it.
import { buildUrl, navigateTo } from "./history.js";
import { isConnected, requestFrame } from "./socket.js";
import { UndoStack } from "./undo.js";

const STORAGE_KEY = "eigenlens deck";

const undoStack = new UndoStack("deck");
const readParams = () => ({ _deck: localStorage.getItem(STORAGE_KEY) ?? "" });

/** The parameter store of /deck. See `historyStore`. */
export const deckStore = {
  read: readParams,
  remember(_path, params) {
    localStorage.setItem(STORAGE_KEY, params._deck ?? "");
  },
};

// Undo must step back through another tab's change, and not silently discard it.
addEventListener("storage", ({ key, oldValue }) => {
  if (key === STORAGE_KEY) undoStack.recordChange({ _deck: oldValue ?? "" }, readParams());
});

/** Sends `event` to /deck from any page. Resolves to the frame, or to null if there is none. */
async function requestDeckFrame(view, event) {
  if (!isConnected()) return null;
  const params = readParams();
  const { frame } = await requestFrame({ ...view.buildRequest(), path: "deck", params, event });
  if (event && frame && !frame.error) {
    undoStack.recordChange(params, frame.params);
    deckStore.remember("deck", frame.params);
  }
  return frame ?? null;
}

let parsed = {};

export async function listSlides(view) {
  const source = readParams()._deck;
  if (parsed.source !== source) {
    const frame = await requestDeckFrame(view);
    if (frame) parsed = { source, slides: JSON.parse(frame.attributes.slides) };
  }
  return parsed.slides ?? [];
}

/** The URL that presents a slide, counted from 1, or null if there is no such slide. */
export async function findSlideUrl(view, number) {
  const slide = (await listSlides(view))[number - 1];
  const params = { ...slide?.params, present: "true", slide: number };
  return slide ? buildUrl(slide.path, params, view.config.chosenLanguage) : null;
}

async function addSlide(view) {
  await view.refresh();
  const { path, params, messages } = view;
  const caption = params.veiled ? "" : view.root.querySelector(".el-summary").textContent;
  const frame = await requestDeckFrame(view, { type: "AddSlide", path, params, caption });
  if (!frame || frame.error) return view.showError("", frame?.error[2] ?? messages.disconnected);
  const count = Number(frame.attributes["slide-count"]);
  const message = view.showsUpload ? messages.slideAddedWithoutUpload : messages.slideAdded;
  showCaptionEditor(view, message.replace("{number}", count), caption, count - 1);
}

function showCaptionEditor(view, message, caption, index) {
  view.root.querySelector(".el-slide-editor")?.remove();
  const editor = Object.assign(document.createElement("div"), { className: "el-slide-editor" });
  editor.popover = "auto";
  editor.innerHTML = `<b></b><label><span></span><textarea rows="3"></textarea></label>
    <a class="el-link" href="deck" data-lesson="deck"></a>`;
  const [heading, label, field, link] = editor.querySelectorAll("b, span, textarea, a");
  [heading.textContent, label.textContent] = [message, view.messages.caption];
  [field.value, link.textContent] = [caption, view.messages.openDeck];
  let saving = Promise.resolve();
  field.oninput = () => {
    const event = { type: "SetValue", name: "caption", index, value: field.value };
    saving = saving.then(() => requestDeckFrame(view, event));
  };
  view.root.append(editor);
  editor.showPopover();
}

async function showSlideText(view) {
  const number = Number(view.params.slide ?? 0);
  const bar = view.root.querySelector(".el-slide");
  if (bar.number === number) return;
  bar.number = number;
  const slides = number ? await listSlides(view) : [];
  const slide = slides[number - 1];
  bar.hidden = !slide;
  view.root.querySelector("h1").textContent = slide?.heading || view.config.title;
  bar.firstChild.textContent = slide?.caption;
  bar.lastChild.textContent = `${number} / ${slides.length}`;
}

export function listenToDeck(view) {
  view.listen("frame", () => showSlideText(view));
  view.listen("click", async ({ target }) => {
    const { addSlide: adds, deck: action } = target.closest("button")?.dataset ?? {};
    if (adds !== undefined) addSlide(view);
    if (!action) return;
    await view.refresh();
    if (action === "present") navigateTo(await findSlideUrl(view, 1));
    else (await import("./deck-handout.js")).saveHandout(view, action);
  });
  if (view.path !== "deck") return;
  view.listen("storage", () => view.replaceParams(readParams), globalThis);
}
