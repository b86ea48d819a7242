"""The small square that marks a right angle."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .markup import Markup
from .palette import MUTED
from .paths import build_path_data
from .viewport import Viewport

_SIDE_PIXELS = 11


@dataclass(frozen=True)
class RightAngle:
    """A marker at `corner` between two directions. It is omitted if either is zero."""

    corner: ArrayLike
    first: ArrayLike
    second: ArrayLike

    def render_svg(self, viewport: Viewport) -> Markup:
        directions = np.array([self.first, self.second], dtype=float) * viewport.scale
        lengths = np.hypot(*directions.T)[:, None]
        if not lengths.all():
            return Markup()
        first_side, second_side = directions / lengths * _SIDE_PIXELS * viewport.context.ui_scale
        corners = viewport.to_pixels(self.corner) + np.array([first_side, first_side + second_side, second_side])
        return viewport.render_path(build_path_data(corners), MUTED, 1.2)
