"""Least squares on the columns of a table, in floats, whatever their units and offsets."""

from dataclasses import dataclass

import numpy as np

from ..numbers import ROUNDING_NOISE
from .floats import Array

# Spreadsheets keep 15 digits, so a column computed from others is only that near to their span.
_RANK_TOLERANCE = 1e-13


@dataclass(frozen=True, eq=False)
class Fit:
    coefficients: Array
    """The minimum-norm least-squares solution. The intercept, if any, comes first."""
    residuals: Array
    rank: int
    display_coefficients: Array
    """For display: `coefficients`, with 0 for each term that is rounding noise relative to y."""

    @property
    def residual_norm(self) -> float:
        return float(np.linalg.norm(self.residuals))


def compute_r_squared(fit: Fit, y: Array, intercept: bool = True) -> float | None:
    """Return R², about the mean of y or, with no `intercept`, about 0. None if that sum of squares is 0."""
    total = np.linalg.norm(_centre_values(y)[0] if intercept else y)
    return float(1 - (fit.residual_norm / total) ** 2) if total else None


def zero_negligible_terms(coefficients: Array, column_maxima: Array, y: Array) -> Array:
    """Zero each term that is rounding noise relative to y. `column_maxima` holds each column's largest magnitude."""
    return np.where(np.abs(coefficients) * column_maxima < ROUNDING_NOISE * np.abs(y).max(), 0, coefficients)


def fit_columns(columns: Array, y: Array, intercept: bool = True) -> Fit:
    """Fit `y`, shape (n,), to `columns`, shape (n, p), which may be linearly dependent."""
    design = np.column_stack([np.ones(len(y)), columns]) if intercept else columns
    norms = np.linalg.norm(design, axis=0)
    scales = np.where(norms, norms, 1)
    # R has the same dependencies as the design, in a few rows. Unit columns make units irrelevant.
    R = np.asarray(np.linalg.qr(design / scales, mode="r"))
    independent: list[int] = []
    null_vectors = []
    # By descending norm, so that the solution on the `independent` columns is already near the minimum norm.
    for index in np.argsort(-norms, kind="stable").tolist():
        if _is_dependent(R[:, [*independent, index]]):
            null_vectors.append(_find_null_vector(R, independent, index) / scales)
        else:
            independent.append(index)
    independent.sort()
    x = np.zeros(len(norms))
    x[independent], residuals = _fit_independent(design[:, independent], y, intercept and independent[0] == 0)
    if null_vectors:
        null_basis = np.linalg.qr(np.transpose(null_vectors))[0]
        x -= null_basis @ (null_basis.T @ x)
    return Fit(x, residuals, len(independent), zero_negligible_terms(x, np.abs(design).max(axis=0), y))


def _is_dependent(columns: Array) -> bool:
    return bool(np.linalg.matrix_rank(columns, tol=_RANK_TOLERANCE) < columns.shape[1])


def _find_null_vector(R: Array, independent: list[int], index: int) -> Array:
    """Return a null vector of R supported on column `index` and the `independent` columns.

    Entries outside the minimal support are exactly 0, since in the original units their rounding
    errors could exceed the other entries.
    """
    support = [*independent, index]
    for candidate in independent:
        if _is_dependent(R[:, remaining := [column for column in support if column != candidate]]):
            support = remaining
    weights = np.zeros(R.shape[1])
    weights[support] = np.linalg.svd(R[:, support])[2][-1]
    return weights


def _fit_independent(design: Array, y: Array, intercept: bool) -> tuple[Array, Array]:
    """Return coefficients and residuals. Centring avoids cancellation from a large offset, such as a year."""
    means = np.zeros(design.shape[1])
    if intercept:
        means[1:] = design[:, 1:].mean(axis=0)
    target, y_mean = _centre_values(y) if intercept else (y, 0.0)
    Q, R = np.linalg.qr(design - means)

    def solve_weights(values: Array) -> Array:
        weights = np.linalg.solve(R, Q.T @ values)
        weights[:1] -= means @ weights
        return weights

    x = solve_weights(target)
    x[:1] += y_mean
    # Refinement recovers the digits of an intercept that is small relative to the means. It would
    # lose digits instead if the terms of the fit were large and cancelled.
    if (np.abs(design) @ np.abs(x)).max() <= 2 * np.abs(y).max():
        x += solve_weights(y - design @ x)
    return x, target - Q @ (Q.T @ target)


def _centre_values(y: Array) -> tuple[Array, float]:
    # Computed relative to y[0], a constant centres to exactly 0.
    mean = y[0] + (y - y[0]).mean()
    return y - mean, float(mean)
