"""Fits in floats, against exact arithmetic on the same decimals."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from core.errors import InputError
from core.maths.least_squares import solve
from core.maths.polynomial_fit import fit_polynomial
from core.maths.regression import compute_r_squared, fit_columns


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def convert_to_fractions(values):
    return [Fraction(f"{value:.15g}") for value in values]


def solve_exactly(rows, y):
    return np.array(solve(rows, convert_to_fractions(y)).x, dtype=float)


def prepend_ones(X):
    return [[1, *convert_to_fractions(row)] for row in X]


def build_vandermonde(x, degree):
    return [[value**power for power in range(degree + 1)] for value in convert_to_fractions(x)]


def test_degree_ten_far_from_zero_keeps_eleven_digits(rng):
    x = rng.uniform(-9, -3, 80).round(6)
    y = (0.85 + 0.08 * np.tanh(x + 6.5) + rng.normal(0, 0.003, 80)).round(4)
    expected = solve_exactly(build_vandermonde(x, 10), y)
    assert np.linalg.lstsq(np.vander(x, 11, True), y)[0] != pytest.approx(expected, rel=0.1)
    assert fit_polynomial(x, y, 10).coefficients == pytest.approx(expected, rel=1e-11, abs=0)


def test_columns_collinear_with_the_year_keep_eleven_digits(rng):
    years = np.arange(16)[:, None]
    X = ([80, 2e5, 1e5, 1950] + years * [2, 2e4, 1.5e3, 1]).astype(float)
    X[:, :3] += rng.normal(0, [1, 5e3, 300], (16, 3)).round(1)
    y = (6e4 + 700 * years[:, 0] + rng.normal(0, 300, 16)).round()
    expected = solve_exactly(prepend_ones(X), y)
    assert fit_columns(X, y).coefficients == pytest.approx(expected, rel=1e-11, abs=0)


def test_a_small_intercept_beside_large_means_keeps_twelve_digits(rng):
    for _ in range(20):
        x = rng.uniform(0, 1000, 36).round(1)
        y = (1.002 * x - 0.8 + rng.normal(0, 0.5, 36)).round(1)
        expected = solve_exactly(build_vandermonde(x, 1), y)
        assert fit_polynomial(x, y, 1).coefficients == pytest.approx(expected, rel=1e-12, abs=0)


def test_timestamps_cost_no_digits(rng):
    X = np.column_stack([1.7e9 + rng.integers(0, 60, 30), rng.integers(0, 9, 30)])
    y = rng.normal(size=30).round(2)
    assert fit_columns(X, y).coefficients == pytest.approx(solve_exactly(prepend_ones(X), y), rel=1e-11)


@pytest.mark.parametrize(
    ("columns", "rank"),
    [
        (lambda a, b: [a, 1000 * a], 2),
        (lambda a, b: [a, a + 273.15, b], 3),
        (lambda a, b: [a, b, a + b], 3),
        (lambda a, b: [1e8 * a, 1e8 * a, 1e-8 * b], 3),
        (lambda a, b: [a + 1.7e9, a + 1.7e9, b], 3),
        (lambda a, b: [a > 50, a <= 50, b], 3),
        (lambda a, b: [0 * a, 0 * a + 7, b], 2),
    ],
)
def test_dependent_columns_get_the_least_norm_in_their_own_units(rng, columns, rank):
    a, b, y = rng.integers(1, 99, (3, 25)).astype(float)
    X = np.column_stack(columns(a, b)).astype(float)
    fit = fit_columns(X, y)
    assert fit.rank == rank
    assert fit.coefficients == pytest.approx(solve_exactly(prepend_ones(X), y), rel=1e-6, abs=1e-18)


@given(st.data(), st.integers(1, 6), st.integers(1, 5), st.booleans())
def test_any_small_table_gives_the_exact_least_norm_solution(data, row_count, column_count, intercept):
    table = data.draw(arrays(int, (row_count, column_count + 1), elements=st.integers(-4, 4))).astype(float)
    y, X = table[:, 0], table[:, 1:]
    expected = solve([row[not intercept :] for row in prepend_ones(X)], convert_to_fractions(y))
    fit = fit_columns(X, y, intercept)
    assert fit.rank == expected.rank
    assert fit.coefficients == pytest.approx(np.array(expected.x, dtype=float), abs=1e-9)
    assert fit.residuals == pytest.approx(np.array(expected.residual, dtype=float), abs=1e-9)


@given(
    st.lists(st.tuples(st.integers(-5, 5), st.integers(-5, 5)), min_size=1, max_size=8),
    st.integers(0, 6),
    st.sampled_from([0, 2020]),
)
def test_any_points_give_the_exact_least_norm_polynomial(points, degree, offset):
    x, y = np.transpose(points) + np.array([[offset], [0.0]])
    expected, fit = solve(build_vandermonde(x, degree), convert_to_fractions(y)), fit_polynomial(x, y, degree)
    assert fit.rank == expected.rank
    assert fit.curve(x) == pytest.approx(np.array(expected.projection, dtype=float), abs=1e-8)
    if fit.rank <= degree or not offset:
        assert fit.coefficients == pytest.approx(np.array(expected.x, dtype=float), abs=1e-9)


def test_r_squared_of_a_line_is_the_squared_correlation(rng):
    x, y = rng.normal(size=(2, 20))
    assert compute_r_squared(fit_polynomial(x, y, 1), y) == pytest.approx(np.corrcoef(x, y)[0, 1] ** 2)
    constant = np.full(20, 0.1)
    assert compute_r_squared(fit_polynomial(x, constant, 1), constant) is None


@pytest.mark.parametrize(("x", "cause"), [([*range(11), 1e9], "bunched"), (np.arange(12) * 1e100, "change its unit")])
def test_a_fit_beyond_float_precision_or_range_is_refused(x, cause):
    with pytest.raises(InputError, match=cause):
        fit_polynomial(np.array(x, dtype=float), np.arange(12.0) % 3, 10)
