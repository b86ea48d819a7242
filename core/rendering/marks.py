"""Marks for a Plane or a Chart. Positions are in data units, and widths in pixels."""

import math
from dataclasses import KW_ONLY, dataclass
from itertools import cycle, pairwise

import numpy as np
from numpy.typing import ArrayLike

from ..numbers import format_vector
from .labels import LabelRequest
from .markup import Markup, join_markup, render_tag
from .palette import BACKGROUND, FOREGROUND, Colour
from .paths import build_path_data, build_polyline_data
from .shapes import Shape, build_centred_symbol, build_symbol_path
from .viewport import Viewport

_MIN_OBSTACLE_WIDTH = 1.5
"""Labels may cross a thinner Path."""
_MAX_OBSTACLE_SEGMENTS = 16
_DENSE_GRID_PIXELS = 20
_CORNER_CLEARANCE = 64


@dataclass(frozen=True)
class Path:
    """One polyline (n, 2) or several (count, n, 2). A NaN leaves a gap."""

    points: ArrayLike
    colour: Colour = FOREGROUND
    _: KW_ONLY
    width: float = 2
    closed: bool = False
    fill: float = 0
    dashed: bool = False
    opacity: float = 1

    def render_svg(self, viewport: Viewport) -> Markup:
        if not (points := np.asarray(self.points, dtype=float)).size:
            return Markup()
        pixels = viewport.to_pixels(points)
        if pixels.ndim == 2 and self.width >= _MIN_OBSTACLE_WIDTH:
            samples = pixels[:: math.ceil(len(pixels) / _MAX_OBSTACLE_SEGMENTS)].tolist()
            samples.append(pixels[0 if self.closed else -1].tolist())
            viewport.labels.segments += pairwise([complex(x, y) for x, y in samples])
        path = build_path_data(pixels, self.closed)
        return viewport.render_path(
            path, self.colour, self.width, fill=self.fill, dashed=self.dashed, opacity=self.opacity
        )


@dataclass(frozen=True)
class Line:
    """An infinite line, labelled where it exits the viewport."""

    direction: ArrayLike
    colour: Colour = FOREGROUND
    label: str = ""
    _: KW_ONLY
    through: ArrayLike = (0, 0)
    inline_label: bool = False
    """Whether the label lies along the line, which identifies it among lines of the same colour."""
    width: float = 2
    dashed: bool = False
    opacity: float = 1

    def render_svg(self, viewport: Viewport) -> Markup:
        [start] = viewport.to_complex_pixels(self.through)
        direction = complex(*(np.asarray(self.direction, dtype=float) * viewport.scale).tolist())
        left, right, bottom, top = viewport.area
        t_enter, t_exit = -math.inf, math.inf
        for position, step, low, high in (
            (start.real, direction.real, left, right),
            (start.imag, direction.imag, top, bottom),
        ):
            if step:
                t_low, t_high = sorted([(low - position) / step, (high - position) / step])
                t_enter, t_exit = max(t_enter, t_low), min(t_exit, t_high)
            elif not low <= position <= high:
                return Markup()
        if not -math.inf < t_enter < t_exit < math.inf:
            return Markup()
        first, last = start + t_enter * direction, start + t_exit * direction
        viewport.labels.segments.append((first, last))
        if self.label:
            # A corner has no room on either side of the line, so there the label moves inwards.
            corner_distance = math.hypot(
                min(last.real - left, right - last.real), min(last.imag - top, bottom - last.imag)
            )
            inset = max(0, _CORNER_CLEARANCE * viewport.context.ui_scale - corner_distance)
            anchor = last + (first - last) * min(0.06 + inset / max(abs(first - last), 1), 0.5)
            angle = math.atan2(direction.imag, direction.real) + math.pi / 2
            line_start = first if self.inline_label and anchor != first else None
            request = LabelRequest(self.label, anchor.real, anchor.imag, self.colour, angle, line_start=line_start)
            viewport.labels.requests.append(request)
        return viewport.render_path(
            build_polyline_data([first, last], 2), self.colour, self.width, dashed=self.dashed, opacity=self.opacity
        )


@dataclass(frozen=True)
class Arrow:
    """`tip` has shape (2,), or (n, 2) for several unlabelled arrows."""

    tip: ArrayLike
    colour: Colour = FOREGROUND
    label: str = ""
    _: KW_ONLY
    tail: ArrayLike = (0, 0)
    width: float = 3
    dashed: bool = False
    opacity: float = 1

    def render_svg(self, viewport: Viewport) -> Markup:
        tips, tails = viewport.to_complex_pixels(self.tip), viewport.to_complex_pixels(self.tail)
        head_length = (5 + 3 * self.width) * viewport.context.ui_scale
        stems: list[complex] = []
        heads: list[complex] = []
        for tip, tail in zip(tips, cycle(tails)):
            # The head scales down with a short arrow, so that it never extends past the tail.
            axis = (tip - tail) * min(head_length / max(abs(tip - tail), 1e-9), 0.5)
            stems += tail, tip - 0.9 * axis
            heads += tip, tip - axis * (1 + 0.4j), tip - axis * (1 - 0.4j)
        stem, head = build_polyline_data(stems, 2), build_polyline_data(heads, 3)
        if len(tips) == 1:
            viewport.labels.segments.append((tails[0], tips[0]))
        if self.label and viewport.contains_pixel(x := tips[0].real, y := tips[0].imag):
            shaft = tips[0] - tails[0]
            label_angle = math.atan2(shaft.imag, shaft.real)
            viewport.labels.requests.append(LabelRequest(self.label, x, y, self.colour, label_angle))
        stem_path = viewport.render_path(stem, self.colour, self.width, dashed=self.dashed, opacity=self.opacity)
        return join_markup([stem_path, viewport.render_path(head, self.colour, 0, fill=self.opacity)])


