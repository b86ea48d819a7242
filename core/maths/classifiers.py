"""Four binary classifiers. `first` and `second` hold the points of each class, of shape (n, 2) with n ≥ 2.

Each fit gives the log-odds g of the first class as a Conic. A point where g is 0 is assigned to the first.
"""

from dataclasses import dataclass

import numpy as np

from .conic import Conic
from .floats import RELATIVE_TOLERANCE, Array

RIDGE = 1e-6
"""L2 penalty on the standardised logistic weights, which otherwise diverge on separable classes."""
REGULARISED_VARIANCE = 1e-3
"""Replaces a variance of 0, as a fraction of the variance of all points."""
_MIN_VARIANCE = 1e-10
_MAX_NEWTON_STEPS = 60


@dataclass(frozen=True, eq=False)
class Classifier:
    log_odds: Conic
    covariances: tuple[Array, ...] = ()
    """One 2×2 matrix per class; empty for logistic regression."""
    regularised: bool = False
    """Whether a covariance was singular, so that REGULARISED_VARIANCE was used."""

    def find_misclassified(self, first: Array, second: Array) -> Array:
        """Return the misclassified points, of shape (count, 2)."""
        threshold = -1e-12
        return np.concatenate(
            [first[self.log_odds.evaluate(first) < threshold], second[self.log_odds.evaluate(second) >= threshold]]
        )


def fit_lda(first: Array, second: Array) -> Classifier:
    pooled = (_compute_scatter(first) + _compute_scatter(second)) / (len(first) + len(second) - 2)
    return _fit_gaussians(first, second, [pooled, pooled])


def fit_qda(first: Array, second: Array) -> Classifier:
    return _fit_gaussians(first, second, [_compute_scatter(X) / (len(X) - 1) for X in (first, second)])


def fit_naive_bayes(first: Array, second: Array) -> Classifier:
    variances = [np.diag(_compute_scatter(X).diagonal()) / (len(X) - 1) for X in (first, second)]
    return _fit_gaussians(first, second, variances)


def fit_logistic(first: Array, second: Array) -> Classifier:
    """Minimise the logistic loss by Newton's method, halving any step that would increase it."""
    origin, std = _compute_mean_and_std(first, second)
    X = np.concatenate([first, second])
    signs = np.repeat([1, -1], [len(first), len(second)])
    rows = np.column_stack([(X - origin) / std, np.ones(len(X))]) * signs[:, None]
    penalty = np.diag([RIDGE, RIDGE, 0])

    def compute_loss(weights: Array) -> float:
        return float(np.logaddexp(0, -rows @ weights).sum() + weights @ penalty @ weights / 2)

    weights = np.zeros(3)
    loss = compute_loss(weights)
    for _ in range(_MAX_NEWTON_STEPS):
        error_probabilities = np.exp(-np.logaddexp(0, rows @ weights))
        negative_gradient = error_probabilities @ rows - penalty @ weights
        hessian = rows.T * (error_probabilities * (1 - error_probabilities) + 1e-18) @ rows + penalty
        step = np.linalg.solve(hessian, negative_gradient)
        if negative_gradient @ step < 1e-13 * loss:
            break
        while (new_loss := compute_loss(weights + step)) > loss:
            step = step / 2
        weights, loss = weights + step, new_loss
    weights[np.abs(weights) < RELATIVE_TOLERANCE] = 0
    return Classifier(Conic.from_taylor_expansion(origin, np.zeros((2, 2)), 0, weights[:2] / std, weights[2]))


def is_linearly_separable(first: Array, second: Array) -> bool:
    """Whether all difference vectors from `second` to `first` lie in one open half-plane."""
    differences = (first[:, None] - second).reshape(-1, 2)
    angles = np.sort(np.arctan2(differences[:, 1], differences[:, 0]))
    max_gap = np.diff(angles, append=angles[0] + 2 * np.pi).max()
    return bool(differences.any(axis=1).all() and max_gap > np.pi + RELATIVE_TOLERANCE)


def _compute_scatter(points: Array) -> Array:
    shifted = points - points[0]  # so that equal coordinates give a variance of exactly 0
    centred = shifted - shifted.mean(axis=0)
    return centred.T @ centred


def _compute_mean_and_std(first: Array, second: Array) -> tuple[Array, Array]:
    """The mean and the standard deviation of all the points."""
    X = np.concatenate([first, second])
    std = np.sqrt(_compute_scatter(X).diagonal() / len(X))
    return X.mean(axis=0), np.where(std > 0, std, std.max() or 1)


def _fit_gaussians(first: Array, second: Array, covariances: list[Array]) -> Classifier:
    origin, std = _compute_mean_and_std(first, second)
    scales = np.outer(std, std)
    variances, axes = np.linalg.eigh(np.array(covariances) / scales)
    is_singular = variances < _MIN_VARIANCE
    variances[is_singular] = REGULARISED_VARIANCE
    regularised = axes * variances[:, None] @ axes.mT
    P, Q = axes / variances[:, None] @ axes.mT / scales
    means = np.array([first.mean(axis=0), second.mean(axis=0)]) - origin
    p, q = np.where(np.abs(means) > 1e-12 * std, means, 0)
    log_determinants = np.log(variances).sum(axis=1)
    constant = (q @ Q @ q - p @ P @ p + log_determinants[1] - log_determinants[0]) / 2
    constant += np.log(len(first) / len(second))
    # A has the rank of the covariances' difference, measured here independently of scale.
    differences = np.linalg.eigvals(np.linalg.solve(regularised[0] + regularised[1], regularised[0] - regularised[1]))
    rank = int((np.abs(differences) > RELATIVE_TOLERANCE).sum())
    log_odds = Conic.from_taylor_expansion(origin, (Q - P) / 2, rank, P @ p - Q @ q, constant)
    return Classifier(log_odds, tuple(regularised * scales), bool(is_singular.any()))
