// Updates elements to match new markup without replacing them, so focus and typed text survive.
const parser = document.createElement("template");

/** `activeNames` holds the names of controls whose values the user is still setting. */
export function morph(parent, markup, activeNames) {
  parser.innerHTML = markup;
  // A layer that is already in the document arrives empty, and may have to move to another panel.
  const layers = Array.from(parser.content.querySelectorAll("[data-layer]:empty"), (template) => {
    const selector = `[data-layer="${template.dataset.layer}"]`;
    return [selector, [...(parent.querySelector(selector)?.childNodes ?? [])]];
  });
  morphChildren(parent, parser.content, activeNames);
  for (const [selector, marks] of layers) {
    parent.querySelector(`${selector}:empty`)?.append(...marks);
  }
}

const getNodeKey = (node) => `${node.nodeName} ${node.getAttribute?.("data-key") ?? ""}`;

function morphChildren(parent, templateParent, activeNames) {
  const unmatched = Map.groupBy(parent.childNodes, getNodeKey);
  const pairs = Array.from(
    templateParent.childNodes,
    (template) => [unmatched.get(getNodeKey(template))?.shift(), template],
  );
  for (const nodes of unmatched.values()) for (const node of nodes) node.remove();
  let next = parent.firstChild;
  for (const [node, template] of pairs) {
    if (node && node === next) next = next.nextSibling;
    else parent.insertBefore(node ?? template, next);
    if (node) morphNode(node, template, activeNames);
    else for (const field of findFields(template)) syncValue(field);
  }
}

function morphNode(node, template, activeNames) {
  if (node.nodeType === Node.TEXT_NODE) {
    if (node.data !== template.data) node.data = template.data;
    return;
  }
  const layer = template.getAttribute("data-layer");
  if (layer && layer === node.getAttribute("data-layer")) return;
  if (node instanceof SVGElement) return morphGraphic(node, template);
  // Fields are visited even if their markup is unchanged, since typed text is not part of it.
  if (node.isEqualNode(template) && !node.matches(FIELDS) && !node.querySelector(FIELDS)) return;
  const valueChanged = node.getAttribute("value") !== template.getAttribute("value");
  if (node.hasAttribute("data-painter") && node.dataset.painter !== template.dataset.painter) {
    node.replaceWith(template);
    return;
  }
  morphAttributes(node, template);
  if (!node.hasAttribute("data-painter")) morphChildren(node, template, activeNames);
  updateField(node, valueChanged, activeNames);
}

/** Shows the `value` attribute of `node`, if it is a field and that loses none of the user's input. */
export function updateField(node, valueChanged, activeNames) {
  if (!node.matches(FIELDS) || activeNames.has(node.name)) return;
  const hasUserText = node.hasAttribute("aria-invalid") ||
    (node === document.activeElement && node.matches(TEXT_FIELDS));
  if (valueChanged || !hasUserText) syncValue(node);
}

function morphGraphic(node, template) {
  if (node.isEqualNode(template)) return;
  morphAttributes(node, template);
  if (node.hasChildNodes() || template.hasChildNodes()) morphChildren(node, template);
}

function morphAttributes(node, template) {
  const names = template.getAttributeNames();
  for (const name of node.getAttributeNames()) {
    if (!names.includes(name) && !BROWSER_ATTRIBUTES.includes(name)) node.removeAttribute(name);
  }
  for (const name of names) {
    const value = template.getAttribute(name);
    if (name === "aria-invalid" || (name === "open" && node.openedOnce)) continue;
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  if (node.nodeName === "DETAILS") node.openedOnce = template.open;
}

/** The browser owns these: an expanded section, a refused field, and a panel that is being saved. */
const BROWSER_ATTRIBUTES = ["open", "aria-invalid", "data-saved"];
const FIELDS = "input:not([type=file]), textarea:not([data-upload]), select";
const TEXT_FIELDS = "input:not([type]), textarea";

function findFields(node) {
  if (node.nodeType === Node.TEXT_NODE) return [];
  return node.matches(FIELDS) ? [node] : node.querySelectorAll(FIELDS);
}

function syncValue(field) {
  const value = field.getAttribute("value");
  if (field.type === "checkbox") field.checked = field.hasAttribute("checked");
  else if (field.value !== value) field.value = value;
}
