"""Projects a 3-D Plotly figure to a 2-D one, which is drawn as SVG and not by WebGL, and so is saved as vectors."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from ..maths.floats import Array
from ..numbers import format_number
from .axes import choose_tick_step, list_multiples
from .palette import FAINT, MUTED, Colour
from .space.camera import Camera, Extent, Projection

type Plot = dict[str, Any]

_RANGE_PADDING = 1 / 32
_MAX_TICK_COUNT = 6
# In font sizes.
_MIN_TICK_SPACING, _TICK_OFFSET, _TITLE_OFFSET, _MARGIN = 2.0, 1.3, 3.1, 3.8


@dataclass(frozen=True, eq=False)
class _Box:
    """The ranges of the three axes, which are drawn as a cube."""

    ranges: Array
    """Shape (3, 2): the lowest and the highest value on each axis."""
    matrix: Array
    """Shape (2, 3): from data coordinates to the right and up, in cube widths."""
    far_corner: Array
    near_corner: Array

    def project_points(self, points: Array) -> Array:
        return points @ self.matrix.T

    def project_edge(self, corner: Array, axis: int, values: Sequence[float]) -> Array:
        """Project the points at `values` on the edge that runs along `axis` through `corner`."""
        points = np.tile(corner, (len(values), 1))
        points[:, axis] = values
        return self.project_points(points)

    def list_outer_corners(self, axis: int) -> list[Array]:
        """Return a corner of each of the two edges along `axis` that lie on the cube's outline."""
        return [np.where(np.arange(3) == other, self.near_corner, self.far_corner) for other in {0, 1, 2} - {axis}]


def project_figure(figure: Mapping[str, Any], camera: Camera, size: tuple[float, float], font_size: float) -> Plot:
    """`figure` has `scatter3d` traces, and a title on each axis of its scene. `size` is the panel's, in pixels."""
    layout, margin = dict(figure["layout"]), _MARGIN * font_size
    scene = layout.pop("scene")
    box = _fit_box(np.vstack([_stack_coordinates(trace) for trace in figure["data"]]), camera)
    corners = box.project_points(np.array(list(product(*box.ranges.tolist())), dtype=float))
    centre, half_size = corners.mean(axis=0), np.ptp(corners, axis=0) / (2 * camera.zoom)
    pixels_per_unit = float((np.maximum(np.subtract(size, 2 * margin), 1) / (2 * half_size)).min())

    grid_lines, axis_lines, annotations = [], [], list[Plot]()
    for axis, name in enumerate(("xaxis", "yaxis", "zaxis")):
        low, high = box.ranges[axis].tolist()
        length = pixels_per_unit * (high - low) * float(np.linalg.norm(box.matrix[:, axis]))
        max_count = min(_MAX_TICK_COUNT * camera.zoom, length / (_MIN_TICK_SPACING * font_size))
        if max_count < 1:  # This axis points at the eye.
            continue
        ticks = list_multiples(low, high, choose_tick_step((high - low) / max_count))
        first, second = box.list_outer_corners(axis)
        vertices = [box.project_edge(corner, axis, [low, *ticks, high]) for corner in (first, box.far_corner, second)]
        grid_lines += list(np.stack(vertices, axis=1))
        corner, normal = _choose_labelled_edge(box, axis)
        axis_lines.append(box.project_edge(corner, axis, [low, high]))
        annotations += _label_edge(box, corner, axis, ticks, scene[name]["title"]["text"], font_size * normal)

    x_range, y_range = np.column_stack([centre - half_size, centre + half_size]).tolist()
    # A bottom margin would be shared with the legend, whereas an axis title is stacked above it.
    spacer = {"title": {"text": " ", "standoff": margin - 2 * font_size}}
    layout |= {
        "xaxis": {"range": x_range, "showgrid": False, "zeroline": False, "showticklabels": False, **spacer},
        "yaxis": {"visible": False, "range": y_range, "scaleanchor": "x"},
        "margin": dict.fromkeys("lr", margin),
        "annotations": annotations,
    }
    traces = [_project_trace(trace, box) for trace in figure["data"]]
    return {
        "data": [*traces, _build_backdrop(grid_lines, FAINT), _build_backdrop(axis_lines, MUTED)],
        "layout": layout,
        "labels": [
            label | {"annotation": _project_coordinates(label["annotation"], box)} for label in figure["labels"]
        ],
    }


