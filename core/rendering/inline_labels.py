"""Placement of a label that lies along its own line. Points are pixels x + iy."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from .context import Box

type Segment = tuple[complex, complex]
type Interval = tuple[float, float]

_CLEARANCE = 3
"""In pixels along the line, between the label and an obstacle or the edge."""
_AXIS_COST, _SEGMENT_COST = 1, 3
_PARALLEL_SINE = 1e-6


class InlinePlacement(NamedTuple):
    centre: complex
    direction: complex
    """The unit vector along the text. It never points left, so that the text is upright."""
    half_size: complex
    """Half the width + i × half the height."""
    cost: float

    def list_boxes(self) -> list[Box]:
        """Return axis-aligned squares that approximate the rotated rectangle."""
        half_width, half_height = self.half_size.real, self.half_size.imag
        radius = half_height / (abs(self.direction.real) + abs(self.direction.imag))
        count = math.ceil(half_width / half_height)
        points = [self.centre + self.direction * half_width * ((2 * i + 1) / count - 1) for i in range(count)]
        return [(z.real - radius, z.real + radius, z.imag - radius, z.imag + radius) for z in points]


def find_inline_placement(
    line: Segment,
    half_size: complex,
    area: Box,
    occupied_boxes: Iterable[Box],
    axis_boxes: Iterable[Box],
    segments: Iterable[Segment],
) -> InlinePlacement | None:
    """Return the placement on `line` that crosses the fewest axes and segments, nearest to `line[0]` in a tie.

    Returns None if every placement leaves `area` or overlaps one of `occupied_boxes`.
    """
    origin, direction = line[0], (line[1] - line[0]) / abs(line[1] - line[0])
    half_length, half_height = half_size.real + _CLEARANCE, half_size.imag
    left, right, bottom, top = area
    dx, dy = half_height * abs(direction.imag), half_height * abs(direction.real)
    enter, leave = _clip_line(origin, direction, (left + dx, right - dx, top + dy, bottom - dy))
    if (first := enter + half_length) > (last := leave - half_length):
        return None
    cos, sin = direction.real, direction.imag
    offset = origin.real * sin - origin.imag * cos
    # Each obstacle adds its cost over an interval of distances from `origin`.
    intervals = [
        (*_clip_line(origin, direction, (x0 - dx, x1 + dx, y0 - dy, y1 + dy)), cost)
        for boxes, cost in ((occupied_boxes, math.inf), (axis_boxes, _AXIS_COST))
        for x0, x1, y0, y1 in boxes
        # A quick rejection of boxes to one side of the line.
        if abs((x0 + x1) * sin - (y0 + y1) * cos - 2 * offset) < (x1 - x0) + (y1 - y0) + 2 * half_height
    ] + [
        (*_clip_segment((a - origin) / direction, (b - origin) / direction, half_height), _SEGMENT_COST)
        for a, b in segments
    ]
    intervals = [(low - half_length, high + half_length, cost) for low, high, cost in intervals if low <= high]
    candidates = [first, *(high for _low, high, _cost in intervals if first < high < last)]
    total, distance = min((sum([cost for low, high, cost in intervals if low < t < high]), t) for t in candidates)
    if total == math.inf:
        return None
    upright = direction if (direction.real, -direction.imag) > (0, 0) else -direction
    return InlinePlacement(origin + direction * distance, upright, half_size, total)


def _clip_line(origin: complex, direction: complex, box: Box) -> Interval:
    """Return the range of t for which origin + t × direction is in `box`. An empty range has low > high."""
    x_low, x_high = _solve_range(origin.real, direction.real, box[0], box[1])
    y_low, y_high = _solve_range(origin.imag, direction.imag, box[2], box[3])
    return x_low if x_low > y_low else y_low, x_high if x_high < y_high else y_high


def _clip_segment(start: complex, end: complex, half_height: float) -> Interval:
    """Return the range of x over which a segment has |y| ≤ `half_height`.

    It is empty for a segment parallel to the x-axis, such as the label's own line, since no position avoids that.
    """
    step = end - start
    if abs(step.imag) <= _PARALLEL_SINE * abs(step):
        return math.inf, -math.inf
    low, high = _solve_range(start.imag, step.imag, -half_height, half_height)
    if low > 1 or high < 0:
        return math.inf, -math.inf
    a, b = start.real + max(low, 0) * step.real, start.real + min(high, 1) * step.real
    return (a, b) if a < b else (b, a)


def _solve_range(position: float, step: float, low: float, high: float) -> Interval:
    """Return the range of t for which low ≤ position + t × step ≤ high."""
    if not step:
        return (-math.inf, math.inf) if low <= position <= high else (math.inf, -math.inf)
    a, b = (low - position) / step, (high - position) / step
    return (a, b) if step > 0 else (b, a)
