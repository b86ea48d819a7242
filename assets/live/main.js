// Creates the live view, and connects each kind of input to it.
import { listenToCamera } from "./camera.js";
import { listenToClicker } from "./clicker.js";
import { listenToControls } from "./controls.js";
import { deckStore, listenToDeck } from "./deck.js";
import { listenToDownloads } from "./downloads.js";
import { listenToHandles } from "./drag.js";
import { listenToExportMenu } from "./export-menu.js";
import { listenToGlossary } from "./glossary.js";
import { historyStore } from "./history.js";
import { listenToLinks } from "./links.js";
import { listenToUploads } from "./uploads.js";
import { View } from "./view.js";
import { listenToZoom } from "./zoom.js";

const TEMPLATE = `
  <header><h1></h1><p></p><div data-region="toolbar"></div><div data-region="export"></div></header>
  <p class="el-slide" hidden><span></span><span></span></p>
  <div data-region="alert"></div>
  <div class="el-main">
    <div class="el-display">
      <div data-region="tabs"></div>
      <div data-region="stage"></div>
      <div data-region="summary"></div>
    </div>
    <div data-region="side"></div>
  </div>
  <div data-region="below"></div>
  <div data-region="examples"></div>
  <p class="el-status" role="status"></p>
  <p class="el-announcement" aria-live="polite"></p>`;

const LISTENERS = [
  listenToControls,
  listenToHandles,
  listenToCamera,
  listenToUploads,
  listenToDownloads,
  listenToExportMenu,
  listenToClicker,
  listenToLinks,
  listenToDeck,
  listenToGlossary,
  listenToZoom,
];

let view;

export const createRoot = () =>
  Object.assign(document.createElement("div"), { className: "el-view", innerHTML: TEMPLATE });

export function mountView(component, config) {
  if (view?.root.parentNode !== component.parentElement || view.path !== config.path) {
    view?.close();
    const root = createRoot();
    component.parentElement.append(root);
    view = new View(root, config, config.path === "deck" ? deckStore : historyStore);
    for (const listen of LISTENERS) listen(view);
  }
  if (!view.params.slide) view.root.querySelector("h1").textContent = config.title;
  view.root.querySelector("header p").textContent = config.description;
  view.configure(component, config);
  return view;
}