def _fit_box(points: Array, camera: Camera) -> _Box:
    """The box contains the origin, and `points` (count, 3), in which NaN is ignored."""
    low, high = np.fmin.reduce(points, initial=0), np.fmax.reduce(points, initial=0)
    padding = np.where(high > low, _RANGE_PADDING * (high - low), 1)
    low, high = low - padding, high + padding
    matrix = Projection(camera, Extent(tuple((high - low).tolist())), 1, 1).matrix
    faces_eye = matrix[2] >= 0
    return _Box(
        np.column_stack([low, high]), matrix[:2], np.where(faces_eye, low, high), np.where(faces_eye, high, low)
    )


def _choose_labelled_edge(box: _Box, axis: int) -> tuple[Array, Array]:
    """Return a corner of the lower outer edge along `axis`, or the left one if it is vertical, and its unit normal."""
    right, up = box.matrix[:, axis] / np.linalg.norm(box.matrix[:, axis])
    normal = np.array([-1.0, 0]) if abs(right) < 1e-9 else np.array([up, -right]) * np.sign(right)
    return max(box.list_outer_corners(axis), key=lambda corner: float(box.project_points(corner) @ normal)), normal


def _label_edge(box: _Box, corner: Array, axis: int, ticks: list[float], title: str, normal: Array) -> Iterator[Plot]:
    """`normal` points away from the cube, and its length is the font size in pixels."""

    def build_annotation(text: str, value: float, offset: float) -> Plot:
        [(x, y)], (x_shift, y_shift) = box.project_edge(corner, axis, [value]).tolist(), (offset * normal).tolist()
        style = {"font": {"color": MUTED}, "showarrow": False, "xanchor": "center", "yanchor": "middle"}
        return {"text": text, "x": x, "y": y, "xshift": x_shift, "yshift": y_shift, **style}

    for tick in ticks:
        yield build_annotation(format_number(tick, 6), tick, _TICK_OFFSET)
    clockwise_degrees = -math.degrees(math.atan2(normal[0], -normal[1])) if normal[1] else -90
    yield build_annotation(title, float(box.ranges[axis].mean()), _TITLE_OFFSET) | {"textangle": clockwise_degrees}


def _stack_coordinates(item: Plot) -> Array:
    return np.array([item[axis] for axis in "xyz"], dtype=float).T


def _project_coordinates(item: Plot, box: _Box) -> Plot:
    """Return a copy of a trace or an annotation, with new `x` and `y` and without `z`."""
    x, y = box.project_points(_stack_coordinates(item)).T.tolist()
    return {key: value for key, value in item.items() if key != "z"} | {"x": x, "y": y}


def _project_trace(trace: Plot, box: _Box) -> Plot:
    # WebGL draws markers larger, and lines thinner, than SVG does.
    part, key, factor = ("marker", "size", 1.5) if "marker" in trace else ("line", "width", 0.5)
    return _project_coordinates(trace, box) | {"type": "scatter", part: trace[part] | {key: factor * trace[part][key]}}


def _build_backdrop(polylines: list[Array], colour: Colour) -> Plot:
    """Its negative `zorder` also lets labels cover it."""
    gap = np.full((1, 2), np.nan)
    x, y = np.vstack([gap, *(part for polyline in polylines for part in (polyline, gap))]).T.tolist()
    line = {"color": colour, "width": 1}
    return {"type": "scatter", "mode": "lines", "x": x, "y": y, "line": line, "showlegend": False, "zorder": -1}
