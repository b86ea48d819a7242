// Zooming a plane: by its buttons, Ctrl+wheel or a trackpad's pinch. Dragging a zoomed plane pans it.
const BUTTON_FACTOR = 1.5;
const WHEEL_PIXELS_PER_E = 300;
const PAN_THRESHOLD_PIXELS = 4;

const readBounds = (figure) =>
  figure.querySelector("[data-bounds]").dataset.bounds.split(" ").map(Number);

/** Scales `bounds` about a point, which is given as fractions of the width and of the height. */
function scaleBounds([left, right, bottom, top], factor, [xFraction, yFraction] = [0.5, 0.5]) {
  const [x, y] = [left + xFraction * (right - left), bottom + yFraction * (top - bottom)];
  return [[left, x], [right, x], [bottom, y], [top, y]]
    .map(([edge, centre]) => centre + (edge - centre) * factor);
}

export function listenToZoom(view) {
  /** The newest bounds that were sent, on which input builds until their frame is drawn. */
  let pending = null;

  function sendBounds(figure, getBounds) {
    const { panel } = figure.querySelector("[data-panel]").dataset;
    const bounds = getBounds(pending?.panel === panel ? pending.bounds : readBounds(figure));
    const sent = (pending = bounds && { panel, bounds });
    view.send({ type: "Zoom", name: `zoom ${panel}`, panel, bounds, continuous: true })
      .then(() => pending === sent && (pending = null));
  }

  view.listen("click", ({ target }) => {
    const action = target.closest("[data-zoom]")?.dataset.zoom;
    if (!action) return;
    const factor = action === "in" ? 1 / BUTTON_FACTOR : BUTTON_FACTOR;
    const getBounds = (bounds) => action === "reset" ? null : scaleBounds(bounds, factor);
    sendBounds(target.closest("figure"), getBounds);
  });

  view.listen("wheel", (event) => {
    const figure = event.target.closest("figure:has(> .el-zoom)");
    if (!figure || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    const { x, bottom, width, height } = figure.querySelector("[data-bounds]")
      .getBoundingClientRect();
    const anchor = [(event.clientX - x) / width, (bottom - event.clientY) / height];
    const factor = Math.exp(Math.max(-0.5, Math.min(0.5, event.deltaY / WHEEL_PIXELS_PER_E)));
    sendBounds(figure, (bounds) => scaleBounds(bounds, factor, anchor));
  });

  view.listen("pointerdown", (start) => {
    const picture = start.target.closest("[data-zoomed]");
    if (!picture || start.button || start.target.closest("[data-handle]")) return;
    const figure = picture.closest("figure");
    const [left, right, bottom, top] = readBounds(figure);
    const unitsPerPixel = (right - left) / picture.clientWidth;
    picture.onpointermove = ({ clientX, clientY, pointerId }) => {
      const [dx, dy] = [start.clientX - clientX, clientY - start.clientY];
      if (!view.moving && Math.hypot(dx, dy) < PAN_THRESHOLD_PIXELS) return;
      // Capturing also redirects the final click, which would otherwise add a point.
      picture.setPointerCapture(pointerId);
      view.moving = "zoom";
      const [x, y] = [dx * unitsPerPixel, dy * unitsPerPixel];
      sendBounds(figure, () => [left + x, right + x, bottom + y, top + y]);
    };
    picture.onpointerup = picture.onpointercancel = picture.onpointerleave = () => {
      picture.onpointermove = null;
      if (view.moving === "zoom") view.endGesture();
    };
  });
}
