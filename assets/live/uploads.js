// Sends files to the server, and keeps them, so that they can be sent again after a restart.
import { createToken, resolveLiveUrl } from "./socket.js";

const MAX_NAME_LENGTH = 200;

/** By upload ID. A File is only a handle: its bytes stay on disk. */
const files = new Map();
/** By lesson path: the newest upload that its lesson has yet to adopt. It outlives the view. */
const pendingUploads = new Map();

export const listPendingUploadIds = () => Array.from(pendingUploads.values(), ({ id }) => id);

/** POSTs a request and a file. Resolves to `{response}` or to `{error}`, a message. */
export async function postFile(view, route, file, { event, signal } = {}) {
  try {
    const body = new Blob([
      JSON.stringify({ ...view.buildRequest(), event, base_url: resolveLiveUrl("..") }),
      "\n",
      file,
    ]);
    const response = await fetch(resolveLiveUrl(route), { method: "POST", body, signal });
    return response.ok ? { response } : { error: await response.text() };
  } catch {
    return { error: view.messages.transferFailed };
  }
}

/** Resolves to whether the server has the upload again. */
export async function resendUpload(view, id) {
  if (!files.has(id)) return false;
  view.showStatus(view.messages.uploading);
  const { response } = await postFile(view, `upload/${id}`, files.get(id));
  view.showStatus("");
  return Boolean(response);
}

function startUpload(view, name, file) {
  // The server refuses it too, but only after the browser has tried to send it all.
  if (file.size > view.config.maxFileBytes) return view.showError(name, view.messages.fileTooLarge);
  pendingUploads.get(view.path)?.controller.abort();
  const [id, controller] = [createToken(), new AbortController()];
  const shortName = [...file.name ?? ""].slice(0, MAX_NAME_LENGTH).join("");
  const event = { type: "FileUploaded", name, upload: { id, name: shortName, size: file.size } };
  files.set(id, file);
  const result = postFile(view, `upload/${id}`, file, { event, signal: controller.signal });
  pendingUploads.set(view.path, { id, controller, event, result });
  adoptPendingUpload(view);
}

/** The event joins the queue only now, so it applies after settings that changed meanwhile. */
async function adoptPendingUpload(view) {
  const upload = pendingUploads.get(view.path);
  if (!upload) return;
  const isCurrent = () => pendingUploads.get(view.path) === upload && !view.closed;
  view.showStatus(view.messages.uploading);
  const { error } = await upload.result;
  if (!isCurrent()) return;
  await (error ? view.showError(upload.event.name, error) : view.send(upload.event));
  if (!isCurrent()) return;
  pendingUploads.delete(view.path);
  view.showStatus("");
}

export function listenToUploads(view) {
  adoptPendingUpload(view);

  function takeFile(field, file) {
    if (file?.size || file?.name) startUpload(view, field.dataset.upload, file);
    field.value = "";
  }

  view.listen("change", ({ target }) => {
    if (target.dataset.upload) takeFile(target, target.files?.[0] ?? new Blob([target.value]));
  });

  view.listen("paste", (event) => {
    if (!event.target.matches("textarea[data-upload]")) return;
    event.preventDefault();
    takeFile(event.target, new Blob([event.clipboardData.getData("text")]));
  });

  view.listen("dragover", (event) => {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault();
  });

  view.listen("drop", (event) => {
    const [file] = event.dataTransfer.files;
    const input = view.root.querySelector("input[data-upload]");
    if (file) event.preventDefault();
    if (file && input) takeFile(input, file);
  });
}
