"""Root mean square error (RMSE) on held-out ratings, with predictions clipped to the rating scale."""

from collections.abc import Callable, Iterator

import numpy as np

from .completion import fit_model
from .ratings import Ratings

FOLD_COUNT = 5
_MAX_CROSS_VALIDATED_RATINGS = 5000

type Scale = tuple[float, float]
"""The lowest and the highest rating."""
type _Predictor = Callable[[Ratings, Ratings], list[np.ndarray]]


def split_folds(ratings: Ratings) -> Iterator[tuple[Ratings, Ratings]]:
    """Yield (training, test) for each fold, with a fixed seed. A large set yields only its first fold."""
    folds = np.random.default_rng(0).permutation(len(ratings)) % FOLD_COUNT
    for fold in range(min(FOLD_COUNT, len(ratings)) if len(ratings) <= _MAX_CROSS_VALIDATED_RATINGS else 1):
        yield ratings.select_entries(folds != fold), ratings.select_entries(folds == fold)


def compute_rmse_by_rank(ratings: Ratings, scale: Scale, method: str) -> np.ndarray:
    """Shape (rank + 1,), in rating units. Entry k is the RMSE at rank k."""

    def predict_ratings(training: Ratings, test: Ratings) -> list[np.ndarray]:
        model = fit_model(training, method)
        return [model.predict(test.people, test.items, k) for k in range(model.P.shape[1] + 1)]

    return _compute_rmse(ratings, scale, predict_ratings)


def compute_baseline_rmse(ratings: Ratings, scale: Scale) -> tuple[float, float]:
    """The RMSE of the overall mean, and that of `Ratings.predict_baseline`."""

    def predict_ratings(training: Ratings, test: Ratings) -> list[np.ndarray]:
        return [np.full(len(test), training.mean), training.predict_baseline(test.people, test.items)]

    overall, baseline = _compute_rmse(ratings, scale, predict_ratings).tolist()
    return overall, baseline


def _compute_rmse(ratings: Ratings, scale: Scale, predict_ratings: _Predictor) -> np.ndarray:
    residuals = [
        np.clip(predict_ratings(training, test), *scale) - test.values for training, test in split_folds(ratings)
    ]
    return np.sqrt(np.mean(np.hstack(residuals) ** 2, axis=1))
