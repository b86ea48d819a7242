"""The value of a formula as a Real, in bounded time.

Raises ZeroDivisionError, OverflowError, or ValueError where the value is not a real number.
"""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from .expression import Expression, fold_expression
from .real import PRECISION_BITS, TOLERANCE, Real

MAX_POWER_OF_TEN = 300
# A rounded result that agrees to 150 digits with a fraction of at most this denominator is taken as exact.
_MAX_RATIONAL_DENOMINATOR = 10**12
_MAX_INTEGER_EXPONENT = 1024


def evaluate_expression(tree: Expression, variables: Mapping[str, Real] | None = None) -> Real:
    bindings = variables or {}

    def resolve_name(text: str) -> Real:
        return bindings[text] if text in bindings else _compute_high_precision(lambda mp: +getattr(mp, text))

    return _recover_rational(
        _require_in_range(
            fold_expression(tree, number=Real, name=resolve_name, call=apply_function, power=compute_power)
        )
    )


def apply_function(function: str, argument: Real) -> Real:
    """Apply one of expression.FUNCTIONS, in radians, with exact zeros: cos(90°) is 0 and tan(90°) divides by it."""
    argument = _recover_rational(_require_in_range(argument))
    if function == "abs":
        return abs(argument)
    if function == "sqrt":
        return argument.sqrt()
    if function == "tan":
        return apply_function("sin", argument) / apply_function("cos", argument)
    if function == "log" and argument <= 0:
        raise ValueError(f"log requires a positive argument, got {float(argument)}")
    if function in ("exp", "sinh", "cosh"):
        _check_exponent(float(argument) / math.log(10))
    if function == "tanh" and abs(argument) > PRECISION_BITS:
        return Real(argument.sign, rounded=True)
    result = _compute_high_precision(lambda mp, x: getattr(mp, function)(x), argument)
    if function in ("sin", "cos") and argument.rounded:
        error_bound = TOLERANCE * abs(argument.value)
        if error_bound > Fraction(1, 10**30):
            raise OverflowError(f"the rounding error of the argument of {function} exceeds 1e-30")
        if abs(result.value) <= error_bound:
            return Real(0)
    return result


def compute_power(base: Real, exponent: Real) -> Real:
    base, exponent = _require_in_range(base), _recover_rational(_require_in_range(exponent))
    if not base:
        return base**exponent.sign
    _check_exponent(float(exponent) * math.log10(float(abs(base))))
    numerator, denominator = exponent.value.as_integer_ratio()
    if denominator <= 2 and abs(numerator) <= _MAX_INTEGER_EXPONENT:
        return (base if denominator == 1 else base.sqrt()) ** numerator
    if base < 0 and (exponent.rounded or denominator % 2 == 0):
        raise ValueError(f"exponent={float(exponent)} requires a non-negative base")
    magnitude = apply_function("exp", exponent * apply_function("log", abs(base)))
    return -magnitude if base < 0 and numerator % 2 else magnitude


def _compute_high_precision(compute: Callable[..., Any], *arguments: Real) -> Real:
    from .precise import get_mpmath_context, to_fraction

    mp = get_mpmath_context(PRECISION_BITS)
    result = compute(mp, *(mp.convert(argument.value) for argument in arguments))
    if result.imag:
        raise ValueError(f"the result {result} is not real")
    return Real(to_fraction(result.real), rounded=True)


def _recover_rational(number: Real) -> Real:
    if not number.rounded:
        return number
    rational = Real(number.value.limit_denominator(_MAX_RATIONAL_DENOMINATOR))
    return rational if abs(rational) < _MAX_RATIONAL_DENOMINATOR**5 and rational == number else number


def _require_in_range(number: Real) -> Real:
    if number:
        numerator, denominator = number.value.as_integer_ratio()
        _check_exponent(math.log10(abs(numerator)) - math.log10(denominator))
    return number


def _check_exponent(power_of_ten: float) -> None:
    if abs(power_of_ten) > MAX_POWER_OF_TEN:
        raise OverflowError(f"power_of_ten={power_of_ten} is outside ±{MAX_POWER_OF_TEN}")
