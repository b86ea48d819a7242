// Titles, legends and tables as SVG, where the browser laid them out.
import { createSvgElement, measureBox, normaliseColour } from "./svg.js";

/** In ems, for Source Sans. Word and Illustrator ignore `dominant-baseline`. */
const BASELINE_BELOW_CENTRE = 0.32;
const ITALIC_SLOPE = 0.22;
const TRANSPARENT = "rgba(0, 0, 0, 0)";

const isVisible = (element) => element.checkVisibility({ visibilityProperty: true });

function createText(text, element, { x, y, height }, attributes = {}) {
  const { color, fontSize, fontWeight } = getComputedStyle(element);
  return createSvgElement("text", {
    x,
    y: y + height / 2 + BASELINE_BELOW_CENTRE * parseFloat(fontSize),
    fill: normaliseColour(color),
    "font-size": fontSize,
    "font-weight": fontWeight,
    ...attributes,
  }, text);
}

function splitLines(node) {
  const [range, lines] = [document.createRange(), []];
  for (const { 0: character, index } of node.data.matchAll(/./gsu)) {
    range.setStart(node, index);
    range.setEnd(node, index + character.length);
    const [box, line] = [measureBox(range), lines.at(-1)];
    if (line && Math.abs(box.y - line.box.y) < box.height / 2) line.text += character;
    else if (box.width && character.trim()) lines.push({ box, text: character });
  }
  return lines;
}

export function* captureText(target) {
  for (const cell of target.querySelectorAll("td, .el-brackets")) {
    const { backgroundColor, color } = getComputedStyle(cell);
    const fill = backgroundColor === TRANSPARENT ? "none" : normaliseColour(backgroundColor);
    const stroke = cell.matches(".el-highlighted, .el-brackets") ? normaliseColour(color) : "none";
    if (isVisible(cell)) {
      yield createSvgElement("rect", { ...measureBox(cell), rx: 3, fill, stroke });
    }
  }
  for (const field of target.querySelectorAll("input:not([type])")) {
    if (!isVisible(field)) continue;
    const box = measureBox(field);
    const centre = { ...box, x: box.x + box.width / 2 };
    const text = createText(field.value || field.placeholder, field, centre, {
      "text-anchor": "middle",
    });
    // A placeholder is in italics, but the embedded fonts are upright.
    const shear = `matrix(1 0 ${-ITALIC_SLOPE} 1 ${ITALIC_SLOPE * text.getAttribute("y")} 0)`;
    if (!field.value) text.setAttribute("transform", shear);
    yield text;
  }
  const walker = document.createTreeWalker(target, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode());) {
    const parent = node.parentElement;
    if (parent.closest("[data-panel], button") || !isVisible(parent)) continue;
    for (const { text, box } of splitLines(node)) {
      // A legend's symbol comes from a fallback font, whose width differs between machines.
      const fit = parent.matches("figcaption i") &&
        { textLength: measureBox(parent).width, lengthAdjust: "spacingAndGlyphs" };
      yield createText(text, parent, box, fit);
    }
  }
}
