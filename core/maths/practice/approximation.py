"""Comparison of a possibly rounded answer with the set of exact answers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, SupportsFloat

import numpy as np

from .. import exact
from ..exact import MatrixLike
from ..floats import Array
from ..real import Operand

type Comparison = Literal["correct", "close", "incorrect"]

MAX_RELATIVE_ERROR = 0.02
"""The largest rounding error accepted, relative to the answer's norm."""
_CLOSE_RELATIVE_ERROR = 0.01
_FLOAT_TOLERANCE = 1e-11


@dataclass(frozen=True, eq=False)
class Approximation:
    values: Array
    tolerance: Array
    """The largest rounding error of each value, shape (n,): 0.005 for 0.33, and 0 for 1/3."""

    @classmethod
    def from_exact(cls, values: Iterable[SupportsFloat]) -> Approximation:
        array = np.array([float(value) for value in values])
        return cls(array, np.zeros_like(array))

    @property
    def norm(self) -> float:
        return float(np.linalg.norm(self.values))

    def transform(self, matrix: Array) -> Approximation:
        return Approximation(matrix @ self.values, np.abs(matrix) @ self.tolerance)


def compare_values(answer: Approximation, expected: Sequence[SupportsFloat], min_scale: float = 1) -> Comparison:
    """Errors are relative to the norm of `answer`, or to `min_scale` if that is larger."""
    return _compare_to_system(answer, np.eye(len(expected)), Approximation.from_exact(expected).values, min_scale)


def compare_to_solutions(answer: Approximation, matrix: MatrixLike, target: Sequence[Operand]) -> Comparison:
    """Compare `answer`, shape (n,), with the solution set of Mx = target, which must not be empty."""
    rows = [(*row, entry) for row, entry in zip(exact.to_rows(matrix), target, strict=True)]
    reduced = np.array(exact.reduce_rows(rows).rows, dtype=float).reshape(-1, len(rows[0]))
    return _compare_to_system(answer, reduced[:, :-1], reduced[:, -1], min_scale=float(any(target)))


def compare_to_eigenspace(answer: Approximation, matrix: MatrixLike, value: Operand) -> Comparison:
    return compare_to_solutions(answer, exact.shift_diagonal(matrix, -value), [0] * len(answer.values))


def is_perpendicular(first: Approximation, second: Approximation) -> bool:
    rounding_bound = np.abs(first.values) @ second.tolerance + np.abs(second.values) @ first.tolerance
    norm_product = first.norm * second.norm
    limit = np.minimum(rounding_bound + _FLOAT_TOLERANCE * norm_product, 2 * MAX_RELATIVE_ERROR * norm_product)
    return bool(abs(first.values @ second.values) <= limit)


def is_parallel(first: Approximation, second: Approximation) -> bool:
    """Whether two vectors of any dimension are collinear, within their tolerances."""
    products = np.outer(first.values, second.values)
    rounding_bound = np.outer(np.abs(first.values), second.tolerance)
    rounding_bound += np.outer(first.tolerance, np.abs(second.values))
    norm_product = first.norm * second.norm
    limit = np.minimum(
        rounding_bound + rounding_bound.T + _FLOAT_TOLERANCE * norm_product, 2 * MAX_RELATIVE_ERROR * norm_product
    )
    return bool((np.abs(products - products.T) <= limit).all())


def _compare_to_system(answer: Approximation, equations: Array, target: Array, min_scale: float) -> Comparison:
    scale, residuals = max(answer.norm, min_scale), equations @ answer.values - target
    relative_error = np.linalg.norm(np.linalg.pinv(equations) @ residuals) / scale
    # 0.125 may be written 0.12 or 0.13, but no vector along (1, 1) is written (1.00, 1.01).
    tie_margin = _FLOAT_TOLERANCE * scale if min_scale else -1e-3 * answer.tolerance
    rounding_bound = np.abs(equations) @ (answer.tolerance + tie_margin + _FLOAT_TOLERANCE * scale)
    within_rounding = bool((np.abs(residuals) <= rounding_bound).all())
    if within_rounding and relative_error <= MAX_RELATIVE_ERROR:
        return "correct"
    is_close = relative_error <= (3 * MAX_RELATIVE_ERROR if within_rounding else _CLOSE_RELATIVE_ERROR)
    return "close" if is_close and answer.tolerance.any() else "incorrect"
