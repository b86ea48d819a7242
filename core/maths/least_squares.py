"""Solves Ax = b for a system of any shape and rank, in exact arithmetic."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ..errors import InputError
from ..text import _
from . import exact
from .exact import MatrixLike, Rows, Vector
from .real import Operand, Real, to_real


@dataclass(frozen=True)
class Solution:
    x: Vector
    """A⁺b: the least-squares solution of minimum norm."""
    projection: Vector
    """Ax, the point of the column space nearest to b."""
    residual: Vector
    """b − Ax."""
    rank: int

    @property
    def is_consistent(self) -> bool:
        return not any(self.residual)

    @property
    def nullity(self) -> int:
        """The dimension of the null space of A."""
        return len(self.x) - self.rank

    @property
    def solution_count(self) -> Literal["one", "none", "many"]:
        """The number of exact solutions of Ax = b."""
        return "none" if not self.is_consistent else "many" if self.nullity else "one"


def solve(matrix: MatrixLike, target: Sequence[Operand]) -> Solution:
    """Solve Ax = b by least squares, for `matrix` A, shape (m, n), and `target` b, of length m.

    Uses A = CR, where C holds the pivot columns and R is the reduced echelon form: A⁺ = R⁺C⁺.
    """
    rows, b = exact.to_rows(matrix), tuple(map(to_real, target))
    reduced, columns = exact.reduce_rows(rows), exact.transpose(rows)
    basis = tuple(columns[pivot] for pivot in reduced.pivots)
    if not basis:
        x = exact.scale_vector(rows[0], 0)
    elif len(basis) == len(rows):
        x = solve_least_norm(rows, b)
    else:
        x = solve_least_norm(reduced.rows, _solve_square(_compute_gram(basis), exact.apply_matrix(basis, b)))
    projection = exact.apply_matrix(rows, x)
    return Solution(x, projection, exact.subtract_vectors(b, projection), len(basis))


def solve_least_norm(rows: Rows, values: Vector) -> Vector:
    """Return the minimum-norm x with `rows` · x = `values`. The rows must be linearly independent."""
    if len(rows) == len(rows[0]):
        return _solve_square(rows, values)
    return exact.apply_matrix(exact.transpose(rows), _solve_square(_compute_gram(rows), values))


def _compute_gram(vectors: Rows) -> Rows:
    return exact.multiply_matrices(vectors, exact.transpose(vectors))


def _solve_square(square: Rows, values: Vector) -> Vector:
    reduced = exact.reduce_rows([(*row, value) for row, value in zip(square, values, strict=True)])
    # Only a system that has exhausted the 300 digits of a rounded Real can lose a pivot here.
    if reduced.pivots != tuple(range(len(square))):
        raise InputError(_("These numbers are too far apart in size to solve for: rescale them."))
    return tuple(row[-1] for row in reduced.rows)


def compute_residual_norm(matrix: MatrixLike, x: Sequence[Operand], target: Sequence[Operand]) -> Real:
    """Return ‖b − Ax‖, where b is `target`."""
    return exact.compute_norm(exact.subtract_vectors(target, exact.apply_matrix(matrix, x)))
