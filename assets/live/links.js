// Copies a link to this lesson, and follows links to other lessons.
import { buildUrl, navigateTo, writeParams } from "./history.js";

const STATUS_MS = 4000;

/** WebKit allows a write only during the click itself, but accepts a promise of the content. */
async function writeToClipboard(view, getText) {
  if (navigator.clipboard && !view.loop) return await navigator.clipboard.writeText(getText());
  if (navigator.clipboard) {
    const blob = view.loop.then(() => new Blob([getText()], { type: "text/plain" }));
    return await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  }
  // A page served to a class over plain HTTP has no `navigator.clipboard`.
  if (view.loop) await view.loop;
  const focused = document.activeElement;
  const field = Object.assign(document.createElement("textarea"), { value: getText() });
  field.style.cssText = "position: fixed; opacity: 0";
  document.body.append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  focused?.focus();
  if (!copied) throw new Error('execCommand("copy") returned false');
}

async function copyLink(view, button) {
  const { messages, config } = view;
  try {
    await writeToClipboard(view, () => {
      const url = buildUrl(view.path, view.params, config.chosenLanguage);
      return Object.assign(url, button.dataset.copy && { search: button.dataset.copy }).href;
    });
    view.showStatus(view.showsUpload ? messages.linkCopiedWithoutUpload : messages.linkCopied);
  } catch {
    view.showStatus(messages.copyFailed);
  }
  setTimeout(() => view.showStatus(""), STATUS_MS);
}

async function followLink(view, link) {
  // Text that was typed just before the click must reach this page's history entry, and the link.
  await view.refresh();
  const { chosenLanguage } = view.config;
  if (view.path !== "deck") writeParams(view.path, view.params, chosenLanguage, true);
  const params = Object.fromEntries(new URL(link.href).searchParams);
  navigateTo(buildUrl(link.dataset.lesson, params, chosenLanguage));
}

export function listenToLinks(view) {
  view.listen("click", (event) => {
    const link = event.target.closest("a[data-lesson]");
    if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
      event.preventDefault();
      followLink(view, link);
    }
    const button = event.target.closest("[data-copy]");
    if (button) copyLink(view, button);
  });
}
