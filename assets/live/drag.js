// Handles, moved by mouse, touch and keyboard.
import { readIndex } from "./controls.js";

const SNAP_PIXELS = 7;
const TOUCH_SLOP_PIXELS = 6;
const DOUBLE_TAP_MS = 450;
const LONG_PRESS_MS = 600;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const parseNumbers = (text) => text.split(" ").map(Number);
const clampFraction = (value) => Math.max(0, Math.min(1, value));
const identifyHandle = (handle) => ({ name: handle.dataset.name, index: readIndex(handle) });

/** The current geometry of the plane that contains `element`. */
function measurePlane(element) {
  const svg = element.closest("[data-bounds]");
  const [left, right, bottom, top] = parseNumbers(svg.dataset.bounds);
  const [x0, x1, y0, y1] = parseNumbers(svg.dataset.area);
  const origin = svg.getBoundingClientRect();
  const gridStep = Number(svg.dataset.step);
  const unitsPerPixel = Math.min((right - left) / (x1 - x0), (top - bottom) / (y0 - y1));
  return {
    gridStep,
    lockedBounds: { [svg.parentElement.dataset.panel]: [left, right, bottom, top] },
    /** The fields of a pointer event at these client coordinates. */
    locatePointer: (clientX, clientY, snap = true) => ({
      position: [
        left + clampFraction((clientX - origin.x - x0) / (x1 - x0)) * (right - left),
        bottom + clampFraction((clientY - origin.y - y0) / (y1 - y0)) * (top - bottom),
      ],
      snap_radius: snap ? SNAP_PIXELS * unitsPerPixel : 0,
      grid_step: gridStep,
    }),
  };
}

function measureCentre(handle) {
  const { x, y, width, height } = handle.firstChild.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** Where handles overlap, returns the one whose centre is nearest. */
function findHandle({ target, clientX, clientY }) {
  const hit = target.closest("[data-handle]");
  if (!hit) return null;
  const measureDistance = (handle) => {
    const [x, y] = measureCentre(handle);
    return Math.hypot(x - clientX, y - clientY);
  };
  return [...hit.parentElement.children]
    .reduce((a, b) => (measureDistance(b) < measureDistance(a) ? b : a), hit);
}

function removeHandle(view, element) {
  const handle = element.closest("[data-removable]");
  if (handle) view.send({ type: "Remove", ...identifyHandle(handle) });
}

function listenToPointer(view) {
  let drag = null;
  let lastTap = null;
  let pressedElement;

  view.listen("pointerdown", (event) => {
    pressedElement = event.target;
    const handle = !drag && !event.button && findHandle(event);
    if (!handle) return;
    event.preventDefault();
    handle.focus({ preventScroll: true, focusVisible: false });
    const [x, y] = measureCentre(handle);
    const offset = [x - event.clientX, y - event.clientY];
    drag = { handle, target: identifyHandle(handle), plane: measurePlane(handle), offset, event };
  });

  view.listen("pointermove", ({ pointerId, pointerType, clientX, clientY, altKey, isTrusted }) => {
    if (pointerId !== drag?.event.pointerId) return;
    const { target, plane, offset, event: start } = drag;
    if (!drag.moved) {
      const distance = Math.hypot(clientX - start.clientX, clientY - start.clientY);
      if (pointerType === "touch" && distance < TOUCH_SLOP_PIXELS) return;
      drag.moved = true;
      view.playback?.stop();
      // A captured pointer spares the browser a hit test, and so a layout, for every move.
      if (isTrusted) drag.handle.setPointerCapture(pointerId);
    }
    Object.assign(view, { moving: target.name, lockedBounds: plane.lockedBounds });
    const location = plane.locatePointer(clientX + offset[0], clientY + offset[1], !altKey);
    view.send({ type: "Drag", ...target, ...location, continuous: true });
  }, globalThis);

  // Cancelling touchstart suppresses dblclick, so a double tap or a long press is detected here.
  function handleTap({ handle, event: start }, timeStamp) {
    const isDoubleTap = lastTap?.handle === handle &&
      start.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS;
    const removes = isDoubleTap || timeStamp - start.timeStamp > LONG_PRESS_MS;
    lastTap = removes ? null : { handle, timeStamp };
    if (removes) removeHandle(view, handle);
  }

  for (const type of ["pointerup", "pointercancel"]) {
    view.listen(type, ({ pointerId, pointerType, timeStamp }) => {
      if (pointerId !== drag?.event.pointerId) return;
      if (type === "pointerup" && pointerType === "touch" && !drag.moved) {
        handleTap(drag, timeStamp);
      }
      drag = null;
      view.endGesture();
    }, globalThis);
  }

  // Chromium ignores `touch-action` inside an SVG, and would scroll the page instead.
  view.listen("touchstart", (event) => {
    if (event.target.closest("[data-handle]")) event.preventDefault();
  });

  view.listen("click", ({ target, clientX, clientY }) => {
    const name = target.closest("[data-click]")?.dataset.click;
    if (!name || pressedElement?.closest("[data-handle]")) return;
    view.send({ type: "Click", name, ...measurePlane(target).locatePointer(clientX, clientY) });
  });

  view.listen("dblclick", ({ target }) => removeHandle(view, target));
}

function listenToKeyboard(view) {
  let previousPress = Promise.resolve();
  let queuedCount = 0;

  function stepHandle(handle, { key, shiftKey }) {
    const { gridStep } = measurePlane(handle);
    const distance = shiftKey ? gridStep : gridStep / 5;
    const position = parseNumbers(handle.dataset.position)
      .map((coordinate, axis) => coordinate + distance * ARROWS[key][axis]);
    const location = { position, snap_radius: distance / 4, grid_step: gridStep };
    return view.send({ type: "Drag", ...identifyHandle(handle), ...location, continuous: true });
  }

  view.listen("keydown", (event) => {
    if (["Delete", "Backspace"].includes(event.key)) removeHandle(view, event.target);
    const handle = event.target.closest("[data-handle]");
    if (!handle || !ARROWS[event.key]) return;
    event.preventDefault();
    // Repeats that outrun the frames would keep the handle moving after the key is released.
    if (event.repeat && queuedCount > 1) return;
    queuedCount++;
    // Each press starts from where the previous one ended, so it waits for that frame.
    previousPress = previousPress
      .then(() => handle.isConnected && stepHandle(handle, event))
      .finally(() => queuedCount--);
  });
}

export function listenToHandles(view) {
  listenToPointer(view);
  listenToKeyboard(view);
}
