// Most frames of a drag change only some attribute values and text. Setting those directly takes a
// quarter of the time of parsing the markup for `morph`.
import { updateField } from "./morph.js";

/** Python escapes angle brackets in text and in attribute values, and quotes every value. */
const TOKEN = /<[^>]*>|[^<]+/g;
const START_TAG_WITH_CONTENT = /^<(?!\/|input|img|br)/;
/** A change to one of these makes `morph` replace or move a node. */
const STRUCTURAL_ATTRIBUTES = ["data-key", "data-layer", "data-painter"];

const parser = document.createElement("template");

/** Updates `parent`, which shows `oldMarkup`. Returns false if `morph` must finish the update. */
export function patchValues(parent, oldMarkup, markup, activeNames) {
  const [oldTokens, tokens] = [oldMarkup, markup].map((text) => text.match(TOKEN) ?? []);
  const childIndices = [-1];
  return tokens.length === oldTokens.length && tokens.every((token, index) => {
    if (token.startsWith("</")) childIndices.pop();
    else childIndices[childIndices.length - 1]++;
    if (token !== oldTokens[index]) {
      const node = childIndices.reduce((ancestor, i) => ancestor?.childNodes[i], parent);
      const patchNode = token.startsWith("<") ? patchAttributes : patchText;
      if (!node || !patchNode(node, oldTokens[index], token, activeNames)) return false;
    }
    if (START_TAG_WITH_CONTENT.test(token)) childIndices.push(-1);
    return true;
  });
}

function decodeEntities(text) {
  if (!text.includes("&")) return text;
  parser.innerHTML = text;
  return parser.content.textContent;
}

function patchText(node, oldText, text) {
  // The old value confirms that this is the right node, whatever elements the parser implied.
  if (node.data !== decodeEntities(oldText)) return false;
  node.data = decodeEntities(text);
  return true;
}

function patchAttributes(element, oldTag, tag, activeNames) {
  // Values have the odd indices, and each follows its name and an equals sign.
  const [oldParts, parts] = [oldTag.split('"'), tag.split('"')];
  return parts.length === oldParts.length && parts.every((part, index) => {
    if (part === oldParts[index]) return true;
    if (index % 2 === 0) return false;
    const name = parts[index - 1].slice(parts[index - 1].lastIndexOf(" ") + 1, -1);
    if (STRUCTURAL_ATTRIBUTES.includes(name)) return false;
    if (element.getAttribute?.(name) !== decodeEntities(oldParts[index])) return false;
    element.setAttribute(name, decodeEntities(part));
    if (name === "value") updateField(element, true, activeNames);
    return true;
  });
}