@dataclass(frozen=True)
class Dots:
    points: ArrayLike
    colour: Colour = FOREGROUND
    _: KW_ONLY
    radius: float = 4
    shape: Shape = "circle"
    hollow: bool = False
    avoid_labels: bool = False
    """Whether labels avoid these points. Suitable for at most a few dozen."""
    opacity: float = 1

    def render_svg(self, viewport: Viewport) -> Markup:
        centres = viewport.to_pixels(np.reshape(self.points, (-1, 2)))
        path = build_symbol_path(centres, self.shape, self.radius * viewport.context.ui_scale)
        for x, y in centres.tolist() if self.avoid_labels else ():
            viewport.labels.reserve_space(x, y, self.radius * viewport.context.ui_scale)
        if self.hollow:
            return viewport.render_path(path, self.colour, 1.5, opacity=self.opacity)
        return viewport.render_path(path, self.colour, 0, fill=self.opacity)


@dataclass(frozen=True)
class Label:
    """Text beside a point. An `optional` label is omitted if it would collide or clip."""

    position: ArrayLike
    text: str
    colour: Colour = FOREGROUND
    _: KW_ONLY
    size: float = 14
    optional: bool = False
    angle: float = 45
    """The preferred direction, in degrees anticlockwise from the positive x-axis."""
    pinned: bool = False
    """Whether `angle` is mandatory, because another direction would make the label ambiguous."""

    def render_svg(self, viewport: Viewport) -> Markup:
        [pixel] = viewport.to_complex_pixels(self.position)
        if viewport.contains_pixel(x := pixel.real, y := pixel.imag):
            angle = -math.radians(self.angle)
            request = LabelRequest(self.text, x, y, self.colour, angle, self.size, self.optional, self.pinned)
            viewport.labels.requests.append(request)
        return Markup()


@dataclass(frozen=True)
class Handle:
    """A point that is moved by mouse, touch or arrow keys. It sends `Drag`."""

    name: str
    position: ArrayLike
    colour: Colour
    description: str
    _: KW_ONLY
    shape: Shape = "circle"
    solid: bool = False
    """A small filled point, for data; otherwise a ring, for the tip of an arrow."""
    removable: bool = False
    """Whether Delete or a double click sends `Remove`."""
    index: int | None = None
    """Distinguishes handles with the same name, and is sent with their events."""

    def render_svg(self, viewport: Viewport) -> Markup:
        position, ui_scale = np.asarray(self.position, dtype=float).tolist(), viewport.context.ui_scale
        left, right, bottom, top = viewport.area
        [pixel] = viewport.to_complex_pixels(position)
        # Clamp to the viewport, so that an off-screen handle can still be dragged.
        x, y = max(left, min(right, pixel.real)), max(top, min(bottom, pixel.imag))
        radius, css_colour = (6 if self.solid else 10) * ui_scale, viewport.context.resolve_colour(self.colour)
        viewport.labels.reserve_space(x, y, radius * 0.8)
        stroke_colour = viewport.context.resolve_colour(BACKGROUND) if self.solid else css_colour
        symbol = Markup(
            f'<circle class="el-target" r="{17 * ui_scale:g}" fill="{css_colour}" fill-opacity="0"></circle>'
            f'<path d="{build_centred_symbol(self.shape, radius)}" fill="{css_colour}"'
            f' fill-opacity="{1 if self.solid else 0.18}" stroke="{stroke_colour}" stroke-width="1.5"></path>'
        )
        identifier = self.name if self.index is None else f"{self.name}{self.index + 1}"
        return render_tag(
            "g",
            symbol,
            transform=f"translate({x:.1f} {y:.1f})",
            tabindex=0,
            role="application",
            aria_label=f"{self.description} {format_vector(position)}",
            data_key=identifier,
            data_handle=identifier,
            data_name=self.name,
            data_index=self.index,
            data_position=f"{position[0]!r} {position[1]!r}",
            data_removable=self.removable,
        )


@dataclass(frozen=True)
class Grid:
    """The unit grid, transformed by the 2×2 `matrix`."""

    matrix: ArrayLike
    colour: Colour
    opacity: float = 0.4

    def render_svg(self, viewport: Viewport) -> Markup:
        columns, radius = np.asarray(self.matrix, dtype=float).T, viewport.radius
        paths = []
        for line_direction, other_column in (columns, columns[::-1]):
            if not (length := math.hypot(*line_direction)):
                continue
            unit = line_direction / length
            normal = np.array([-unit[1], unit[0]])
            spacing = abs(other_column @ normal)
            count = int(radius / max(spacing, radius / 60)) if spacing else 0
            offsets = np.outer(np.arange(-count, count + 1) * spacing, normal)
            ends = offsets[:, None] + np.outer([-radius, radius], unit)
            # Dense lines fade, so that they do not hatch the whole picture.
            fade = min(1, max(0.4, spacing * viewport.scale[0] / _DENSE_GRID_PIXELS)) if spacing else 1
            paths.append(Path(ends, self.colour, width=1, opacity=fade * self.opacity).render_svg(viewport))
        return join_markup(paths)
