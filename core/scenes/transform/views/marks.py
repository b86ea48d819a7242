"""The marks that the tabs share."""

import math

import numpy as np

from ....components.columns import is_near_unit_scale
from ....maths.eigen import Eigensystem
from ....maths.floats import Array
from ....maths.motion import compute_invariant_ellipse
from ....numbers import format_number, format_subscript
from ....paths import ASSETS
from ....rendering.bounds import compute_symmetric_bounds
from ....rendering.context import Box, Point
from ....rendering.marks import Arrow, Grid, Handle, Line, Path
from ....rendering.palette import EIGEN, FOREGROUND, MUTED, PROBE, SKY
from ....rendering.shapes import CIRCLE
from ....rendering.transformed_image import TransformedImage
from ....rendering.viewport import Mark
from ....text import _
from ..model import UNIT_SQUARE

_PHOTO_PATH = ASSETS / "samples" / "images" / "camera.webp"
_MIN_EXTENT = 2


def compute_view_bounds(*matrices: Array, radius: float = 0) -> Box:
    """Return bounds that contain the images, under each of `matrices`, of the unit square and a circle of `radius`."""
    extents = [
        [max(abs(a), abs(b), abs(a + b), radius * math.hypot(a, b)) for a, b in matrix.tolist()] for matrix in matrices
    ]
    if not is_near_unit_scale(np.array(matrices)):
        return compute_symmetric_bounds(extents)
    x, y = (compute_symmetric_bounds(axis, 1.05, _MIN_EXTENT)[1] for axis in zip(*extents, strict=True))
    return -x, x, -y, y


def build_probe_handle(position: Point) -> Handle:
    return Handle("x", position, PROBE, _("The vector x"), shape="diamond")


def draw_transformed_plane(matrix: Array, picture_visible: bool, grid: Grid | None = None) -> list[Mark]:
    return [grid or Grid(matrix, SKY), *draw_unit_circle(matrix), *draw_unit_square(matrix, picture_visible)]


def draw_unit_circle(matrix: Array) -> list[Mark]:
    """Draw the unit circle dashed, and its image."""
    return [
        Path(CIRCLE, MUTED, width=1, closed=True, dashed=True, opacity=0.6),
        Path(CIRCLE @ matrix.T, SKY, closed=True),
    ]


def draw_unit_square(matrix: Array, picture_visible: bool) -> list[Mark]:
    """Draw the unit square dashed, and its image."""
    return [
        Path(UNIT_SQUARE, MUTED, width=1, closed=True, dashed=True, opacity=0.6),
        TransformedImage(_PHOTO_PATH, matrix)
        if picture_visible
        else Path(UNIT_SQUARE @ matrix.T, SKY, width=1.5, closed=True, fill=0.22),
    ]


def draw_eigenlines(eigensystem: Eigensystem, highlighted_index: int | None = None) -> list[Mark]:
    if eigensystem.kind == "scalar":
        return [Line(direction, EIGEN[0], width=1, opacity=0.5) for direction in CIRCLE[:48:4]]
    widths = [4 if i == highlighted_index else 1.5 for i in (0, 1)]
    return [
        Line(vector, EIGEN[i], _label_eigenline(eigensystem, i), width=widths[i], dashed=not value)
        for i, (vector, value) in enumerate(zip(eigensystem.vectors, eigensystem.values, strict=False))
    ]


def draw_eigenvectors(eigensystem: Eigensystem, matrix: Array, length: float = 1) -> list[Mark]:
    """Draw the images of eigenvectors of this `length` or, for complex eigenvalues, of the invariant ellipse."""
    if eigensystem.kind == "complex":
        ellipse = length * CIRCLE @ compute_invariant_ellipse(eigensystem).T
        return [
            Path(ellipse, FOREGROUND, width=1.5, closed=True, dashed=True),
            Path(ellipse @ matrix.T, FOREGROUND, width=2.5, closed=True),
        ]
    if eigensystem.kind == "scalar":
        return []
    return [Arrow(tip, EIGEN[i], width=5) for i, tip in enumerate(length * eigensystem.vectors @ matrix.T)]


def _label_eigenline(eigensystem: Eigensystem, index: int) -> str:
    value = eigensystem.values[index]
    name = f"λ{format_subscript(index + 1)} = {format_number(value)}"
    if eigensystem.determinant:
        return name
    if value:
        return _("image, {eigenvalue}").format(eigenvalue=name)
    template = _("kernel, {eigenvalue}") if eigensystem.trace else _("kernel and image, {eigenvalue}")
    return template.format(eigenvalue=name)
