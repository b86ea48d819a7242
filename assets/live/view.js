// The frame loop: send the next event with the current parameters, and draw the reply.
import { isCurrentPath, listUploadIds } from "./history.js";
import { InvalidFields } from "./invalid-fields.js";
import { morph } from "./morph.js";
import { Painters } from "./painters.js";
import { patchValues } from "./patch.js";
import { playSlider } from "./play.js";
import { Reporter } from "./reporter.js";
import { connection, isConnected, requestFrame, sessionToken } from "./socket.js";
import { UndoStack } from "./undo.js";
import { listPendingUploadIds, resendUpload } from "./uploads.js";

const PARTIAL_FRAME_DELAY_MS = 150;
// During a drag, the picture follows every frame. The text around it follows at an interval that
// grows with the time that a frame takes, so that a slow machine spends its time on the picture.
const MIN_TEXT_INTERVAL_MS = 100;
const MAX_TEXT_INTERVAL_MS = 250;
const TEXT_INTERVAL_FACTOR = 30;
const MAX_TEXT_LENGTH = 60_000;

const chooseTextInterval = (frameMs) =>
  Math.min(Math.max(TEXT_INTERVAL_FACTOR * frameMs, MIN_TEXT_INTERVAL_MS), MAX_TEXT_INTERVAL_MS);

export class View {
  /** The name of the control or handle that a pointer or an animation is moving, if any. */
  moving = null;
  /** Bounds that planes keep during a drag. */
  lockedBounds = {};
  forceLight = false;
  playback = null;
  showsUpload = false;
  /** Whether the clicker has nothing to play: it has played this state, or a guided example decides. */
  hasPlayed;

  #events = [];
  #error = null;
  #frameRequested = false;
  #loop = null;
  #gestureCount = 1;
  #markup = {};
  #sizes = {};
  /** Cached, since reading it forces a layout that a frame should not wait for. */
  #windowWidth = innerWidth;
  #pollTimer;
  #nextTextTime = 0;
  #attributes = {};
  #store;
  #undoStack;
  #invalidFields = new InvalidFields();
  #reporter = new Reporter();
  #abortController = new AbortController();
  #resizeObserver = new ResizeObserver(() => this.#measurePanels() && this.refresh());

