"""Lagrange's method of completing the square in a quadratic form."""

from dataclasses import dataclass
from itertools import combinations

from . import exact
from .exact import Rows, Vector
from .real import Real


@dataclass(frozen=True)
class Square:
    """The term coefficient · (weights · x)². The first non-zero weight is 1."""

    coefficient: Real
    weights: Vector


@dataclass(frozen=True)
class Completion:
    """One step, which eliminates one variable or, if no square term is left, two."""

    variable_indices: tuple[int, ...]
    squares: tuple[Square, ...]
    remainder: Rows
    """The symmetric matrix of the terms that are left."""


def complete_squares(symmetric: Rows) -> list[Completion]:
    """Write xᵀSx as a sum of rank(S) squares of independent linear forms, taking the variables in order."""
    steps, rows, indices = [], symmetric, range(len(symmetric))
    candidates = [*((i,) for i in indices), *combinations(indices, 2)]
    while pivot := next((pivot for pivot in candidates if rows[pivot[0]][pivot[-1]]), None):
        first, last = rows[pivot[0]], rows[pivot[-1]]
        entry = first[pivot[-1]]
        if len(pivot) == 1:
            squares = [_create_square(1 / entry, first)]
        else:  # 2uv = ((u + v)² − (u − v)²)/2
            squares = [
                _create_square(sign / (2 * entry), exact.subtract_vectors(first, exact.scale_vector(last, -sign)))
                for sign in (1, -1)
            ]
        for square in squares:
            rows = tuple(
                exact.subtract_vectors(row, exact.scale_vector(square.weights, square.coefficient * weight))
                for row, weight in zip(rows, square.weights, strict=True)
            )
        candidates.remove(pivot)
        steps.append(Completion(pivot, tuple(squares), rows))
    return steps


def _create_square(coefficient: Real, weights: Vector) -> Square:
    leading = next(weight for weight in weights if weight)
    return Square(coefficient * leading * leading, exact.scale_vector(weights, 1 / leading))
