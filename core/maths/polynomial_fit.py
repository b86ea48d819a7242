"""The least-squares polynomial. Powers of x are nearly dependent, so it is not fitted in them."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.polynomial import Polynomial
from numpy.polynomial.polynomial import polyvander

from ..errors import InputError
from ..text import _
from . import exact
from .floats import Array
from .least_squares import solve_least_norm
from .regression import Fit, fit_columns, zero_negligible_terms

MAX_DEGREE = 10
_MAX_CONDITION_NUMBER = 1e11


@dataclass(frozen=True, eq=False)
class PolynomialFit(Fit):
    curve: Polynomial
    """The same polynomial, in a scaled variable, which is stable to evaluate far from x = 0."""


def fit_polynomial(x: Array, y: Array, degree: int) -> PolynomialFit:
    """Fit `y` to `x`, both of shape (n,). The coefficients are those of 1, x, x² and so on.

    With at most `degree` distinct x values, the fit is rank-deficient and has minimum norm.
    """
    nodes, node_indices = np.unique(x, return_inverse=True)
    centre, radius = (nodes[-1] + nodes[0]) / 2, (nodes[-1] - nodes[0]) / 2 or 1.0
    t = (x - centre) / radius
    if len(nodes) <= degree:
        means = np.bincount(node_indices, y) / np.bincount(node_indices)
        x_coefficients = _interpolate_least_norm(nodes, means, degree)
        t_coefficients = _convert_to_floats(_substitute_affine(x_coefficients, Fraction(centre), Fraction(radius)))
        coefficients, residuals = _convert_to_floats(x_coefficients), y - means[node_indices]
        display_coefficients = coefficients
    else:
        t_coefficients, residuals = _fit_powers(polyvander(t, degree), y)
        shift, scale = -Fraction(centre) / Fraction(radius), 1 / Fraction(radius)
        coefficients = _convert_to_floats(_substitute_affine([Fraction(c) for c in t_coefficients], shift, scale))
        if degree == 1 and (line := fit_columns(x[:, None], y)).rank == 2:
            coefficients = line.coefficients  # fit_columns applies iterative refinement.
        with np.errstate(over="ignore", invalid="ignore"):
            display_coefficients = zero_negligible_terms(coefficients, np.abs(x).max() ** np.arange(degree + 1), y)
    curve = Polynomial(t_coefficients, domain=[centre - radius, centre + radius])
    return PolynomialFit(coefficients, residuals, min(len(nodes), degree + 1), display_coefficients, curve)


def _fit_powers(powers: Array, y: Array) -> tuple[Array, Array]:
    weights, _squares, _rank, sigma = np.linalg.lstsq(powers, y, rcond=0)
    if sigma[-1] * _MAX_CONDITION_NUMBER < sigma[0]:
        raise InputError(_("The x values are too bunched together for this degree: lower it."))
    return np.asarray(weights, dtype=float), y - powers @ weights


def _interpolate_least_norm(nodes: Array, y_values: Array, degree: int) -> list[Fraction]:
    # Parsing the decimal form keeps the denominators small.
    rows = [[Fraction(str(node)) ** power for power in range(degree + 1)] for node in nodes]
    (values,) = exact.to_rows([[Fraction(str(y)) for y in y_values]])
    return [entry.value for entry in solve_least_norm(exact.to_rows(rows), values)]


def _substitute_affine(coefficients: Sequence[Fraction], shift: Fraction, scale: Fraction) -> list[Fraction]:
    """The coefficients of p(shift + scale·z), by Horner's rule."""
    result: list[Fraction] = []
    for coefficient in reversed(coefficients):
        multiplied = [coefficient, *(scale * entry for entry in result)]
        result = [high + shift * low for high, low in zip(multiplied, [*result, Fraction(0)], strict=True)]
    return result


def _convert_to_floats(coefficients: Sequence[Fraction]) -> Array:
    if any(magnitude and not Fraction(1, 10**300) < magnitude < 10**300 for magnitude in map(abs, coefficients)):
        raise InputError(_("The powers of x are too large or too small: change its unit."))
    return np.array(coefficients, dtype=float)
