import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog
from scipy.stats import multivariate_normal
from sklearn.linear_model import LogisticRegression

from core.maths.classifiers import RIDGE, fit_lda, fit_logistic, fit_naive_bayes, fit_qda, is_linearly_separable
from core.maths.conic import Conic
from core.maths.lda import fit_lda as fit_fisher_lda

METHODS = (fit_lda, fit_logistic, fit_naive_bayes, fit_qda)
TEST_POINTS = np.random.default_rng(0).uniform(-3, 3, (30, 2))
seeds = st.integers(0, 10**6)
grid_points = st.lists(st.tuples(st.integers(-2, 2), st.integers(-2, 2)), min_size=2, max_size=5).map(
    lambda points: np.array(points, dtype=float)
)


def generate_classes(seed):
    rng = np.random.default_rng(seed)
    return [
        rng.normal(size=(count, 2)) @ (np.eye(2) + rng.uniform(-0.4, 0.4, (2, 2))) + centre
        for count, centre in ((14, (0.5, 0)), (9, (-0.5, 0.5)))
    ]


@given(seeds)
def test_gaussian_methods_give_the_log_odds_of_bayes_rule(seed):
    a, b = generate_classes(seed)
    covariances = [np.cov(a.T), np.cov(b.T)]
    pooled = (13 * covariances[0] + 8 * covariances[1]) / 21
    for method, (first, second) in (
        (fit_qda, covariances),
        (fit_naive_bayes, [np.diag(covariance.diagonal()) for covariance in covariances]),
        (fit_lda, [pooled, pooled]),
    ):
        expected = multivariate_normal.logpdf(TEST_POINTS, a.mean(0), first) + np.log(14 / 9)
        expected -= multivariate_normal.logpdf(TEST_POINTS, b.mean(0), second)
        A, w, c = method(a, b).log_odds.coefficients
        assert np.allclose(((TEST_POINTS @ A) * TEST_POINTS).sum(axis=1) + TEST_POINTS @ w + c, expected)


@given(seeds)
def test_lda_classifies_as_fishers_discriminant_does(seed):
    a, b = generate_classes(seed)
    fisher = fit_fisher_lda(np.concatenate([a, b]), [1] * len(a) + [0] * len(b))
    assert ((fit_lda(a, b).log_odds.evaluate(TEST_POINTS) > 0) == fisher.predict_classes(TEST_POINTS)).all()


@pytest.mark.parametrize("seed", range(5))
def test_logistic_regression_agrees_with_scikit_learn(seed):
    a, b = generate_classes(seed)
    X = np.concatenate([a, b])
    model = LogisticRegression(alpha=RIDGE, tol=1e-12, solver="newton-cholesky")
    model.fit(X / X.std(0), [1] * len(a) + [0] * len(b))
    expected = model.decision_function(TEST_POINTS / X.std(0))
    assert np.allclose(fit_logistic(a, b).log_odds.evaluate(TEST_POINTS), expected, atol=1e-5)


@given(seeds, st.sampled_from(METHODS))
def test_log_odds_are_invariant_under_scaling_and_translation(seed, method):
    a, b = generate_classes(seed)

    def transform_points(points):
        return points * [200, 1e-4] + [-300, 900]

    actual = method(transform_points(a), transform_points(b)).log_odds.evaluate(transform_points(TEST_POINTS))
    assert np.allclose(actual, method(a, b).log_odds.evaluate(TEST_POINTS), rtol=1e-4, atol=1e-4)


@given(grid_points, grid_points)
def test_separability_agrees_with_a_linear_programme_and_logistic_regression(a, b):
    rows = np.r_[np.c_[a, np.ones(len(a))], -np.c_[b, np.ones(len(b))]]
    feasible = linprog(np.zeros(3), -rows, -np.ones(len(rows)), bounds=(None, None)).success
    assert is_linearly_separable(a, b) == feasible
    assert not feasible or not len(fit_logistic(a, b).find_misclassified(a, b))


@given(grid_points, grid_points, st.sampled_from(METHODS))
def test_repeated_and_collinear_points_give_finite_odds(a, b, method):
    assert np.isfinite(method(a, b).log_odds.evaluate(TEST_POINTS)).all()


def test_only_a_singular_covariance_is_regularised():
    a, b = generate_classes(1)
    assert not fit_qda(a / 1000, b + 5).regularised
    assert fit_qda(a[:2], b).regularised


def test_equal_covariances_make_qda_a_line_and_equal_classes_leave_no_boundary():
    a, _b = generate_classes(2)
    assert fit_qda(a, a + np.array([0.1, 2.7])).log_odds.curve_type == "line"
    assert {method(a, a[::-1]).log_odds.curve_type for method in METHODS} == {"none"}


@pytest.mark.parametrize(
    ("curvatures", "slopes", "constant", "curve"),
    [
        ((1, 2), (0, 0), -1, "ellipse"),
        ((1, 2), (4, 0), 1, "ellipse"),
        ((-1, -2), (0, 0), -1, "none"),
        ((1, -2), (0, 0), 1, "hyperbola"),
        ((1, -2), (2, 0), 1, "crossing"),
        ((1, 0), (0, 1), 0, "parabola"),
        ((1, 0), (1, 0), -1, "parallel"),
        ((1, 0), (1, 0), 1, "none"),
        ((0, 0), (1, 1), 0, "line"),
    ],
)
def test_a_conic_type_is_invariant_under_rotation(curvatures, slopes, constant, curve):
    rotation = np.array([[0.6, -0.8], [0.8, 0.6]])
    A, rank = rotation * curvatures @ rotation.T, np.count_nonzero(curvatures)
    assert Conic.from_taylor_expansion(np.array([1.0, 2]), A, rank, rotation @ slopes, constant).curve_type == curve
