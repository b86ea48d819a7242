// The deck as one offline file. Each slide is drawn by a view of its own, outside the window.
import { listSlides } from "./deck.js";
import { saveBlob } from "./downloads.js";
import { captureStage, convertToPng, readAsDataUrl } from "./export.js";
import { createRoot } from "./main.js";
import { postFile } from "./uploads.js";
import { View } from "./view.js";

const JOB_POLL_MS = 100;

async function captureSlide(deckView, { path, params: { veiled: _veiled, ...params } }) {
  const root = createRoot();
  root.classList.add("el-offscreen");
  deckView.root.after(root);
  const config = { ...deckView.config, path };
  const view = new View(root, config, { read: () => params });
  try {
    view.configure(null, config);
    await view.refresh();
    while (root.dataset.exact === "false") {
      await new Promise((resolve) => setTimeout(resolve, JOB_POLL_MS));
    }
    const picture = await convertToPng(await captureStage(view, { light: true }));
    return [await readAsDataUrl(picture), root.querySelector(".el-summary").textContent];
  } finally {
    view.close();
  }
}

export async function saveHandout(view, name) {
  const { response, error } = await postFile(view, `download/${name}`, "");
  if (error) return view.showError("", error);
  const handout = new DOMParser().parseFromString(await response.text(), "text/html");
  const [slides, sections] = [await listSlides(view), handout.querySelectorAll("section")];
  try {
    for (const [index, slide] of slides.entries()) {
      view.showStatus(`${view.messages.downloading} ${index + 1} / ${slides.length}`);
      const [image, summary] = sections[index].querySelectorAll("img, .summary");
      [image.src, summary.textContent] = await captureSlide(view, slide);
      if (summary.textContent === slide.caption) summary.remove();
    }
    const blob = new Blob(["<!doctype html>", handout.documentElement.outerHTML]);
    saveBlob(decodeURIComponent(response.headers.get("X-Filename")), blob);
  } catch (error) {
    view.showError("", view.messages.exportFailed);
    reportError(error);
  }
  view.showStatus("");
}
