// Animates a slider by sending the events of a drag at constant speed.
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function togglePlayback(view, name) {
  if (view.playback?.name === name) view.playback.stop();
  else playSlider(view, name, true);
}

export function playSlider(view, name, resume = false) {
  view.playback?.stop();
  const button = view.root.querySelector(`[data-play="${CSS.escape(name)}"]`);
  if (!button) return;
  const slider = button.parentElement.querySelector("input");
  const [low, high, current] = [slider.min, slider.max, slider.value].map(Number);
  const from = resume && current < high ? current : low;
  const speed = reducedMotion.matches ? Infinity : (high - low) / (1000 * button.dataset.seconds);
  const start = performance.now() - 1;
  let animationFrame;

  function stop() {
    cancelAnimationFrame(animationFrame);
    view.playback = null;
    view.root.classList.remove("el-playing");
    view.endGesture();
  }

  function finish() {
    view.send({ type: "SetValue", name, value: slider.max, transient: true });
    stop();
  }

  function advance() {
    const value = Math.min(high, from + speed * (performance.now() - start));
    slider.value = value;
    view.send({ type: "SetValue", name, value: slider.value, continuous: true, transient: true });
    if (value < high && slider.isConnected) animationFrame = requestAnimationFrame(advance);
    else stop();
  }

  Object.assign(view, { moving: name, playback: { name, stop, finish }, hasPlayed: true });
  view.root.classList.add("el-playing");
  advance();
}
