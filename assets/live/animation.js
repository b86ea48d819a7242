// Records a slider's animation, frame by frame, behind a dialog that shows the progress.
import { waitForPanels, withExportLayout } from "./capture-layout.js";
import { composePicture, decodeSvg, measureViewBox } from "./export.js";
import { isConnected } from "./socket.js";

/** The server drops the last frame of a periodic animation, which leaves 40. */
const MIN_FRAME_COUNT = 41;
const MAX_FRAME_COUNT = 120;
const FRAMES_PER_SECOND = 25;
const MAX_PLAY_SECONDS = 10;
/** A playback longer than this has its detail at the start, as the ranks of a photo do. */
const MAX_LINEAR_SECONDS = 15;
const RECORDING_BUDGET_MS = 4000;
const MIN_WIDTH = 640;
const MAX_AREA = 900_000;
const CAPTION_HEIGHT = 34;

function openProgressDialog(view, controller) {
  const dialog = document.createElement("dialog");
  dialog.className = "el-recording";
  dialog.innerHTML =
    `<label class="el-progress"><span></span><progress value="0"></progress></label>
    <button type="button"></button>`;
  dialog.ariaLabel = dialog.querySelector("span").textContent = view.messages.recording;
  dialog.lastChild.textContent = view.messages.cancelRecording;
  dialog.lastChild.onclick = dialog.oncancel = () => controller.abort();
  dialog.onkeydown = (event) => event.stopPropagation(); // or Ctrl+Z would change the state
  view.root.prepend(dialog);
  dialog.showModal();
  return dialog;
}

class Recorder {
  constructor(view, name, target, size) {
    const canvas = document.createElement("canvas");
    Object.assign(this, { view, name, canvas, target, size });
    const button = view.root.querySelector(`[data-play="${CSS.escape(name)}"]`);
    this.slider = button.parentElement.querySelector("input");
    this.seconds = Number(button.dataset.seconds);
    const { width, height } = size || measureViewBox(target);
    const preferredScale = Math.min(size ? 2 : 1, Math.sqrt(MAX_AREA / (width * height)));
    this.scale = Math.max(MIN_WIDTH / width, preferredScale);
    canvas.width = Math.round(this.scale * width);
    canvas.height = Math.round(this.scale * height) + CAPTION_HEIGHT;
  }

  sendValue(value) {
    const { view, name } = this;
    this.value = this.slider.value = value;
    const flags = { continuous: true, transient: true, complete: true };
    return view.send({ type: "SetValue", name, value, ...flags });
  }

  /** Resolves to a PNG in base 64, of the picture at this `fraction` of the animation. */
  async recordFrame(fraction) {
    const { view, slider } = this;
    const [low, high] = [slider.min, slider.max].map(Number);
    // The slider rounds the value to its step.
    slider.value = this.seconds > MAX_LINEAR_SECONDS
      ? low + (high - low + 1) ** fraction - 1
      : low + (high - low) * fraction;
    if (slider.value !== this.value) {
      await this.sendValue(slider.value);
      if (this.target.querySelector("[data-painter=figure]")) await waitForPanels(view);
      this.picture = await this.#capturePicture();
    }
    this.#drawFrame(fraction);
    return this.canvas.toDataURL().split(",")[1];
  }

  /** Photos stay outside the SVG, since encoding and decoding them would take most of the time. */
  async #capturePicture() {
    const photos = [];
    const { svg, box } = await composePicture(this.target, this.size, this.scale, (canvas, box) => {
      photos.push({ source: canvas, ...box });
      return "";
    });
    return { box, layers: [{ source: await decodeSvg(svg), ...box }, ...photos] };
  }

  #drawFrame(fraction) {
    const { canvas: { width, height }, picture: { box, layers }, slider } = this;
    const context = this.canvas.getContext("2d", { alpha: false, willReadFrequently: true });
    const style = getComputedStyle(this.target);
    context.fillStyle = style.getPropertyValue("--st-background-color");
    context.fillRect(0, 0, width, height);
    const scale = Math.min(width / box.width, (height - CAPTION_HEIGHT) / box.height);
    context.setTransform(scale, 0, 0, scale, -scale * box.x, -scale * box.y);
    for (const layer of layers) {
      context.drawImage(layer.source, layer.x, layer.y, layer.width, layer.height);
    }
    context.resetTransform();
    context.fillStyle = style.color;
    context.font = `18px ${style.fontFamily}`;
    context.fillText(`${slider.ariaLabel}   ${slider.ariaValueText}`, 8, height - 13, width - 16);
    context.fillStyle = style.getPropertyValue("--st-primary-color");
    context.fillRect(0, height - 4, Math.round(fraction * width), 4);
  }
}

/** Records as many frames as the time budget allows, which it estimates from three of them. */
async function recordFrames(recorder, progress, signal) {
  const seconds = Math.min(recorder.seconds, MAX_PLAY_SECONDS);
  await recorder.recordFrame(0); // loads the font, so it is not timed
  const start = performance.now();
  for (const fraction of [1, 0.5, 0.25]) await recorder.recordFrame(fraction);
  const affordableCount = RECORDING_BUDGET_MS / ((performance.now() - start) / 3);
  const idealCount = Math.min(FRAMES_PER_SECOND * seconds, MAX_FRAME_COUNT);
  const count = Math.max(MIN_FRAME_COUNT, Math.floor(Math.min(affordableCount, idealCount)));
  // A GIF counts in hundredths of a second. With few frames, faster is smoother.
  const frame_ms = 10 * Math.min(10, Math.max(2, Math.round((100 * seconds) / count)));
  const frames = [];
  while (frames.length < count && !signal.aborted && !recorder.view.closed && isConnected()) {
    frames.push(await recorder.recordFrame(frames.length / (count - 1)));
    progress.value = frames.length / count;
  }
  return frames.length === count && { frames, frame_ms, caption_height: CAPTION_HEIGHT };
}

/** The lesson's state is the same afterwards, even if the recording fails. */
async function recordAnimation(view, name, options, dialog, signal) {
  return await withExportLayout(view, options, async (target, size) => {
    const { params } = view;
    const recorder = new Recorder(view, name, target, size);
    const { value } = recorder.slider;
    view.moving = name; // which also keeps the frames out of the URL
    try {
      return await recordFrames(recorder, dialog.querySelector("progress"), signal);
    } finally {
      // If the connection is lost, this replaces the event that is still queued.
      await recorder.sendValue(value);
      view.params = params;
      view.endGesture();
    }
  });
}

/** Passes the recording to `save(json, signal)`, unless the user cancels it. */
export async function saveAnimation(view, name, options, save) {
  const controller = new AbortController();
  const dialog = openProgressDialog(view, controller);
  try {
    const animation = await recordAnimation(view, name, options, dialog, controller.signal);
    dialog.querySelector("progress").removeAttribute("value");
    if (animation) await save(JSON.stringify(animation), controller.signal);
  } finally {
    dialog.close();
    dialog.remove();
  }
}
