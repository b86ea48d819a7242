"""The content of Download numbers."""

from ...maths.eigen import Eigensystem, eigen
from ...runtime import Context
from .model import compute_complex_eigenvector
from .state import State


def export_results(state: State, _context: Context) -> dict[str, object]:
    eigensystem = eigen(state.A)
    return {
        "A": state.A.array,
        "kind": eigensystem.kind,
        "eigenvalues": [[value.real, value.imag] for value in eigensystem.eigenvalues],
        "eigenvectors": eigensystem.vectors,
        "complex_eigenvectors": _list_complex_eigenvectors(eigensystem),
        "determinant": float(eigensystem.determinant),
        "trace": float(eigensystem.trace),
        "rank": eigensystem.rank,
    }


def _list_complex_eigenvectors(eigensystem: Eigensystem) -> list[list[list[float]]]:
    if eigensystem.kind != "complex":
        return []
    real, imaginary = map(float, compute_complex_eigenvector(eigensystem))
    return [[[real, sign * imaginary], [1, 0]] for sign in (1, -1)]