  constructor(root, config, store) {
    const { path } = config;
    Object.assign(this, { root, path, config, params: store.read(path) });
    this.#store = store;
    this.hasPlayed = "trying" in this.params;
    this.painters = new Painters(root);
    this.#undoStack = new UndoStack(path);
    root.dataset.frame = 0;
    this.listen("open", () => this.#handleReconnect(), connection);
    this.listen("close", () => this.showStatus(this.messages.disconnected), connection);
    this.listen("popstate", () => {
      const params = isCurrentPath(path) && store.read(path);
      if (params) this.replaceParams(() => params);
    }, globalThis);
  }

  get messages() {
    return this.config.messages;
  }

  get closed() {
    return this.#abortController.signal.aborted;
  }

  /** Null when no frame is due; otherwise resolves at that time. */
  get loop() {
    return this.#loop;
  }

  /** Called on every Streamlit rerun, which may bring another theme or language. */
  configure(component, config) {
    const background = getComputedStyle(this.root).getPropertyValue("--st-background-color").trim();
    const dark = parseInt(background.slice(1, 3), 16) < 128;
    const changed = dark !== this.dark || config.language !== this.config.language;
    Object.assign(this, { component, config, dark });
    if (!changed) return;
    document.documentElement.lang = config.language;
    this.root.style.colorScheme = dark ? "dark" : "light";
    this.refresh();
  }

  close() {
    this.#abortController.abort();
    this.#resizeObserver.disconnect();
    this.#reporter.reset();
    this.painters.close();
    this.root.remove();
  }

  closeIfDetached() {
    if (!this.root.isConnected) this.close();
    return this.closed;
  }

  listen(type, listener, target = this.root) {
    const { signal } = this.#abortController;
    target.addEventListener(type, (event) => this.closeIfDetached() || listener(event), { signal });
  }

  /**
   * Queues an event of core/framework. Further properties concern only the browser: `field`, the
   * element whose text it carries; `continuous`, which lets a newer event replace it; `transient`,
   * which makes it no step for Undo; and `complete`, which updates all text even during a drag.
   */
  send(event) {
    if (event.value?.length > MAX_TEXT_LENGTH) {
      return this.showError(event.name, this.messages.textTooLong, event.field);
    }
    if (this.playback && event.name !== this.playback.name) this.playback.stop();
    if (["SetValue", "SetCell", "Drag"].includes(event.type) && !event.transient) {
      this.hasPlayed = Boolean(this.root.querySelector(`[data-play="${CSS.escape(event.name)}"]`));
    }
    const last = this.#events.at(-1);
    if (event.continuous && last?.continuous && last.name === event.name) this.#events.pop();
    this.#events.push({
      ...event,
      gesture: event.continuous && `${event.name} ${this.#gestureCount}`,
    });
    return this.refresh();
  }

  endGesture() {
    Object.assign(this, { moving: null, lockedBounds: {} });
    this.#gestureCount++;
    return this.refresh();
  }

  undo() {
    this.playback?.stop();
    return this.replaceParams(() => {
      const { present, slide } = this.params;
      return {
        ...(this.#undoStack.popParams() ?? this.params),
        ...(present && { present }),
        ...(slide && { slide }),
      };
    });
  }

  async showError(name, message, field) {
    await this.#loop;
    this.#error = [name, 0, message];
    if (field) this.#invalidFields.markField(field, this.#error);
    return this.refresh();
  }

  /** The next frame shows no error, except that of a field which is still refused. */
  clearError() {
    this.#error = this.#invalidFields.error;
  }

  showStatus(message) {
    this.root.querySelector(".el-status").textContent = message;
  }

  /** Resolves once the picture is up to date. */
  refresh() {
    this.#frameRequested = true;
    this.root.setAttribute("aria-busy", "true");
    return (this.#loop ??= Promise.resolve().then(() => this.#runLoop()));
  }

  /** The fields of a request that do not concern drawing. */
  buildRequest() {
    const { path, params } = this;
    const upload_ids = [...listUploadIds(params), ...listPendingUploadIds()];
    return { path, params, upload_ids, session: sessionToken, lang: this.config.language };
  }

  async replaceParams(getParams) {
    await this.#loop;
    this.params = getParams();
    this.hasPlayed = "trying" in this.params;
    this.#error = null;
    this.#markup = {};
    this.#invalidFields.unmarkReplaced({});
    return this.refresh();
  }

  async #runLoop() {
    try {
      while ((this.#frameRequested || this.#events.length) && isConnected() && !this.closed) {
        this.#frameRequested = false;
        clearTimeout(this.#pollTimer);
        await this.#exchangeFrame(this.#events.shift());
      }
    } finally {
      this.#loop = null;
      if (isConnected()) this.root.removeAttribute("aria-busy");
    }
  }

  async #exchangeFrame(event) {
    const moving = Boolean(this.moving);
    if (event) this.#invalidFields.unmarkReplaced(event);
    let { frame, rejected } = await this.#requestFrame(event, moving);
    if (frame?.missingUploadId && await resendUpload(this, frame.missingUploadId)) {
      this.#reporter.reset();
      ({ frame, rejected } = await this.#requestFrame(event, moving));
    }
    if (!frame) return this.#handleLostFrame(event, rejected);
    if (event && !event.transient) {
      this.#undoStack.recordChange(this.params, frame.params, event.gesture);
    }
    this.params = frame.params;
    this.#store.remember?.(this.path, this.params);
    if (["Advance", "ShowExample"].includes(event?.type)) this.hasPlayed = "trying" in this.params;
    const commands = await this.painters.prepare(frame.paintCommands);
    if (this.closed) return;
    this.#drawFrame(frame, commands, event);
    if (frame.playSlider) playSlider(this, frame.playSlider);
    if (frame.isPartial || frame.pollSeconds) {
      const delay = frame.isPartial ? PARTIAL_FRAME_DELAY_MS : frame.pollSeconds * 1000;
      this.#pollTimer = setTimeout(() => this.refresh(), delay);
    }
    if (!moving && !this.moving && !this.#events.length) this.#publishState(frame);
  }

  async #requestFrame(event, moving) {
    const { field, ...payload } = event ?? {};
    // Read now, since the previous event may have only just changed the matrix.
    if (payload.type === "SetCell") payload.matrix = field.closest("[data-matrix]").dataset.matrix;
    const start = performance.now();
    const stageOnly = moving && Boolean(event) && !event.complete && start < this.#nextTextTime;
    const reply = await requestFrame({
      ...this.buildRequest(),
      event: event && payload,
      moving,
      stage_only: stageOnly,
      error: event ? this.#invalidFields.error : this.#error,
      dark: this.dark && !this.forceLight,
      saving: this.root.classList.contains("el-saving"),
      pixel_ratio: devicePixelRatio,
      window_width: Math.min(this.#windowWidth, 10_000) || 1,
      sizes: this.#sizes,
      locked_bounds: this.lockedBounds,
      cached_keys: this.painters.listCachedKeys(),
      skip_slow_figures: moving && this.painters.shouldSkipSlowFigures(Boolean(event)),
    });
    if (!stageOnly) {
      this.#nextTextTime = moving ? start + chooseTextInterval(performance.now() - start) : 0;
    }
    return reply;
  }

  #handleLostFrame(event, rejected) {
    // The parameters are unchanged, so the event applies once when it is sent again.
    if (event && !rejected) this.#events.unshift(event);
    if (rejected && this.root.dataset.frame === "0") {
      this.params = {};
      this.#error = ["", 0, this.messages.linkTooLong];
    }
  }

  #drawFrame(frame, commands, event) {
    this.#error = frame.error;
    this.showsUpload = frame.uploaded;
    if (frame.eventRefused && event.field) this.#invalidFields.markField(event.field, frame.error);
    this.root.classList.toggle("el-presenting", "present" in frame.params);
    this.root.classList.toggle("el-answer-hidden", "veiled" in frame.params);
    this.root.classList.toggle("el-can-undo", !this.#undoStack.isEmpty);
    const activeNames = this.#listActiveControls(event);
    for (const [name, markup] of Object.entries(frame.regions)) {
      const oldMarkup = this.#markup[name];
      if (markup === oldMarkup && (this.moving || !event)) continue;
      this.#markup[name] = markup;
      const region = this.root.querySelector(`[data-region=${name}]`);
      const isPatched = this.moving && oldMarkup &&
        patchValues(region, oldMarkup, markup, activeNames);
      if (!isPatched) morph(region, markup, activeNames);
    }
    if (this.#invalidFields.unmarkStale()) {
      this.#error = this.#invalidFields.error;
      this.#frameRequested = true;
    }
    if (!this.moving && this.#measurePanels()) this.#frameRequested = true;
    this.painters.paint(commands, this);
    for (const name in this.#attributes) {
      if (!(name in frame.attributes)) this.root.removeAttribute(`data-${name}`);
    }
    this.#attributes = frame.attributes;
    for (const name in frame.attributes) {
      this.root.setAttribute(`data-${name}`, frame.attributes[name]);
    }
    this.root.dataset.frame++;
    if (!this.moving) this.root.dispatchEvent(new Event("frame"));
  }

  /** Names of controls that the user is still setting. A field that shares a handle's name is not. */
  #listActiveControls(answeredEvent) {
    const events = answeredEvent?.continuous ? [answeredEvent, ...this.#events] : this.#events;
    const names = new Set(events.filter(({ type }) => type !== "Drag").map(({ name }) => name));
    const isDraggingHandle = Object.keys(this.lockedBounds).length > 0;
    return isDraggingHandle ? names : names.add(this.moving);
  }

  /** Returns whether any panel has changed size. */
  #measurePanels() {
    this.#windowWidth = innerWidth;
    const sizes = {};
    for (const panel of this.root.querySelectorAll("[data-panel]")) {
      this.#resizeObserver.observe(panel);
      const { clientWidth: width, clientHeight: height } = panel;
      if (width && height) sizes[panel.dataset.panel] = [width, height];
    }
    const changed = JSON.stringify(sizes) !== JSON.stringify(this.#sizes);
    this.#sizes = sizes;
    return changed;
  }

  /** At rest, updates the screen reader, the URL and Streamlit. */
  async #publishState(frame) {
    const announcement = this.root.querySelector(".el-announcement");
    const summary = this.root.querySelector(".el-summary").textContent;
    if (announcement.textContent !== summary) announcement.textContent = summary;
    if (!this.#store.write) return;
    this.#store.write(this.path, this.params, this.config.chosenLanguage);
    // Typesetting the derivation would delay a figure that is still to be drawn.
    await this.painters.waitForSlowFigures();
    if (this.closed) return;
    const jobIsRunning = Boolean(frame.pollSeconds);
    this.#reporter.scheduleReport(this.component, this.path, frame.params, jobIsRunning);
  }

  #handleReconnect() {
    this.showStatus("");
    this.#reporter.reset();
    this.refresh();
  }
}
