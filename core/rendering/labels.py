"""Label placement that avoids collisions and clipping."""

import cmath
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple
from unicodedata import combining, east_asian_width

from .context import Box, RenderContext
from .inline_labels import InlinePlacement, find_inline_placement
from .markup import Markup, join_markup
from .palette import BACKGROUND, Colour

_ROTATIONS = [cmath.rect(1, math.radians(degrees)) for degrees in (0, 45, -45, 90, -90, 135, -135, 180)]
_GAPS = (12.0, 24.0, 44.0, 68.0)
# Costs are relative to 1 for each line segment that crosses a label.
_AXIS_OVERLAP_COST = 2
_AMBIGUITY_COST = 2.5
"""For a label that is nearer to another marker than to its anchor."""
_MARGIN = 2
"""The minimum distance between two labels, in pixels."""
_COINCIDENT_DISTANCE = 7
"""A marker within this many pixels of an anchor does not make its label ambiguous."""
_INLINE_SCALES = (1, 0.8)
"""An inline label shrinks if that avoids an obstacle."""
_EM_WIDTHS = dict.fromkeys("MWmw", 0.8) | dict.fromkeys("ABCDGHKNOQRU", 0.64) | dict.fromkeys(" ₀₁₂₃₄₅₆₇₈₉", 0.38)


class LabelRequest(NamedTuple):
    text: str
    x: float
    y: float
    colour: Colour
    angle: float = -math.pi / 4
    """The preferred direction from (x, y), in radians clockwise from the positive x-axis."""
    size: float = 15
    optional: bool = False
    pinned: bool = False
    centred: bool = False
    """Whether it is drawn on (x, y), as on a contour, or else omitted."""
    line_start: complex | None = None
    """If set, it is drawn along the segment from this pixel to (x, y), at the free position nearest to (x, y)."""


