// Places the labels of a Plotly figure so that none overlaps another or leaves the plot.
const CELL_PIXELS = 2;
const MAX_PLACED_LABELS = 300;
const MAX_SEGMENT_STEPS = 200;
const FONT_SCALE = 0.92;
const MARKER_RADIUS = 3;
/** Distances in pixels from a point to its label. All but the first get a leader line. */
const GAPS = [6, 16, 28, 44, 64, 88, 116, 150];
const ANGLE_OFFSETS = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6].map((step) => step * Math.PI / 6);

const textContext = document.createElement("canvas").getContext("2d");
const clampToUnit = (value) => Math.max(-1, Math.min(1, value));

/** The occupied pixels of a plot. A box is [x, y, halfWidth, halfHeight]. */
class OccupancyGrid {
  constructor(width, height) {
    this.columnCount = Math.ceil(width / CELL_PIXELS) + 1;
    this.cells = new Uint8Array(this.columnCount * (Math.ceil(height / CELL_PIXELS) + 1));
  }

  *#iterateRows([x, y, halfWidth, halfHeight]) {
    const [left, right, top, bottom] = [
      x - halfWidth,
      x + halfWidth,
      y - halfHeight,
      y + halfHeight,
    ]
      .map((edge) => Math.max(0, Math.floor(edge / CELL_PIXELS)));
    for (let row = top; row <= bottom; row++) {
      const start = row * this.columnCount;
      yield this.cells.subarray(start + left, start + Math.min(right + 1, this.columnCount));
    }
  }

  reserve(box) {
    for (const row of this.#iterateRows(box)) row.fill(1);
  }

  reserveSegment([x0, y0], [x1, y1]) {
    const step = Math.max(CELL_PIXELS / Math.hypot(x1 - x0, y1 - y0), 1 / MAX_SEGMENT_STEPS);
    for (let t = 0; t <= 1; t += step) this.reserve([x0 + t * (x1 - x0), y0 + t * (y1 - y0), 0, 0]);
  }

  isFree(box) {
    for (const row of this.#iterateRows(box)) if (row.includes(1)) return false;
    return true;
  }
}

/** Returns the size of the plotting area, and Plotly's own transform from data to its pixels. */
function readViewport({ _fullLayout: { scene, xaxis, yaxis, _size: { w, h } } }) {
  if (!scene) {
    const toPixel = ({ x, y }) => [xaxis.l2p(x), yaxis.l2p(y)];
    return { width: xaxis._length, height: yaxis._length, toPixel };
  }
  const { glplot, dataScale } = scene._scene;
  glplot.redraw();
  const { projection, view, model } = glplot.cameraParams;
  const matrix = [projection, view, model]
    .map((entries) => new DOMMatrix(Array.from(entries)))
    .reduce((product, factor) => product.multiply(factor))
    .scale(...dataScale);
  const toPixel = ({ x, y, z }) => {
    const point = matrix.transformPoint({ x, y, z });
    return [(1 + point.x / point.w) * w / 2, (1 - point.y / point.w) * h / 2];
  };
  return { width: w, height: h, toPixel };
}

/** Reserves the markers and the lines, which a label covers only if it fits nowhere else. */
function reserveMarks(grid, traces, toPixel) {
  for (const { mode, visible, zorder, x, y, z } of traces) {
    if (visible === "legendonly" || zorder < 0) continue;
    const pixels = x.map((value, i) =>
      Number.isFinite(value) && toPixel({ x: value, y: y[i], z: z?.[i] })
    );
    pixels.forEach((pixel, i) => {
      if (pixel && mode === "markers") grid.reserve([...pixel, MARKER_RADIUS, MARKER_RADIUS]);
      else if (pixel && pixels[i + 1]) grid.reserveSegment(pixel, pixels[i + 1]);
    });
  }
}

/** Returns the box of `element`, in the pixels of the plotting area. */
function measureElement(plot, element) {
  const [outer, { x, y, width, height }] = [plot, element].map((e) => e.getBoundingClientRect());
  const { l, t } = plot._fullLayout._size;
  return [x - outer.x - l + width / 2, y - outer.y - t + height / 2, width / 2, height / 2];
}

function* iterateCandidates([x, y], preferredAngle, halfWidth, halfHeight) {
  for (const gap of GAPS) {
    for (const offset of ANGLE_OFFSETS) {
      const [cos, sin] = [Math.cos(preferredAngle + offset), Math.sin(preferredAngle + offset)];
      const dx = Math.round(cos * gap + clampToUnit(2 * cos) * halfWidth);
      const dy = Math.round(sin * gap + clampToUnit(2 * sin) * halfHeight);
      yield { gap, dx, dy, box: [x + dx, y + dy, halfWidth, halfHeight] };
    }
  }
}

/**
 * Returns a Plotly annotation for each of `labels` that fits. Earlier labels have priority.
 * No label covers one of the elements `obstacles`.
 */
export function placeLabels(plot, labels, obstacles, traces = plot.data) {
  const { width, height, toPixel } = readViewport(plot);
  const { family, size } = plot._fullLayout.font;
  textContext.font = `${FONT_SCALE * size}px ${family}`;
  const [labelGrid, markGrid] = [0, 1].map(() => new OccupancyGrid(width, height));
  reserveMarks(markGrid, traces, toPixel);
  for (const element of obstacles) labelGrid.reserve(measureElement(plot, element));
  const isInside = ([x, y, halfWidth = 0, halfHeight = 0]) =>
    x >= halfWidth && x <= width - halfWidth && y >= halfHeight && y <= height - halfHeight;
  const origin = toPixel({ x: 0, y: 0, z: 0 });
  const annotations = [];
  for (const { annotation, traceIndex } of labels) {
    const pixel = toPixel(annotation);
    if (!isInside(pixel) || plot.data[traceIndex]?.visible === "legendonly") continue;
    // The margin allows for a wider font in the program that opens a saved picture.
    const halfWidth = 0.54 * textContext.measureText(annotation.text).width + 2;
    const angle = Math.atan2(pixel[1] - origin[1], pixel[0] - origin[0]);
    const candidates = [...iterateCandidates(pixel, angle, halfWidth, 0.62 * size)]
      .filter(({ box }) => isInside(box) && labelGrid.isFree(box));
    const best = candidates.find(({ box }) => markGrid.isFree(box)) ?? candidates[0];
    if (!best) continue;
    labelGrid.reserve(best.box);
    annotations.push({
      ...annotation,
      font: { ...annotation.font, size: FONT_SCALE * size },
      ...(best.gap === GAPS[0]
        ? {
          showarrow: false,
          xshift: best.dx,
          yshift: -best.dy,
          xanchor: "center",
          yanchor: "middle",
        }
        : { ax: best.dx, ay: best.dy }),
    });
    if (annotations.length === MAX_PLACED_LABELS) break;
  }
  return annotations;
}
