import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from core.maths.completion import METHODS, RidgePenalty, fit_model
from core.maths.holdout import compute_baseline_rmse, compute_rmse_by_rank, split_folds
from core.maths.ratings import Ratings

MISSING = np.nan
FOOD = np.array([[2, MISSING, MISSING, 4, 4], [5, 5, 5, 3, 3], [2, 4, 2, 1, 2], [1, 1, 1, 5, 4]])
shapes = st.tuples(st.integers(2, 6), st.integers(2, 6))
grids = arrays(float, shapes, elements=st.sampled_from([MISSING, 1, 2, 3, 4, 5])).filter(
    lambda grid: np.isfinite(grid).sum() >= 2
)


def predict_grid(grid, method, k):
    return fit_model(Ratings.from_dense(grid), method).predict(*np.indices(grid.shape), k)


def generate_rank_2_grid(person_count, item_count, density, noise):
    rng = np.random.default_rng(5)
    grid = 3 + 0.6 * rng.normal(size=(person_count, 2)) @ rng.normal(size=(2, item_count))
    grid += rng.normal(0, noise, grid.shape)
    return np.where(rng.random(grid.shape) < density, grid, MISSING)


def test_the_food_example_matches_its_reference_values():
    zero = fit_model(Ratings.from_dense(FOOD), "zero")
    assert zero.singular_values == pytest.approx([12.7425, 5.9737, 1.5959, 1.1824], abs=5e-5)
    assert predict_grid(FOOD, "zero", 2)[0, 1:3] == pytest.approx([0.23, 0.34], abs=5e-3)
    assert predict_grid(FOOD, "mean", 2)[0, 1:3] == pytest.approx([3.21, 2.98], abs=5e-3)


def test_the_fit_is_a_stationary_point_of_its_penalised_error():
    ratings = Ratings.from_dense(FOOD)
    model, penalty = fit_model(ratings, "missing"), RidgePenalty.from_ratings(ratings)
    residuals = np.nan_to_num(FOOD - predict_grid(FOOD, "missing", 4))
    assert np.allclose(residuals @ model.Q, penalty.factors * model.P, atol=0.01)
    assert np.allclose(residuals.T @ model.P, penalty.factors * model.Q, atol=0.01)
    assert np.allclose(residuals.sum(axis=0), penalty.offsets * model.item_offsets, atol=0.01)


@given(grids, st.sampled_from(METHODS))
def test_a_person_with_no_ratings_gets_item_means_and_affects_no_other(grid, method):
    extended = predict_grid(np.vstack([grid, np.full(grid.shape[1], MISSING)]), method, 10)
    rated = np.isfinite(grid).any(axis=0)
    assert np.allclose(extended[-1, rated], np.nanmean(grid[:, rated], axis=0))
    assert np.allclose(extended[:-1], predict_grid(grid, method, 10), atol=0.05)


def test_predictions_are_equivariant_under_affine_rescaling():
    assert np.allclose(predict_grid(20 * FOOD - 7, "missing", 2), 20 * predict_grid(FOOD, "missing", 2) - 7)


@pytest.mark.parametrize("method", ["mean", "zero"])
@pytest.mark.parametrize("shape", [(200, 150), (4000, 6)])
def test_the_sparse_svd_matches_the_dense_svd(method, shape):
    grid = generate_rank_2_grid(*shape, density=0.9, noise=0.3)
    fill = np.nanmean(grid, axis=1, keepdims=True) if method == "mean" else 0
    U, σ, Vt = np.linalg.svd(np.where(np.isnan(grid), fill, grid), full_matrices=False)
    assert np.allclose(predict_grid(grid, method, 3), U[:, :3] * σ[:3] @ Vt[:3])


@pytest.mark.parametrize("rating", [0, 3])
def test_constant_ratings_are_predicted_as_that_constant(rating):
    for method in METHODS:
        assert np.allclose(predict_grid(np.full((200, 150), float(rating)), method, 2), rating, atol=1e-4)


def test_latent_factors_are_recovered_to_near_the_noise_level():
    ratings, scale = Ratings.from_dense(generate_rank_2_grid(300, 200, density=0.3, noise=0.4)), (-9, 15)
    errors = compute_rmse_by_rank(ratings, scale, "missing")
    assert 0.4 < errors[2] < 0.5 < errors[1] < min(compute_baseline_rmse(ratings, scale))
    assert compute_rmse_by_rank(ratings, scale, "zero").min() > 1.5


def test_pure_noise_is_unpredictable_so_no_test_rating_leaks():
    ratings = Ratings.from_dense(np.random.default_rng(0).normal(size=(30, 12)))
    for method in METHODS:
        assert compute_rmse_by_rank(ratings, (-9, 9), method).min() > 0.97 * ratings.values.std()


@given(grids)
def test_each_rating_is_held_out_once(grid):
    folds = list(split_folds(Ratings.from_dense(grid)))
    assert np.array_equal(sum(np.isfinite(test.to_dense()) for _, test in folds), np.isfinite(grid))
    for training, test in folds:
        assert np.array_equal(np.isfinite(training.to_dense()) ^ np.isfinite(test.to_dense()), grid > 0)
