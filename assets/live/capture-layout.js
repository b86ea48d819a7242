// Lays the stage, or one panel, out for a saved picture, and restores the page afterwards.
import { fitFigure } from "./figure.js";

/** In CSS pixels, around the picture. */
export const MARGIN = 6;
const MIN_PANEL_SIZE = { width: 240, height: 180 };
const MAX_FIT_ATTEMPTS = 6;
const LEGEND_ZOOM_STEP = 1.25;

let lastCapture = Promise.resolve();

/** Resolves once every panel, slow ones included, shows the current state at its current size. */
export async function waitForPanels(view) {
  // A slow figure may skip the frame of an event, but not the frame after it.
  await view.painters.waitForSlowFigures();
  await view.refresh();
  await view.painters.waitForSlowFigures();
}

function findTarget(view, panelName) {
  const panel = view.root.querySelector(`[data-panel="${CSS.escape(panelName)}"]`);
  return panel?.closest(".el-panel") ?? view.root.querySelector("[data-region=stage]");
}

/** Plotly scrolls a legend that is too long, which would hide entries in a saved picture. */
const hasScrollingLegend = (target) =>
  [...target.querySelectorAll(".legend .scrollbar")].some((bar) => bar.height.baseVal.value > 0);

/** Returns null if the page's own layout will do. A missing length keeps the screen's proportions. */
function chooseSize(target, { width, height }) {
  const screen = {
    width: target.scrollWidth + 2 * MARGIN,
    height: target.scrollHeight + 2 * MARGIN,
  };
  if (!width && !height) return hasScrollingLegend(target) ? screen : null;
  const ratio = screen.width / screen.height;
  return { width: width ?? height * ratio, height: height ?? width / ratio };
}

/**
 * Content that cannot fit `size` is laid out larger, in the same proportions. The picture is then
 * scaled down, where the page would scroll.
 */
async function fitToSize(view, target, size) {
  const minimum = MIN_PANEL_SIZE;
  let zoom = Math.max(1, minimum.width / size.width, minimum.height / size.height);
  for (let attempt = 0; attempt < MAX_FIT_ATTEMPTS; attempt++) {
    for (const side of ["width", "height"]) {
      view.root.style.setProperty(`--saved-${side}`, `${zoom * size[side] - 2 * MARGIN}px`);
    }
    await waitForPanels(view);
    await Promise.all(Array.from(target.querySelectorAll("[data-painter=figure]"), fitFigure));
    const { scrollWidth, scrollHeight, clientWidth, clientHeight } = target;
    const overflow = Math.max((scrollWidth - 1) / clientWidth, (scrollHeight - 1) / clientHeight);
    const factor = Math.max(overflow, hasScrollingLegend(target) ? LEGEND_ZOOM_STEP : 1);
    if (factor <= 1) return;
    zoom *= factor;
  }
}

async function runInLayout(view, { light, panel = "", width, height }, work) {
  const target = findTarget(view, panel);
  const size = chooseSize(target, { width, height });
  const classNames = ["el-saving", light && "el-light", size && "el-sized"].filter(Boolean);
  view.forceLight = light;
  view.root.classList.add(...classNames);
  target.toggleAttribute("data-saved", true);
  try {
    await (size ? fitToSize(view, target, size) : waitForPanels(view));
    return await work(target, size);
  } finally {
    view.forceLight = false;
    view.root.classList.remove(...classNames);
    target.removeAttribute("data-saved");
    view.refresh();
  }
}

/**
 * Resolves to `work(target, size)`. `options` has `light`, and optionally a `panel`'s name and a
 * `width` and `height` in CSS pixels. Calls run one at a time, since each changes the page.
 */
export function withExportLayout(view, options, work) {
  const result = lastCapture.then(() => runInLayout(view, options, work));
  lastCapture = result.catch(() => {});
  return result;
}
