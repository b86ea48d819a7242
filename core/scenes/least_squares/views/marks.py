"""Colours, marks and label formats that several tabs share."""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial import Polynomial

from ....numbers import format_subscript
from ....rendering.marks import Path
from ....rendering.markup import Markup
from ....rendering.palette import AMBER, GREEN, MUTED, PROBE, PURPLE, Colour
from ....rendering.viewport import Viewport

TARGET_COLOUR, SOLUTION_COLOUR = PROBE, PURPLE


def get_column_colour(index: int) -> Colour:
    """Unlike BASIS, this omits vermilion, which is the residual in this lesson."""
    return (GREEN, AMBER)[index] if index < 2 else MUTED


def list_subscripted_names(letter: str, count: int) -> list[str]:
    return [letter + format_subscript(number) for number in range(1, count + 1)]


@dataclass(frozen=True)
class PolynomialGraph:
    """The graph of a polynomial across the whole viewport."""

    curve: Polynomial

    def render_svg(self, view: Viewport) -> Markup:
        left, right, bottom, top = view.bounds
        x, y_range = np.linspace(left, right, 400 if self.curve.degree() > 1 else 2), top - bottom
        with np.errstate(all="ignore"):
            y = self.curve(x)
        if self.curve.degree() > 1:
            y = np.clip(y, bottom - 9 * y_range, top + 9 * y_range)
        return Path(np.column_stack([x, y]), SOLUTION_COLOUR, width=3).render_svg(view)