@dataclass
class LabelLayout:
    """A label avoids `occupied_boxes` at any distance, and `axis_boxes` and segments if it can stay near its anchor."""

    context: RenderContext
    area: Box
    requests: list[LabelRequest] = field(default_factory=list)
    occupied_boxes: list[Box] = field(default_factory=list)
    axis_boxes: tuple[Box, ...] = ()
    """The strips that contain an axis and its tick labels."""
    segments: list[tuple[complex, complex]] = field(default_factory=list)
    """The end points of drawn line segments, as pixels x + iy."""
    marker_centres: dict[Box, complex] = field(default_factory=dict)
    """For those of `occupied_boxes` that are markers."""

    def reserve_space(self, x: float, y: float, radius: float) -> None:
        self.occupied_boxes.append(box := (x - radius, x + radius, y - radius, y + radius))
        self.marker_centres[box] = complex(x, y)

    def render_svg(self) -> Markup:
        return join_markup([self._place_label(request) for request in self.requests])

    def _place_label(self, request: LabelRequest) -> Markup:
        size = request.size * self.context.ui_scale
        half_width, half_height = estimate_text_width(request.text, size) / 2, size * 0.6
        left, right, bottom, top = self.area
        if request.optional and 2 * half_width > right - left:
            return Markup()
        if request.line_start is not None:
            return self._place_inline_label(request, request.line_start)
        if request.centred:
            box = (request.x - half_width, request.x + half_width, request.y - half_height, request.y + half_height)
            is_inside = left < box[0] and box[1] < right and top < box[2] and box[3] < bottom
            is_clear = is_inside and not _has_overlap(box, [*self.occupied_boxes, *self.axis_boxes])
            return self._render_label(request, box, size) if is_clear else Markup()
        best_box, best_cost = None, math.inf
        for gap_index, gap in enumerate(_GAPS[: 1 if request.optional else None]):
            if best_box and (gap_index > 1 or request.pinned):
                break
            nearby_boxes = self._list_nearby_boxes(request, gap, half_width, half_height)
            for box in self._generate_candidates(request, gap, half_width, half_height):
                if _has_overlap(box, nearby_boxes) or (cost := self._compute_cost(box)) >= best_cost:
                    continue
                if nearby_boxes and self._is_ambiguous(box, complex(request.x, request.y), nearby_boxes):
                    cost += _AMBIGUITY_COST
                if not cost:
                    return self._render_label(request, box, size)
                if cost < best_cost:
                    best_box, best_cost = box, cost
        if not best_box and request.optional:
            return Markup()
        box = best_box or next(self._generate_candidates(request, _GAPS[0], half_width, half_height))
        return self._render_label(request, box, size)

    def _place_inline_label(self, request: LabelRequest, start: complex) -> Markup:
        end, best = complex(request.x, request.y), None
        for scale in _INLINE_SCALES:
            size = scale * request.size * self.context.ui_scale
            half_size = complex(estimate_text_width(request.text, size), size) / 2
            placement = find_inline_placement(
                (end, start), half_size, self.area, self.occupied_boxes, self.axis_boxes, self.segments
            )
            if placement and (best is None or placement.cost < best.cost):
                best = placement
            if best and not best.cost:
                break
        return (
            self._render_inline_label(request, best) if best else self._place_label(request._replace(line_start=None))
        )

    def _render_inline_label(self, request: LabelRequest, placement: InlinePlacement) -> Markup:
        self.occupied_boxes += placement.list_boxes()
        centre, direction = placement.centre, placement.direction
        half_width, size = placement.half_size.real, 2 * placement.half_size.imag
        transform = f"translate({centre.real:.1f} {centre.imag:.1f}) rotate({math.degrees(cmath.phase(direction)):.1f})"
        # A stroke in the background colour interrupts the line under the text.
        gap = f'd="M{-half_width:.1f} 0H{half_width:.1f}" stroke="{self.context.resolve_colour(BACKGROUND)}"'
        text = self._render_text(request, 0, 0, size)
        return Markup(f'<g transform="{transform}"><path {gap} stroke-width="{size:g}"></path>{text}</g>')

    def _list_nearby_boxes(self, request: LabelRequest, gap: float, half_width: float, half_height: float) -> list[Box]:
        """Return the occupied boxes that can affect a candidate at `gap`."""
        left, right, bottom, top = self.area
        x, y, gap = request.x, request.y, gap * self.context.ui_scale
        if not (left <= x <= right and top <= y <= bottom):
            return self.occupied_boxes
        dx, dy = 2 * (gap + half_width), 2 * (gap + half_height)
        x0, x1, y0, y1 = x - dx, x + dx, y - dy, y + dy
        return [(a, b, c, d) for a, b, c, d in self.occupied_boxes if x0 < b and a < x1 and y0 < d and c < y1]

    def _is_ambiguous(self, box: Box, anchor: complex, nearby_boxes: Iterable[Box]) -> bool:
        """Return whether another marker is nearer to `box` than `anchor` is."""
        distance, min_separation = _measure_distance(box, anchor), _COINCIDENT_DISTANCE * self.context.ui_scale
        x0, x1, y0, y1 = box[0] - distance, box[1] + distance, box[2] - distance, box[3] + distance
        for a, b, c, d in nearby_boxes:
            if x0 < b and a < x1 and y0 < d and c < y1:
                centre = self.marker_centres.get((a, b, c, d), anchor)
                if abs(centre - anchor) > min_separation and _measure_distance(box, centre) < distance:
                    return True
        return False

    def _generate_candidates(
        self, request: LabelRequest, gap: float, half_width: float, half_height: float
    ) -> Iterator[Box]:
        """Yield boxes at `gap` from the anchor and within `area`, starting in the preferred direction."""
        left, right, bottom, top = self.area
        gap, preferred = gap * self.context.ui_scale, cmath.rect(1, request.angle)
        min_x, max_x = left + half_width + 3, right - half_width - 3
        min_y, max_y = top + half_height + 2, bottom - half_height - 2
        for rotation in _ROTATIONS[: 1 if request.pinned else None]:
            cos, sin = (direction := preferred * rotation).real, direction.imag
            # Conditional expressions clamp several times faster than `min` and `max`.
            x = request.x + cos * gap + half_width * (1 if cos > 2 / 3 else -1 if cos < -2 / 3 else 1.5 * cos)
            y = request.y + sin * gap + half_height * (1 if sin > 2 / 3 else -1 if sin < -2 / 3 else 1.5 * sin)
            x = min_x if x < min_x else max_x if x > max_x else x
            y = min_y if y < min_y else max_y if y > max_y else y
            yield x - half_width, x + half_width, y - half_height, y + half_height

    def _compute_cost(self, box: Box) -> float:
        x0, x1, y0, y1 = box
        cost = 0
        for a, b, c, d in self.axis_boxes:
            cost += _AXIS_OVERLAP_COST * (x0 < b and a < x1 and y0 < d and c < y1)
        for start, end in self.segments:
            ax, bx = start.real, end.real
            if (ax < x0 and bx < x0) or (ax > x1 and bx > x1):
                continue
            ay, by = start.imag, end.imag
            if (ay < y0 and by < y0) or (ay > y1 and by > y1):
                continue
            # The last separating axis is the segment's normal.
            dx, dy = bx - ax, by - ay
            offset = dx * (y0 + y1 - 2 * ay) - dy * (x0 + x1 - 2 * ax)
            cost += abs(offset) < abs(dx) * (y1 - y0) + abs(dy) * (x1 - x0)
        return cost

    def _render_label(self, request: LabelRequest, box: Box, size: float) -> Markup:
        x0, x1, y0, y1 = box
        self.occupied_boxes.append((x0 - _MARGIN, x1 + _MARGIN, y0 - _MARGIN, y1 + _MARGIN))
        return self._render_text(request, (x0 + x1) / 2, (y0 + y1) / 2, size)

    def _render_text(self, request: LabelRequest, x: float, centre_y: float, size: float) -> Markup:
        fill, stroke = self.context.resolve_colour(request.colour), self.context.resolve_colour(BACKGROUND)
        return Markup(
            f'<text x="{x:.1f}" y="{centre_y + 0.35 * size:.1f}" {_format_text(request.text, size, fill, stroke)}'
        )


@lru_cache(1024)
def _format_text(text: str, size: float, fill: str, stroke: str) -> str:
    """Return the part of a text element after its position, which is the same in each frame of a drag."""
    return (
        f'fill="{fill}" font-size="{size:g}" font-weight="600" stroke="{stroke}"'
        f' stroke-width="3.5" paint-order="stroke">{join_markup([text])}</text>'
    )


def _has_overlap(box: Box, others: Iterable[Box]) -> bool:
    x0, x1, y0, y1 = box
    for a, b, c, d in others:  # noqa: SIM110 (`any` with a generator is twice as slow)
        if x0 < b and a < x1 and y0 < d and c < y1:
            return True
    return False


def _measure_distance(box: Box, point: complex) -> float:
    (x0, x1, y0, y1), x, y = box, point.real, point.imag
    return math.hypot(x0 - x if x < x0 else x - x1 if x > x1 else 0, y0 - y if y < y0 else y - y1 if y > y1 else 0)


@lru_cache(1024)
def estimate_text_width(text: str, size: float) -> float:
    """Return a slight overestimate in pixels at font `size`, since only the browser has the font metrics."""
    em_width = sum(1 if east_asian_width(c) in "WF" else _EM_WIDTHS.get(c, 0.54) for c in text if not combining(c))
    return em_width * size + 2
