// Draws Plotly figures. Plotly is large, so it loads with the first figure and not before.
import { placeLabels } from "./figure-labels.js";
import { resolveLiveUrl } from "./socket.js";

export const slow = true;

const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  responsive: false,
  scrollZoom: false,
  doubleClick: "reset",
  showTips: false,
};
const LABEL_DELAY_MS = 250;
/** Plotly fits a 3-D scene to its height, so a taller one would lose the titles at its sides. */
const MAX_SCENE_ASPECT = 0.9;

/** By panel: its figure, its pending Plotly calls, its 2-D labels as JSON, and their timer. */
const panelStates = new WeakMap();

let loading;
const loadPlotly = () => (loading ??= new Promise((resolve, reject) => {
  const script = document.createElement("script");
  script.src = resolveLiveUrl("plotly/plotly.min.js");
  script.onload = () => resolve(globalThis.Plotly);
  script.onerror = () => {
    loading = null;
    reject(new Error("Plotly did not load"));
  };
  document.head.append(script);
}));

const resizeObserver = new ResizeObserver((entries) => {
  for (const { target } of entries) queueTask(target, fitToPanel);
});

// camera.js handles the gestures, and each frame carries the resulting eye as an attribute.
const cameraObserver = new MutationObserver((records) => {
  for (const { target } of records) queueTask(target, moveCamera);
});

/** Runs `task(element, state)` after the panel's earlier tasks, unless the panel closes first. */
function queueTask(element, task) {
  const state = panelStates.get(element);
  if (!state) return;
  const result = state.queue.then(() => panelStates.get(element) === state && task(element, state));
  state.queue = result.catch(reportError);
  return state.queue;
}

function measurePlot({ clientWidth: width, clientHeight: height }, { scene }) {
  return { width, height: scene ? Math.min(height, Math.round(MAX_SCENE_ASPECT * width)) : height };
}

async function renderFigure(element, state) {
  const { data, layout, template } = state.figure;
  // Plotly writes into the layout. An unchanged `uirevision` keeps the user's zoom.
  const copy = { uirevision: 1, ...structuredClone(layout), template };
  if (copy.scene && element.dataset.eye) copy.scene.camera.eye = JSON.parse(element.dataset.eye);
  // A change of labels makes Plotly draw every marker again, so those that may still fit are kept.
  const keepsLabels = !copy.scene && !copy.annotations && state.figure.labels?.length;
  if (!keepsLabels || copy.uirevision !== state.revision) state.annotations = undefined;
  state.revision = copy.uirevision;
  state.eye = element.dataset.eye;
  state.size = measurePlot(element, layout);
  if (keepsLabels) {
    state.annotations ??= await planLabels(element.firstChild, state, copy);
    copy.annotations = JSON.parse(state.annotations);
  }
  await globalThis.Plotly.react(element.firstChild, data, { ...copy, ...state.size }, CONFIG);
  await drawLabels(element, state);
}

/** Places the labels of new data on axes that are drawn with one marker of each trace, which is quick. */
async function planLabels(plot, { figure: { data, labels }, size }, layout) {
  const reducedTraces = data.map((trace) =>
    trace.mode === "markers" ? { ...trace, x: trace.x.slice(0, 1), y: trace.y.slice(0, 1) } : trace
  );
  await globalThis.Plotly.react(
    plot,
    reducedTraces,
    { ...structuredClone(layout), ...size },
    CONFIG,
  );
  return JSON.stringify(placeLabels(plot, labels, [], data));
}

async function drawLabels({ firstChild: plot }, state) {
  const { layout, labels = [] } = state.figure;
  if (!labels.length || (layout.scene && !plot._fullLayout.scene._scene?.glplot)) return;
  const fixed = structuredClone(layout.annotations ?? []);
  const obstacles = [...plot.querySelectorAll(".annotation")]
    .filter(({ dataset }) => dataset.index < fixed.length);
  const annotations = [...fixed, ...placeLabels(plot, labels, obstacles)];
  const serialised = JSON.stringify(annotations);
  if (serialised === state.annotations) return;
  state.annotations = layout.scene || fixed.length ? undefined : serialised;
  const key = layout.scene ? "scene.annotations" : "annotations";
  await globalThis.Plotly.relayout(plot, { [key]: annotations });
}

async function fitToPanel(element, state) {
  const { width, height } = measurePlot(element, state.figure.layout);
  const differs = width !== state.size.width || height !== state.size.height;
  if (width && height && differs) await renderFigure(element, state);
}

async function moveCamera(element, state) {
  const { eye } = element.dataset;
  if (!eye || eye === state.eye || !state.figure.layout.scene) return;
  state.eye = eye;
  await globalThis.Plotly.relayout(element.firstChild, { "scene.camera.eye": JSON.parse(eye) });
  clearTimeout(state.labelTimer);
  state.labelTimer = setTimeout(() => queueTask(element, drawLabels), LABEL_DELAY_MS);
  await new Promise(requestAnimationFrame);
}

function observePanel(element) {
  resizeObserver.observe(element);
  cameraObserver.observe(element, { attributeFilter: ["data-eye"] });
  // camera.js would capture the pointer, and the legend would get no click.
  for (const type of ["pointerdown", "dblclick"]) {
    element.firstChild.addEventListener(type, (event) => {
      if (element.dataset.camera && event.target.closest(".legend")) event.stopPropagation();
    });
  }
  element.firstChild.on("plotly_restyle", () => queueTask(element, drawLabels));
  element.firstChild.on("plotly_relayout", (changes) => {
    if (Object.keys(changes).some((key) => /^[xy]axis/.test(key))) queueTask(element, drawLabels);
  });
}

/** The library loads while the rest of the frame is drawn. `draw` tries again after a failure. */
export function prepare() {
  loadPlotly().catch(reportError);
}

export async function draw(element, figure) {
  await loadPlotly();
  const isNew = !panelStates.has(element);
  if (isNew) {
    element.replaceChildren(document.createElement("div"));
    panelStates.set(element, { queue: Promise.resolve() });
  }
  await queueTask(element, async (_element, state) => {
    await renderFigure(element, Object.assign(state, { figure }));
    if (isNew) observePanel(element);
  });
}

/** Resolves once the figure is drawn at its panel's present size. */
export const fitFigure = (element) => queueTask(element, fitToPanel);

export async function capture(element) {
  await fitFigure(element);
  // Copying what is on the page is many times faster than `toImage`, which draws it all again.
  return Array.from(element.querySelectorAll(".main-svg"), (layer) => layer.cloneNode(true));
}

export function close(element) {
  resizeObserver.unobserve(element);
  if (panelStates.delete(element)) globalThis.Plotly.purge(element.firstChild);
}
