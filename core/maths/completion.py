"""Low-rank matrix completion: three methods that predict missing ratings."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from .floats import RELATIVE_TOLERANCE, compute_leading_signs
from .ratings import Ratings

METHODS = ("missing", "mean", "zero")
MAX_RANK = 10
_MAX_ITERATIONS, _MIN_ITERATIONS, _MAX_RATING_UPDATES = 200, 12, 10**5
_CONVERGENCE_TOLERANCE = 1e-4


@dataclass(frozen=True, eq=False)
class FactorModel:
    """rating ≈ person offset + item offset + PQᵀ, where P = U√Σ and Q = V√Σ.

    P is (people, rank) and Q is (items, rank). Singular values descend, so the first k columns are the rank-k model.
    """

    ratings: Ratings
    person_offsets: np.ndarray
    item_offsets: np.ndarray
    P: np.ndarray
    Q: np.ndarray
    singular_values: np.ndarray

    def predict(self, people: np.ndarray, items: np.ndarray, k: int) -> np.ndarray:
        """Rank-`k` predictions for index arrays that broadcast together, not clipped to the rating scale."""
        return self.add_offsets(people, items, np.vecdot(self.P[people, :k], self.Q[items, :k]))

    def add_offsets(self, people: np.ndarray, items: np.ndarray, dot_products: np.ndarray) -> np.ndarray:
        """A person or an item with no ratings has no factors, and gets the baseline prediction."""
        has_factors = (self.ratings.person_counts[people] > 0) & (self.ratings.item_counts[items] > 0)
        fitted = self.person_offsets[people] + self.item_offsets[items] + dot_products
        return np.where(has_factors, fitted, self.ratings.predict_baseline(people, items))


@dataclass(frozen=True)
class RidgePenalty:
    """L2 weights. They grow with the fraction of missing entries, so a full matrix is barely regularised."""

    factors: float
    offsets: float

    @classmethod
    def from_ratings(cls, ratings: Ratings) -> RidgePenalty:
        m, n = np.count_nonzero(ratings.person_counts), np.count_nonzero(ratings.item_counts)
        missing_fraction = max(1 - len(ratings) / (m * n), 0.05)
        # Approximately the largest singular value of unit-variance noise at the observed entries.
        noise = math.sqrt(len(ratings) / m) + math.sqrt(len(ratings) / n)
        return cls(0.8 * missing_fraction * noise * _compute_standard_deviation(ratings), 4 * missing_fraction)


def fit_model(ratings: Ratings, method: str) -> FactorModel:
    """`method` "missing" fits only the observed entries; "mean" and "zero" impute the rest, then take the SVD."""
    rank = min(MAX_RANK, *ratings.shape)
    if method == "missing":
        return _fit_alternating_least_squares(ratings, rank)
    U, σ, V = _compute_imputed_svd(ratings, compute_fill_values(ratings, method), rank)
    offsets = np.zeros(len(U)), np.zeros(len(V))
    return _build_model(ratings, offsets, U, σ * (σ > RELATIVE_TOLERANCE * σ[0]), V)


def compute_fill_values(ratings: Ratings, method: str) -> np.ndarray:
    """The value to impute, shape (people,). It is 0 for a person with no ratings, who then affects no factor."""
    return ratings.person_means * (ratings.person_counts > 0) * (method == "mean")


def _fit_alternating_least_squares(ratings: Ratings, rank: int) -> FactorModel:
    """The last column of `people` and of `items` holds the offsets."""
    deviation, penalty = _compute_standard_deviation(ratings), RidgePenalty.from_ratings(ratings)
    ridge = np.diag([penalty.factors / deviation] * rank + [penalty.offsets])
    observed = ratings.build_matrix(np.ones(len(ratings)))
    centred = ratings.build_matrix((ratings.values - ratings.mean) / deviation)
    items = np.random.default_rng(0).normal(0, 0.1, (ratings.shape[1], rank + 1))
    for _iteration in range(min(_MAX_ITERATIONS, max(_MIN_ITERATIONS, _MAX_RATING_UPDATES // len(ratings)))):
        people = _solve_ridge(items, observed, centred, ridge)
        items, previous_items = _solve_ridge(people, observed.T, centred.T, ridge), items
        if np.abs(items - previous_items).max() < _CONVERGENCE_TOLERANCE:
            break
    (person_basis, A), (item_basis, B) = np.linalg.qr(people[:, :-1]), np.linalg.qr(items[:, :-1])
    U, σ, Vt = np.linalg.svd(A @ B.T)
    σ[σ < 10 * _CONVERGENCE_TOLERANCE] = 0  # A factor that the penalty removes converges to 0 only in the limit.
    offsets = ratings.mean + deviation * people[:, -1], deviation * items[:, -1]
    return _build_model(ratings, offsets, person_basis @ U, deviation * σ, item_basis @ Vt.T)


def _solve_ridge(fixed_factors: np.ndarray, observed: Any, centred: Any, ridge: np.ndarray) -> np.ndarray:
    """Solve one ridge regression for each row, on its observed entries, as a batch."""
    X = np.column_stack([fixed_factors[:, :-1], np.ones(len(fixed_factors))])
    grams = observed @ (X[:, :, None] * X[:, None, :]).reshape(len(X), -1)
    targets = centred @ X - observed @ (X * fixed_factors[:, -1:])
    return np.linalg.solve(grams.reshape(-1, *ridge.shape) + ridge, targets[..., None])[..., 0]


def _compute_imputed_svd(ratings: Ratings, fill: np.ndarray, rank: int) -> tuple[np.ndarray, ...]:
    """Return U, σ, V. The imputed matrix is sparse plus rank one, so a large one is never formed."""
    residual = ratings.build_matrix(ratings.values - fill[ratings.people])
    if isinstance(residual, np.ndarray) or rank == min(ratings.shape):
        U, σ, Vt = np.linalg.svd(residual + fill[:, None], full_matrices=False)
        return U[:, :rank], σ[:rank], Vt[:rank].T
    if not ratings.values.any():  # ARPACK cannot start on a matrix of zeros.
        return np.eye(ratings.shape[0], rank), np.zeros(rank), np.eye(ratings.shape[1], rank)
    from scipy.sparse.linalg import aslinearoperator as operator
    from scipy.sparse.linalg import svds

    imputed = operator(residual) + operator(fill[:, None]) @ operator(np.ones((1, ratings.shape[1])))
    U, σ, Vt = svds(imputed, rank, rng=0)
    order = np.argsort(-σ)
    return U[:, order], σ[order], Vt[order].T


def _build_model(
    ratings: Ratings, offsets: tuple[np.ndarray, np.ndarray], U: np.ndarray, σ: np.ndarray, V: np.ndarray
) -> FactorModel:
    signs = compute_leading_signs(V.T)
    return FactorModel(ratings, *offsets, U * signs * np.sqrt(σ), V * signs * np.sqrt(σ), σ)


def _compute_standard_deviation(ratings: Ratings) -> float:
    return float(ratings.values.std()) if np.ptp(ratings.values) else 1.0
