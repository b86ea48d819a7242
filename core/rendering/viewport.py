"""The transform from data coordinates to pixels, and the style of a path."""

import math
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from ..maths.floats import Array
from .context import Box, RenderContext
from .labels import LabelLayout
from .markup import Markup
from .palette import Colour

_MAX_COORDINATE = 1e200


class Mark(Protocol):
    def render_svg(self, viewport: Viewport, /) -> Markup: ...


@dataclass
class Viewport:
    context: RenderContext
    bounds: Box
    """The visible left, right, bottom and top; base-10 exponents on a logarithmic axis."""
    area: Box
    """The same four edges, in pixels."""
    log: tuple[bool, bool] = (False, False)
    labels: LabelLayout = field(init=False)

    def __post_init__(self) -> None:
        self.labels = LabelLayout(self.context, self.area)
        (left, right, bottom, top), (x0, x1, y0, y1) = self.bounds, self.area
        self._x_scale, self._y_scale = (x1 - x0) / (right - left), (y1 - y0) / (top - bottom)
        self.scale = np.array([self._x_scale, self._y_scale])
        self._corner, self._corner_pixel = np.array([left, bottom]), np.array([x0, y0])

    @property
    def radius(self) -> float:
        """A distance from the origin beyond which nothing is visible."""
        return 1.5 * max(map(abs, self.bounds))

    def to_pixels(self, points: ArrayLike) -> Array:
        """Transform points of shape (..., 2) from data units to pixels."""
        coordinates = np.asarray(points, dtype=float)
        if any(self.log):
            coordinates = np.where(self.log, np.log10(np.maximum(coordinates, 1e-300)), coordinates)
        coordinates = np.minimum(np.maximum(coordinates, -_MAX_COORDINATE), _MAX_COORDINATE)
        return (coordinates - self._corner) * self.scale + self._corner_pixel

    def to_complex_pixels(self, points: ArrayLike) -> list[complex]:
        """Return `to_pixels` of one point (2,) or several (n, 2), as x + iy. One point avoids NumPy's overhead."""
        coordinates = np.asarray(points, dtype=float)
        if coordinates.ndim == 1 and not any(self.log):
            x, y = coordinates.tolist()
            if math.hypot(x, y) < _MAX_COORDINATE:
                (left, _right, bottom, _top), (x0, _x1, y0, _y1) = self.bounds, self.area
                return [complex((x - left) * self._x_scale + x0, (y - bottom) * self._y_scale + y0)]
        return [complex(x, y) for x, y in self.to_pixels(coordinates).reshape(-1, 2).tolist()]

    def contains_pixel(self, x: float, y: float) -> bool:
        """Return whether the pixel is inside `area`, with a tolerance of 1 pixel."""
        left, right, bottom, top = self.area
        return left - 1 <= x <= right + 1 and top - 1 <= y <= bottom + 1

    def render_path(
        self,
        path_data: str,
        colour: Colour,
        width: float = 2,
        *,
        fill: float = 0,
        dashed: bool = False,
        opacity: float = 1,
    ) -> Markup:
        """Render SVG path data, which is in pixels. `fill` is the fill opacity."""
        style = _format_style(self.context.resolve_colour(colour), width * self.context.ui_scale, fill, dashed, opacity)
        # Nothing here is users' text, so an f-string is safe, and is five times faster than render_template.
        return Markup(f'<path d="{path_data}" {style}></path>')


@lru_cache(256)
def _format_style(css_colour: str, width: float, fill: float, dashed: bool, opacity: float) -> str:
    style = f'stroke="{css_colour}" stroke-width="{width:g}"'
    style += f' fill="{css_colour}" fill-opacity="{fill:g}"' if fill else ' fill="none"'
    if dashed:
        style += f' stroke-dasharray="{2 * width + 2:g} {2 * width + 3:g}"'
    return f'{style} stroke-opacity="{opacity:.2f}"' if opacity < 1 else style
