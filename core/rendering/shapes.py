"""Geometry for marks: the unit circle, bars and point symbols."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ..maths.floats import Array
from ..runtime.cache import cached
from .paths import build_path_data

type Shape = Literal["circle", "square", "triangle", "diamond"]
SHAPES: Sequence[Shape] = ("circle", "square", "triangle", "diamond")
_ANGLES = np.linspace(0, 2 * np.pi, 96, endpoint=False)
CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
"""Points of the unit circle: `Path(centre + CIRCLE @ A.T, closed=True)` is an ellipse."""
_CORNERS = {
    "square": 0.9 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]),
    "triangle": np.array([(0, -1.3), (1.2, 0.85), (-1.2, 0.85)]),
    "diamond": 1.25 * np.array([(0, -1), (1, 0), (0, 1), (-1, 0)]),
}


def build_bars(positions: ArrayLike, heights: ArrayLike, half_width: float) -> Array:
    """Return the corners (n, 4, 2) of bars based on the x-axis, for a Path."""
    x = np.add.outer(positions, half_width * np.array([-1, -1, 1, 1]))
    return np.stack([x, np.asarray(heights)[..., None] * [0, 1, 1, 0]], axis=-1)


@cached
def build_centred_symbol(shape: Shape, radius: float) -> str:
    return build_symbol_path(np.zeros((1, 2)), shape, radius)


def build_symbol_path(centres: np.ndarray, shape: Shape, radius: float) -> str:
    """Return SVG path data for a symbol at each of `centres` (n, 2), in pixels."""
    centres = centres[(np.abs(centres) < 1e5).all(axis=1)]
    if shape != "circle":
        return build_path_data(centres[:, None] + radius * _CORNERS[shape], closed=True)
    r, diameter = f"{radius:g}", f"{2 * radius:g}"
    circle = f"M%.1f %.1fm-{r} 0a{r} {r} 0 1 0 {diameter} 0a{r} {r} 0 1 0 -{diameter} 0"
    return circle * len(centres) % tuple(centres.ravel().tolist())
