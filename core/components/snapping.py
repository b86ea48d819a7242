"""Exact snapping of a dragged vector to a line, so that a drag can produce linear dependence."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction

import numpy as np

from ..framework.events import Drag
from ..maths import exact
from ..maths.exact import Vector
from ..maths.matrix import Matrix
from ..maths.real import Real
from ..numbers import serialise_number


def snap_to_lines(event: Drag, lines: Iterable[Vector]) -> Sequence[str]:
    """Return the dragged vector's cells: an exact multiple of one of `lines`, if within the snap radius."""
    grid_point = [Fraction(serialise_number(coordinate)) for coordinate in event.point]
    directions = [line for line in lines if any(line)]
    if all(exact.compute_rank([line, grid_point]) == 2 for line in directions):
        for line in directions:
            direction = np.array(line, dtype=float)
            coefficient = float(direction @ event.free_point / (direction @ direction))
            multiple = Fraction(f"{coefficient:.3g}")
            if math.dist(coefficient * direction, event.free_point) <= event.snap_radius:
                return [serialise_exact(entry) for entry in exact.scale_vector(line, multiple)]
    return [serialise_number(coordinate) for coordinate in event.point]


def serialise_exact(value: Real) -> str:
    """Serialise as a decimal if that is exact, and otherwise as a fraction."""
    return serialise_number(value) if value == Fraction(serialise_number(value)) else Matrix.from_rows([[value]]).text
