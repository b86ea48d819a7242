// Builds SVG elements from the page's layout.

export function createSvgElement(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const key in attributes) element.setAttribute(key, attributes[key]);
  element.append(...children);
  return element;
}

/** `source` is an element or a range. */
export function measureBox(source) {
  const { x, y, width, height } = source.getBoundingClientRect();
  return { x, y, width, height };
}

const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

/** Any CSS colour as `rgba()`, since few SVG readers know `color()`, which `color-mix()` gives. */
export function normaliseColour(colour) {
  if (colour.startsWith("rgb")) return colour;
  pixel.clearRect(0, 0, 1, 1);
  pixel.fillStyle = colour;
  pixel.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = pixel.getImageData(0, 0, 1, 1).data;
  return `rgba(${red}, ${green}, ${blue}, ${alpha / 255})`;
}
