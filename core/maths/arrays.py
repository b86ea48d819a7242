"""Exact matrix arithmetic. A result is None if the shapes are incompatible."""

import operator
from collections.abc import Callable

import numpy as np

from . import exact
from .exact import Rows
from .real import Real


def get_shape(rows: Rows) -> tuple[int, int]:
    return len(rows), len(rows[0])


def multiply_matrices(left: Rows, right: Rows) -> Rows | None:
    return exact.multiply_matrices(left, right) if len(left[0]) == len(right) else None


def multiply_entrywise(left: Rows, right: Rows) -> Rows | None:
    return _apply_entrywise(operator.mul, left, right) if get_shape(left) == get_shape(right) else None


def add_broadcast(left: Rows, right: Rows) -> Rows | None:
    """As in NumPy, a single row or column is repeated to match the other matrix."""
    try:
        return _apply_entrywise(operator.add, left, right)
    except ValueError:
        return None


def compute_trace(rows: Rows) -> Real | None:
    diagonal = (row[i] for i, row in enumerate(rows))
    return sum(diagonal, Real(0)) if len(rows) == len(rows[0]) else None


def compute_frobenius_norm(rows: Rows) -> Real:
    return exact.compute_norm([entry for row in rows for entry in row])


def _apply_entrywise(operation: Callable[[np.ndarray, np.ndarray], np.ndarray], left: Rows, right: Rows) -> Rows:
    return exact.to_rows(operation(np.array(left), np.array(right)).tolist())
