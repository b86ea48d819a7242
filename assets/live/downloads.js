// Saves the files that the server builds, and pictures of the stage.
import { readPictureOptions } from "./export-menu.js";
import { isConnected } from "./socket.js";
import { postFile } from "./uploads.js";

const BLOB_LIFETIME_MS = 60_000;
/** 300 dpi, since CSS has 96 pixels to the inch. */
const PRINT_SCALE = 300 / 96;

async function downloadFile(view, name, picture = "", signal) {
  await view.refresh();
  view.showStatus(view.messages.downloading);
  const { response, error } = await postFile(view, `download/${name}`, picture, { signal });
  const blob = await response?.blob().catch(() => null);
  if (blob) saveBlob(decodeURIComponent(response.headers.get("X-Filename")), blob);
  else if (!signal?.aborted) view.showError(name, error ?? view.messages.transferFailed);
  view.showStatus(isConnected() ? "" : view.messages.disconnected);
}

export function saveBlob(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), BLOB_LIFETIME_MS);
}

async function saveHandout(view) {
  const { captureStage, convertToPng } = await import("./export.js");
  await downloadFile(
    view,
    "handout",
    await convertToPng(await captureStage(view, { light: true })),
  );
}

async function savePicture(view, format, sliderName) {
  const { options, error } = readPictureOptions(view, PRINT_SCALE);
  if (error) return view.showError("", error);
  const download = (capture, signal) => downloadFile(view, `picture.${format}`, capture, signal);
  if (format === "gif") {
    const { saveAnimation } = await import("./animation.js");
    return saveAnimation(view, sliderName, options, download);
  }
  view.showStatus(view.messages.downloading);
  const { capturePicture, convertToPng } = await import("./export.js");
  const { svg, width, height } = await capturePicture(view, options, PRINT_SCALE);
  const size = { width: Math.round(PRINT_SCALE * width), height: Math.round(PRINT_SCALE * height) };
  await download(format === "png" ? await convertToPng(svg, size) : svg);
}

export function listenToDownloads(view) {
  view.listen("click", async ({ target }) => {
    const { download, save, slider } = target.closest("button")?.dataset ?? {};
    if (download || save) view.clearError();
    if (download) downloadFile(view, download);
    if (!save) return;
    view.playback?.stop();
    try {
      await (save === "handout" ? saveHandout(view) : savePicture(view, save, slider));
    } catch (error) {
      view.showStatus(isConnected() ? "" : view.messages.disconnected);
      view.showError("", view.messages.exportFailed);
      reportError(error);
    }
  });
}
