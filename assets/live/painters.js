// Passes each paint command to its painter module, and decides when slow figures skip a frame.
//
// A painter exports `draw(element, data, prepared, view)` and `capture(element, scale)`, which gives
// SVG elements or a canvas. It may export `prepare(data, blob)`, `close(element)`, and `slow = true`.

const FRAME_MS = 12;
const MAX_PAUSE_FACTOR = 16;

const modules = {};
// Even a module that is already loaded makes `import` wait for another task.
const loadPainter = async (name) => (modules[name] ??= await import(`./${name}.js`));
export const loadPanelPainter = (element) => loadPainter(element.dataset.painter);
const waitForAnimationFrame = () => new Promise(requestAnimationFrame);

export class Painters {
  #keys = new Map();
  #slowWork = Promise.resolve();
  #pendingCount = 0;
  #nextSlowPaintTime = 0;

  constructor(root) {
    this.root = root;
  }

  listCachedKeys() {
    for (const element of this.#keys.keys()) {
      if (!this.root.contains(element)) this.#releasePanel(element);
    }
    const keys = {};
    for (const [{ dataset }, key] of this.#keys) keys[dataset.panel] = key;
    for (const { dataset } of this.root.querySelectorAll("[data-layer]")) keys[dataset.layer] = "";
    return keys;
  }

  /** Whether slow figures should skip this frame of a drag. They are drawn when it pauses. */
  shouldSkipSlowFigures(hasEvent) {
    return this.#pendingCount > 0 || (hasEvent && performance.now() < this.#nextSlowPaintTime);
  }

  waitForSlowFigures() {
    return this.#slowWork;
  }

  /** Decodes before any markup changes, so that all of a frame is painted at once. */
  prepare(commands) {
    return Promise.all(commands.map(async (command) => {
      const painter = await loadPainter(command.painter);
      const prepared = await painter.prepare?.(command.data, command.blob);
      return { ...command, painter, prepared };
    }));
  }

  paint(commands, view) {
    const slow = [];
    for (const { painter, name, key, data, prepared } of commands) {
      const element = this.root.querySelector(`[data-panel="${CSS.escape(name)}"]`);
      const draw = () => element.isConnected && painter.draw(element, data, prepared, view);
      this.#keys.set(element, key);
      if (painter.slow) slow.push(() => this.#keys.get(element) === key && draw());
      else draw();
    }
    if (slow.length) this.#paintSlowFigures(slow, view);
  }

  close() {
    for (const element of this.#keys.keys()) this.#releasePanel(element);
  }

  #paintSlowFigures(jobs, { moving, loop }) {
    this.root.toggleAttribute("data-painting", ++this.#pendingCount > 0);
    this.#slowWork = this.#slowWork.then(async () => {
      // The fast pictures reach the screen first: at rest, once they have their final size.
      if (!moving) await loop;
      await waitForAnimationFrame();
      await waitForAnimationFrame();
      const start = performance.now();
      for (const job of jobs) await job();
      await waitForAnimationFrame();
      // The slower a figure is, the smaller the fraction of a drag that it may take.
      const cost = performance.now() - start;
      const isOnlyPanel = !this.root.querySelector("[data-region=stage] [data-bounds]");
      const pause = cost * Math.min(cost / FRAME_MS, MAX_PAUSE_FACTOR);
      // A command at rest may have waited for Plotly to load, which says nothing about a drag.
      this.#nextSlowPaintTime = moving && !isOnlyPanel ? performance.now() + pause : 0;
    }).catch(reportError).finally(() =>
      this.root.toggleAttribute("data-painting", --this.#pendingCount > 0)
    );
  }

  #releasePanel(element) {
    this.#keys.delete(element);
    loadPanelPainter(element).then((painter) => painter.close?.(element));
  }
}
