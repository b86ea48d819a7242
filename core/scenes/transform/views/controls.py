"""The controls and read-outs that the tabs share."""

from collections.abc import Mapping

from ....maths.eigen import Eigensystem
from ....maths.exact import Rows
from ....maths.matrix import Matrix
from ....numbers import format_number
from ....rendering.context import Component
from ....rendering.controls import MatrixField, Toggle
from ....rendering.layout import Readout, Row
from ....rendering.palette import BASIS, EIGEN
from ....rendering.table import build_matrix_table
from ....text import _
from ..content import format_complex
from ..model import compute_complex_eigenvector, list_display_eigenvectors
from ..state import State


def build_matrix_field(name: str, matrix: Matrix) -> MatrixField:
    return MatrixField(name, name, matrix, colours=BASIS[:2])


def build_matrix_tables(matrices: Mapping[str, Rows]) -> Row:
    return Row([build_matrix_table(name, rows) for name, rows in matrices.items()])


def build_picture_toggle(state: State) -> Toggle:
    return Toggle("picture", _("Warp a picture"), state.picture_visible)


def build_eigenvalue_readouts(eigensystem: Eigensystem) -> list[Component]:
    """Return a row for each eigenvalue, with the coordinates of its eigenvector."""
    if eigensystem.kind == "complex":
        p, q = compute_complex_eigenvector(eigensystem)
        values = [format_complex(eigensystem.values[0], sign * eigensystem.imaginary) for sign in (1, -1)]
        vectors = [f"({format_complex(p, sign * q)}, 1)" for sign in (1, -1)]
    else:
        values = [format_number(value) for value in eigensystem.values]
        vectors = [f"({format_number(x)}, {format_number(y)})" for x, y in list_display_eigenvectors(eigensystem)]
    if eigensystem.kind in ("scalar", "defective"):
        vector = _("any v ≠ 0") if eigensystem.kind == "scalar" else f"v₁ = {vectors[0]}"
        return [Readout(f"λ₁ = λ₂ = {values[0]}", vector, EIGEN[0])]
    return [Readout(f"λ{n} = {values[i]}", f"v{n} = {vectors[i]}", EIGEN[i]) for i, n in enumerate("₁₂")]
