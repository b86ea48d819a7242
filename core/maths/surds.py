"""Recognition of a Real as a short fraction or surd.

Numerical computation followed by recognition takes bounded time, unlike symbolic algebra.
"""

from dataclasses import dataclass
from fractions import Fraction

from flint import fmpz_mat

from .real import Real

MAX_TERM = 10_000
_SEARCH_BITS = 120


@dataclass(frozen=True)
class Surd:
    """rational + sign·√square."""

    rational: Fraction
    sign: int
    square: Fraction


def find_short_fraction(number: Real, limit: int = MAX_TERM) -> Fraction | None:
    """Return the equal fraction whose numerator and denominator are within `limit`, or None."""
    fraction = number.value.limit_denominator(limit)
    return fraction if abs(fraction.numerator) <= limit and number == fraction else None


def find_surd(number: Real) -> Surd | None:
    """Return the Surd if `number` is an irrational root of a quadratic with small integer coefficients."""
    if not number.rounded:
        return None
    if square := find_short_fraction(number * number):
        return Surd(Fraction(0), number.sign, square)
    if not 1 / MAX_TERM < abs(number.value) < MAX_TERM:
        return None
    # The shortest vector of this lattice holds small integers for which ax² + bx + c is nearly 0.
    x = round(number.value * 2**_SEARCH_BITS)
    lattice = fmpz_mat([[1, 0, 0, x * x >> _SEARCH_BITS], [0, 1, 0, x], [0, 0, 1, 2**_SEARCH_BITS]])
    a, b, c = map(int, lattice.lll().entries()[:3])
    if not a or max(abs(a), abs(b), abs(c)) > MAX_TERM or a * number * number + b * number + c:
        return None
    rational_part = Fraction(-b, 2 * a)
    return Surd(rational_part, (number - rational_part).sign, rational_part**2 - Fraction(c, a))
