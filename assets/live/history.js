// Where a lesson's parameters are kept. Public ones are in the URL. Private ones, whose keys start
// with "_" and which refer to uploads, are in the history entry and in the tab's sessionStorage.
const STORAGE_KEY = "eigenlens private parameters";
// WebKit throws after 100 history updates in 10 seconds. Streamlit and links need some of those.
const MAX_UPDATES = 70;
const RATE_WINDOW_MS = 10_000;

const PRESENTER_KEYS = ["present", "slide", "resume"];

const isPrivate = (key) => key.startsWith("_");
const filterParams = (params, predicate) =>
  Object.fromEntries(Object.entries(params).filter(([key]) => predicate(key)));

/** By lesson path. They apply when the menu, which passes no parameters, reopens a lesson. */
const latestPublicParams = {};
const latestPrivateParams = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "{}");

let updateTimes = [];
let deferredUpdate;

export function buildUrl(path, params, language) {
  const url = new URL(`../${path}`, import.meta.url);
  const publicParams = filterParams(params, (key) => !isPrivate(key));
  url.search = new URLSearchParams({ ...publicParams, ...(language && { lang: language }) });
  return url;
}

export const isCurrentPath = (path) =>
  location.pathname.replace(/\/$/, "") === buildUrl(path, {}).pathname;

function readParams(path) {
  const query = Object.fromEntries(new URLSearchParams(isCurrentPath(path) ? location.search : ""));
  const linked = filterParams(query, (key) => key !== "lang" && !isPrivate(key));
  if (history.state?.path === path) return { ...linked, ...history.state.privateParams };
  const publicParams = Object.keys(linked).length ? linked : latestPublicParams[path];
  return { ...publicParams, ...latestPrivateParams[path] };
}

function rememberParams(path, params) {
  latestPublicParams[path] = filterParams(
    params,
    (key) => !isPrivate(key) && !PRESENTER_KEYS.includes(key),
  );
  latestPrivateParams[path] = filterParams(params, isPrivate);
}

/** Replaces the current history entry, so that Back and Forward move between pages. */
export function writeParams(path, params, language, immediately = false) {
  clearTimeout(deferredUpdate);
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify(latestPrivateParams));
  const state = { path, privateParams: filterParams(params, isPrivate) };
  const { href } = buildUrl(path, params, language);
  const isStored = href === location.href &&
    JSON.stringify(state) === JSON.stringify(history.state);
  if (isStored || !isCurrentPath(path)) return;
  const now = performance.now();
  updateTimes = updateTimes.filter((time) => now - time < RATE_WINDOW_MS);
  // Past half of the allowance, updates are spaced so that it is never exhausted.
  const interval = updateTimes.length < MAX_UPDATES / 2 ? 0 : (2 * RATE_WINDOW_MS) / MAX_UPDATES;
  const delay = (updateTimes.at(-1) ?? -Infinity) + interval - now;
  if (delay > 0 && !immediately) {
    deferredUpdate = setTimeout(() => writeParams(path, params, language), delay);
    return;
  }
  updateTimes.push(now);
  history.replaceState(state, "", href);
}

// Streamlit pushes the URL of every page that it runs. A rerun of the page that was just left, by
// Back or by a lesson's link, would so add two entries. Only a click on its own links may push.
const pushState = history.pushState.bind(history);
let streamlitMayPush = true;
let menuNavigationPending = false;

history.pushState = (...args) => {
  menuNavigationPending = false;
  if (streamlitMayPush) pushState(...args);
};

addEventListener("popstate", () => {
  clearTimeout(deferredUpdate);
  streamlitMayPush = menuNavigationPending = false;
});

addEventListener("click", ({ target, ctrlKey, metaKey, shiftKey }) => {
  const link = target.closest("a[href]:not([data-lesson])");
  if (link?.origin !== location.origin || ctrlKey || metaKey || shiftKey) return;
  streamlitMayPush = true;
  menuNavigationPending = link.pathname !== location.pathname;
}, { capture: true });

/** Whether a rerun of this lesson's page can be requested without cancelling a navigation. */
export const canRerun = (path) => isCurrentPath(path) && !menuNavigationPending;

/** A view's parameter store. `remember` is called for each frame, and `write` at rest. */
export const historyStore = { read: readParams, remember: rememberParams, write: writeParams };

/** Opens a page with one new history entry, where `st.switch_page` would add two. */
export function navigateTo(url) {
  pushState(null, "", url);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** The IDs of the uploads that these parameters, or those of any other lesson, refer to. */
export function listUploadIds(params) {
  const texts = [filterParams(params, isPrivate), ...Object.values(latestPrivateParams)]
    .flatMap(Object.values);
  return texts.flatMap((text) => /^\{"id":"([0-9a-f]{32})"/.exec(text)?.[1] ?? []);
}
