// The camera of a 3-D panel, turned and zoomed by mouse, touch and keyboard.
const DEGREES_PER_PIXEL = 0.45;
const WHEEL_PIXELS_PER_DOUBLING = 500;
const WHEEL_PIXELS_PER_LINE = 30;
const GESTURE_TIMEOUT_MS = 250;
const KEY_STEPS = {
  ArrowLeft: { azimuth: 5 },
  ArrowRight: { azimuth: -5 },
  ArrowUp: { elevation: -5 },
  ArrowDown: { elevation: 5 },
  "+": { zoom: 1.15 },
  "=": { zoom: 1.15 },
  "-": { zoom: 1 / 1.15 },
};

const parseNumbers = (text) => text.split(" ").map(Number);
const clampNumber = (value, low, high) => Math.max(low, Math.min(high, value));
const findSpace = ({ target }) => target.closest("[data-camera]");

export function listenToCamera(view) {
  /** The camera during a gesture, which is ahead of the one in the last frame. */
  let camera = null;
  let draggedSpace = null;
  let gestureTimer;
  const pointers = new Map();

  function moveCamera(space, { azimuth = 0, elevation = 0, zoom = 1 }) {
    clearTimeout(gestureTimer);
    camera ??= parseNumbers(space.dataset.camera);
    camera = [
      camera[0] + azimuth,
      clampNumber(camera[1] + elevation, -90, 90),
      clampNumber(camera[2] * zoom, ...parseNumbers(space.dataset.zoomRange)),
    ];
    const value = camera.map((number, index) => number.toFixed(index === 2 ? 3 : 1)).join(" ");
    view.moving = "camera";
    view.send({ type: "SetValue", name: "camera", value, continuous: true });
  }

  async function endGesture() {
    const lastCamera = camera;
    if (!lastCamera || pointers.size) return;
    await view.endGesture();
    if (camera === lastCamera) camera = null;
  }

  /** Keys and the wheel have no release event, so a pause ends their gesture. */
  function stepCamera(space, step) {
    moveCamera(space, step);
    gestureTimer = setTimeout(endGesture, GESTURE_TIMEOUT_MS);
  }

  function resetCamera() {
    camera = null;
    view.send({ type: "SetValue", name: "camera", value: "" });
    view.endGesture();
  }

  function measurePinch() {
    const [first, second] = pointers.values();
    return Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY) || 1;
  }

  view.listen("pointerdown", (event) => {
    const space = findSpace(event);
    if (!space || event.button) return;
    event.preventDefault();
    space.focus({ preventScroll: true, focusVisible: false });
    space.setPointerCapture(event.pointerId);
    draggedSpace = space;
    pointers.set(event.pointerId, event);
  });

  view.listen("pointermove", (event) => {
    const previous = pointers.get(event.pointerId);
    if (!previous) return;
    const previousPinch = pointers.size > 1 && measurePinch();
    pointers.set(event.pointerId, event);
    const step = previousPinch ? { zoom: measurePinch() / previousPinch } : {
      azimuth: (previous.clientX - event.clientX) * DEGREES_PER_PIXEL,
      elevation: (event.clientY - previous.clientY) * DEGREES_PER_PIXEL,
    };
    moveCamera(draggedSpace, step);
  }, globalThis);

  for (const type of ["pointerup", "pointercancel"]) {
    view.listen(type, ({ pointerId }) => pointers.delete(pointerId) && endGesture(), globalThis);
  }

  view.listen("wheel", (event) => {
    const space = findSpace(event);
    if (!space) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? WHEEL_PIXELS_PER_LINE : 1);
    stepCamera(space, { zoom: 2 ** (-pixels / WHEEL_PIXELS_PER_DOUBLING) });
  });

  view.listen("keydown", (event) => {
    const space = findSpace(event);
    if (!space || event.ctrlKey || event.metaKey || event.altKey) return;
    if (KEY_STEPS[event.key]) stepCamera(space, KEY_STEPS[event.key]);
    else if (["0", "Home"].includes(event.key)) resetCamera();
    else return;
    event.preventDefault();
  });

  view.listen("dblclick", (event) => findSpace(event) && resetCamera());
}
