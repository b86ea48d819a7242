// The stage, or one panel, as a self-contained SVG, and that SVG as pixels.
import { MARGIN, withExportLayout } from "./capture-layout.js";
import { captureText } from "./capture-text.js";
import { loadPanelPainter } from "./painters.js";
import { createSvgElement, measureBox } from "./svg.js";

/** The families of core/server/pictures/fonts.py, then narrow ones for readers that ignore those. */
const FONT_FAMILIES = "'Source Sans 3', 'Noto Sans CJK SC', 'Noto Sans', Calibri, sans-serif";
const PAGE_ELEMENTS = ".el-target, .draglayer, .hoverlayer, .zoomlayer, title, style";
const PAGE_ATTRIBUTE = /^(data-|aria-|(class|role|tabindex)$)/;
// With Plotly's `vector-effect`, a line would be a third as thick at 300 dpi.
const PAGE_STYLES = ["font-family", "cursor", "will-change", "background", "vector-effect"];
// deno-lint-ignore no-control-regex
const INVALID_IN_XML = /[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]/g;
const HANDOUT_SCALE = 2;

async function capturePanel(panel, bitmapScale, embedCanvas) {
  const box = measureBox(panel);
  if (!panel.dataset.painter) {
    const layers = Array.from(panel.querySelectorAll(":scope > svg"), (svg) => svg.cloneNode(true));
    return createSvgElement("svg", box, ...layers.reverse());
  }
  const picture = await (await loadPanelPainter(panel)).capture(panel, bitmapScale);
  return Array.isArray(picture)
    ? createSvgElement("svg", box, ...picture)
    : embedCanvas(picture, box);
}

const embedAsPng = (canvas, box) => createSvgElement("image", { ...box, href: canvas.toDataURL() });

function removePageMarkup(svg) {
  for (const element of svg.querySelectorAll(PAGE_ELEMENTS)) element.remove();
  for (const element of svg.querySelectorAll("*")) {
    for (const name of element.getAttributeNames()) {
      if (PAGE_ATTRIBUTE.test(name)) element.removeAttribute(name);
    }
    if (!element.hasAttribute("style")) continue;
    for (const name of PAGE_STYLES) element.style.removeProperty(name);
  }
}

/** Returns the smallest box in the proportions of `size` that holds `target`, centred. */
export function measureViewBox(target, size) {
  const { x, y } = measureBox(target);
  const [width, height] = [target.scrollWidth + 2 * MARGIN, target.scrollHeight + 2 * MARGIN];
  const zoom = size && Math.max(width / size.width, height / size.height);
  const outer = size ? { width: zoom * size.width, height: zoom * size.height } : { width, height };
  return {
    x: x - target.scrollLeft - MARGIN - (outer.width - width) / 2,
    y: y - target.scrollTop - MARGIN - (outer.height - height) / 2,
    ...outer,
  };
}

/**
 * Resolves to `{svg, width, height, box}`, where `box` is the part of the page that it shows. Photos
 * and WebGL get `bitmapScale` pixels per CSS pixel. `embedCanvas` gives the node for a photo.
 */
export async function composePicture(target, size, bitmapScale, embedCanvas = embedAsPng) {
  const box = measureViewBox(target, size);
  const { width, height } = size || box;
  const background = getComputedStyle(target).getPropertyValue("--st-background-color").trim();
  const texts = [...captureText(target)];
  const panels = [...target.querySelectorAll("[data-panel]")].filter((p) => p.checkVisibility());
  const pictures = await Promise.all(
    panels.map((panel) => capturePanel(panel, bitmapScale, embedCanvas)),
  );
  const viewBox = `${box.x} ${box.y} ${box.width} ${box.height}`;
  const root = createSvgElement("svg", { viewBox, width, height, "font-family": FONT_FAMILIES });
  // Oversized, so that no edge pixel is partly transparent.
  const backdrop = { x: box.x - 2, y: box.y - 2, width: box.width + 4, height: box.height + 4 };
  root.append(createSvgElement("rect", { ...backdrop, fill: background }), ...pictures);
  for (const text of texts) root.append(text);
  removePageMarkup(root);
  const svg = new XMLSerializer().serializeToString(root).replace(INVALID_IN_XML, "");
  return { svg, width, height, box };
}

/** `options` are those of `withExportLayout`. */
export const capturePicture = (view, options, bitmapScale) =>
  withExportLayout(view, options, (target, size) => composePicture(target, size, bitmapScale));

/** Resolves to an SVG's text. With `light`, it has the light colours whatever the theme is. */
export async function captureStage(view, { light }) {
  return (await capturePicture(view, { light }, HANDOUT_SCALE)).svg;
}

export const readAsDataUrl = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });

/** An SVG image cannot use the page's fonts, and a wider substitute would collide or clip. */
async function buildFontStyle() {
  const rule = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]).find((rule) =>
    rule instanceof CSSFontFaceRule && rule.cssText.includes("SourceSansVF-Upright")
  );
  const url = new URL(/url\("?([^")]+)/.exec(rule.cssText)[1], rule.parentStyleSheet.href);
  const source = await readAsDataUrl(await (await fetch(url)).blob());
  return `<style>@font-face { font-family: "Source Sans 3"; font-weight: 100 900;
    font-display: swap; src: url(${source}) }</style>`;
}

let fontStyle;

export async function decodeSvg(svg) {
  fontStyle ??= await buildFontStyle();
  const parts = [svg.slice(0, -"</svg>".length), fontStyle, "</svg>"];
  const image = new Image();
  image.src = await readAsDataUrl(new Blob(parts, { type: "image/svg+xml" }));
  await image.decode();
  return image;
}

/** `size` is in pixels. By default it is twice the SVG's own. */
export async function convertToPng(svg, size) {
  const image = await decodeSvg(svg);
  const canvas = new OffscreenCanvas(
    size?.width ?? HANDOUT_SCALE * image.width,
    size?.height ?? HANDOUT_SCALE * image.height,
  );
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
