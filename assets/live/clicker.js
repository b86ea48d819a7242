// A presenter's clicker. Page Down plays what can be played, and then advances; Page Up undoes one
// press. The presses outlive a view, since a deck moves between lessons.
import { findSlideUrl } from "./deck.js";
import { buildUrl, isCurrentPath, navigateTo } from "./history.js";
import { playSlider } from "./play.js";

const POLL_MS = 20;
const MAX_WAIT_MS = 10_000;

/** The state before each Page Down: `{path, params, hasPlayed}`. */
const presses = [];
let currentView;
let queue = Promise.resolve();

/** Resolves to the view of the current URL, once it has drawn every pending change. */
async function waitForView() {
  const deadline = performance.now() + MAX_WAIT_MS;
  const isReady = (view) => isCurrentPath(view.path) && !view.closed && !view.loop;
  while (!isReady(currentView) && performance.now() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  return currentView;
}

async function stepSlide(view, offset) {
  const url = await findSlideUrl(view, Number(view.params.slide) + offset);
  if (url) navigateTo(url);
  return Boolean(url);
}

async function stepForward(view) {
  view.playback?.finish();
  await view.loop;
  const { path, params, hasPlayed } = view;
  const slider = view.root.querySelector("[data-play]")?.dataset.play;
  let changed = true;
  if (params.veiled) await view.send({ type: "RevealAnswer" });
  else if (slider && !hasPlayed) playSlider(view, slider);
  else if (params.slide) changed = await stepSlide(view, 1);
  else {
    await view.send({ type: "Advance", forward: true });
    changed = JSON.stringify(view.params) !== JSON.stringify(params);
  }
  if (changed) presses.push({ path, params, hasPlayed });
}

async function stepBack(view) {
  view.playback?.stop();
  const press = presses.pop();
  // After a reload, or from a link, there is no press to undo.
  if (!press) {
    if (view.params.slide) await stepSlide(view, -1);
    else await view.send({ type: "Advance", forward: false });
    return;
  }
  if (press.path === view.path) await view.replaceParams(() => press.params);
  else navigateTo(buildUrl(press.path, press.params, view.config.chosenLanguage));
  (await waitForView()).hasPlayed = press.hasPlayed;
}

function queuePress(key) {
  const step = key === "PageDown" ? stepForward : stepBack;
  queue = queue.then(waitForView).then(step).catch(reportError);
}

addEventListener("keydown", (event) => {
  if (!document.body.classList.contains("el-presenter")) return;
  if (event.key === "Escape") currentView.send({ type: "SetPresenting", enabled: false });
  if (!["PageUp", "PageDown"].includes(event.key)) return;
  event.preventDefault();
  queuePress(event.key);
});

export function listenToClicker(view) {
  currentView = view;
  view.listen("click", ({ target }) => {
    const key = target.closest("[data-clicker]")?.dataset.clicker;
    if (key) queuePress(key);
  });
  view.listen("frame", () => {
    if (!isCurrentPath(view.path)) return;
    document.body.classList.toggle("el-presenter", "present" in view.params);
    if (!view.params.present) presses.length = 0;
  });
}

// The class hides Streamlit's own page between two lessons, too.
addEventListener("popstate", () => {
  const isPresenting = new URLSearchParams(location.search).get("present") === "true";
  document.body.classList.toggle("el-presenter", isPresenting);
});
