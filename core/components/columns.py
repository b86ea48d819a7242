"""The columns of a 2×2 matrix, as arrows that can be dragged."""

import numpy as np

from ..framework.events import Drag
from ..maths.floats import Array
from ..maths.matrix import Matrix
from ..numbers import serialise_number
from ..rendering.marks import Arrow, Handle
from ..rendering.palette import BASIS
from ..rendering.viewport import Mark
from ..text import _


def is_near_unit_scale(matrix: Array) -> bool:
    """Return whether the unit square and its image are both visible at one scale."""
    return not matrix.any() or 0.1 <= float(np.abs(matrix).max()) <= 30


def draw_columns(matrix: Array, name: str = "", *, ghost: bool = False) -> list[Mark]:
    """Return arrows for the images of the basis vectors, labelled Ae₁ and Ae₂ if `name` is "A"."""
    labels, width = (name and f"{name}e₁", name and f"{name}e₂"), 1.5 if ghost else 3
    return [Arrow(matrix[:, j], BASIS[j], labels[j], width=width, dashed=ghost) for j in (0, 1)]


def build_column_handles(matrix: Matrix, name: str) -> list[Mark]:
    description = _("Column {number} of {name}")
    return [
        Handle(name, tip, BASIS[j], description.format(number=j + 1, name=name), index=j)
        for j, tip in enumerate(matrix.array.T)
    ]


def replace_column(matrix: Matrix, event: Drag) -> str:
    """Return the text of the 2×2 `matrix`, with the dragged column at its new position."""
    column = event.get_index(2)
    cells = [list(row) for row in matrix.cells]
    cells[0][column], cells[1][column] = map(serialise_number, event.point)
    return ";".join(map(" ".join, cells))
