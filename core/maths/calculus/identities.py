"""Five identities of matrix calculus, and the finite differences that test them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .. import exact
from ..floats import Array
from ..matrix import Matrix

MAX_DIGITS = 15


@dataclass(frozen=True, eq=False)
class Identity:
    function: Callable[[Array], Array | float]
    point: Array
    order: int
    """1 for a gradient, 2 for a Hessian."""
    analytic: Array
    """The derivative at `point`, according to the identity."""
    scale: float
    """The magnitude of the terms that sum to `analytic`, which may itself be 0."""

    def estimate_derivative(self, relative_step: float) -> Array:
        """Use central differences, with a step of `relative_step` times the largest entry of `point`."""
        step = relative_step * (float(np.abs(self.point).max()) or 1)
        function = self.function
        for _ in range(self.order):
            function = _create_central_difference(function, step)
        return np.asarray(function(self.point))

    def compute_relative_error(self, relative_step: float, candidate: Array | None = None) -> float:
        """Return max |estimate − `candidate`| / `scale`. `candidate` defaults to `analytic`."""
        difference = self.estimate_derivative(relative_step) - (self.analytic if candidate is None else candidate)
        return float(np.abs(difference).max()) / (self.scale or 1)


def build_identities(matrix: Matrix, x: Array, w: Array, b: Array) -> dict[str, Identity]:
    """Return the identities that apply to `matrix` (m, n), with `x` and `w` (n,) and `b` (m,)."""
    A = matrix.array
    abs_A, abs_x = np.abs(A), np.abs(x)
    by_name = {"dot": Identity(lambda x: w @ x, x, 1, w, np.abs(w).max())}
    if is_square := A.shape[0] == A.shape[1]:
        abs_sum = abs_A + abs_A.T
        by_name["form"] = Identity(lambda x: x @ A @ x, x, 1, (A + A.T) @ x, (abs_sum @ abs_x).max())
        by_name["hessian"] = Identity(lambda x: x @ A @ x, x, 2, A + A.T, abs_sum.max())
    scale = 2 * (abs_A.T @ (abs_A @ abs_x + np.abs(b))).max()
    by_name["residual"] = Identity(lambda x: (A @ x - b) @ (A @ x - b), x, 1, 2 * A.T @ (A @ x - b), scale)
    if is_square:
        analytic = compute_cofactors(matrix)
        scale = np.abs(analytic).max() or abs_A.max() ** (len(A) - 1)
        by_name["determinant"] = Identity(np.linalg.det, A, 1, analytic, scale)
    return by_name


def compute_cofactors(matrix: Matrix) -> Array:
    """Return the cofactors (n, n): det(A) A⁻ᵀ if A is invertible, but defined for a singular A too."""
    rows = matrix.reals

    def compute_cofactor(i: int, j: int) -> float:
        minor = [row[:j] + row[j + 1 :] for row in rows[:i] + rows[i + 1 :]]
        return float((-1) ** (i + j) * exact.compute_determinant(minor)) if minor else 1.0

    return np.array([[compute_cofactor(i, j) for j in range(len(rows))] for i in range(len(rows))])


def count_matching_digits(relative_error: float) -> int:
    return int(np.clip(-np.log10(max(relative_error, 1e-300)), 0, MAX_DIGITS))


def _create_central_difference(function: Callable[[Array], Array | float], step: float) -> Callable[[Array], Array]:
    def estimate_gradient(point: Array) -> Array:
        perturbations = step * np.eye(point.size).reshape(-1, *point.shape)
        differences = np.array([function(point + delta) - function(point - delta) for delta in perturbations])
        return differences.reshape(point.shape + differences.shape[1:]) / (2 * step)

    return estimate_gradient
