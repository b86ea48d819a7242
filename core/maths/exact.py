"""Linear algebra over Reals, so that zero tests are exact at any scale.

Each function takes a Matrix, a 2-D array, or rows of Reals, Fractions or ints. The cost of elimination is bounded,
because the bit length of a Real is.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from .matrix import Matrix
from .real import Operand, Real, to_real

type Vector = tuple[Real, ...]
type Rows = tuple[Vector, ...]
type MatrixLike = Matrix | Sequence[Sequence[Operand]] | np.ndarray


@dataclass(frozen=True)
class Echelon:
    """The reduced row echelon form, without its zero rows."""

    rows: Rows
    pivots: tuple[int, ...]
    """The column of each row's leading 1. These columns of the matrix span its column space."""
    pivot_product: Real
    """Negated at each swap of rows, so it is the determinant when every column has a pivot."""


@dataclass(frozen=True)
class Signature:
    """The number of eigenvalues of each sign, for a symmetric matrix."""

    positive: int
    negative: int
    zero: int


def to_rows(matrix: MatrixLike) -> Rows:
    if isinstance(matrix, Matrix):
        return matrix.reals
    return tuple(tuple(map(to_real, row)) for row in matrix)


def build_identity(size: int) -> Rows:
    return tuple(tuple(Real(int(i == j)) for j in range(size)) for i in range(size))


def build_diagonal(entries: Sequence[Operand]) -> Rows:
    return tuple(scale_vector(row, entry) for row, entry in zip(build_identity(len(entries)), entries, strict=True))


def transpose(matrix: MatrixLike) -> Rows:
    return tuple(zip(*to_rows(matrix), strict=True))


def dot(left: Iterable[Operand], right: Iterable[Operand]) -> Real:
    return sum((to_real(x) * y for x, y in zip(left, right, strict=True)), Real(0))


def scale_vector(vector: Iterable[Operand], factor: Operand) -> Vector:
    return tuple(to_real(entry) * factor for entry in vector)


def subtract_vectors(left: Iterable[Operand], right: Iterable[Operand]) -> Vector:
    return tuple(to_real(x) - y for x, y in zip(left, right, strict=True))


def compute_norm(vector: Sequence[Operand]) -> Real:
    return dot(vector, vector).sqrt()


def normalise_vector(vector: Sequence[Operand]) -> Vector:
    return scale_vector(vector, 1 / compute_norm(vector))


def apply_matrix(matrix: MatrixLike, vector: Sequence[Operand]) -> Vector:
    return tuple(dot(row, vector) for row in to_rows(matrix))


def multiply_matrices(left: MatrixLike, right: MatrixLike) -> Rows:
    columns = transpose(right)
    return tuple(apply_matrix(columns, row) for row in to_rows(left))


def shift_diagonal(matrix: MatrixLike, shift: Operand) -> Rows:
    """Add a multiple of the identity to a square matrix."""
    return tuple((*row[:i], row[i] + shift, *row[i + 1 :]) for i, row in enumerate(to_rows(matrix)))


def is_symmetric(matrix: MatrixLike) -> bool:
    return to_rows(matrix) == transpose(matrix)


def symmetrise(matrix: MatrixLike) -> Rows:
    pairs = zip(to_rows(matrix), transpose(matrix), strict=True)
    return tuple(tuple((x + y) / 2 for x, y in zip(*pair, strict=True)) for pair in pairs)


def reduce_rows(matrix: MatrixLike) -> Echelon:
    rows = list(to_rows(matrix))
    pivots: list[int] = []
    pivot_product = Real(1)
    for column in range(len(rows[0])):
        pivot_row = len(pivots)
        # The largest pivot loses the fewest digits of irrational entries.
        best_row = max(range(pivot_row, len(rows)), key=lambda i: abs(rows[i][column].value), default=None)
        if best_row is None or not (pivot := rows[best_row][column]):
            continue
        pivot_product *= pivot if best_row == pivot_row else -pivot
        rows[pivot_row], rows[best_row] = rows[best_row], rows[pivot_row]
        normalised_row = scale_vector(rows[pivot_row], 1 / pivot)
        rows = [_subtract_multiple(row, row[column], normalised_row) for row in rows]
        rows[pivot_row] = normalised_row
        pivots.append(column)
    return Echelon(tuple(rows[: len(pivots)]), tuple(pivots), pivot_product)


def compute_rank(matrix: MatrixLike) -> int:
    return len(reduce_rows(matrix).pivots)


def compute_determinant(matrix: MatrixLike) -> Real:
    reduced = reduce_rows(matrix)
    return reduced.pivot_product if len(reduced.pivots) == len(to_rows(matrix)) else Real(0)


def compute_leading_minors(matrix: MatrixLike) -> Vector:
    rows = to_rows(matrix)
    return tuple(compute_determinant([row[:n] for row in rows[:n]]) for n in range(1, len(rows) + 1))


def find_null_space(matrix: MatrixLike) -> tuple[Vector, ...]:
    """Return the standard null space basis, in which one free variable is 1 and the others are 0."""
    reduced = reduce_rows(matrix)
    rows_by_pivot = dict(zip(reduced.pivots, reduced.rows, strict=True))
    return tuple(
        tuple(-rows_by_pivot[i][free] if i in rows_by_pivot else entry for i, entry in enumerate(axis))
        for free, axis in enumerate(build_identity(len(to_rows(matrix)[0])))
        if free not in rows_by_pivot
    )


def invert_matrix(matrix: MatrixLike) -> Rows | None:
    """Return the inverse of a square matrix, or None if it is singular."""
    rows = to_rows(matrix)
    size = len(rows)
    reduced = reduce_rows([row + axis for row, axis in zip(rows, build_identity(size), strict=True)])
    return tuple(row[size:] for row in reduced.rows) if reduced.pivots[-1] < size else None


def compute_signature(matrix: MatrixLike) -> Signature:
    """Return the signature of the symmetric part, by completing squares (Sylvester's law of inertia)."""
    rows = symmetrise(matrix)
    size = len(rows)
    signs: list[int] = []
    while len(signs) < size and (direction := _find_anisotropic_vector(rows)):
        image = apply_matrix(rows, direction)
        form_value = dot(direction, image)
        rows = tuple(_subtract_multiple(row, x / form_value, image) for row, x in zip(rows, image, strict=True))
        signs.append(form_value.sign)
    return Signature(signs.count(1), signs.count(-1), size - len(signs))


def _find_anisotropic_vector(rows: Rows) -> Sequence[int] | None:
    """Return an x with xᵀAx ≠ 0: a basis vector, or the sum of two if the diagonal is zero. None if A = 0."""
    indices = range(len(rows))
    largest = max(indices, key=lambda i: abs(rows[i][i].value))
    pairs = [(largest, largest), *((i, j) for i in indices for j in range(i))]
    return next(([int(k in (i, j)) for k in indices] for i, j in pairs if rows[i][j]), None)


def _subtract_multiple(row: Vector, factor: Real, other: Vector) -> Vector:
    if not factor:
        return row
    return tuple(x - factor * y if y else x for x, y in zip(row, other, strict=True))
