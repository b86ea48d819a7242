"""LaTeX for the numbers, vectors and matrices of a derivation.

A Real is typeset as a fraction or a surd if it has a short exact form. Other Reals, and floats, use decimals.
"""

import math
import re
from collections.abc import Generator, Iterable, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from typing import Any, SupportsFloat

from ..maths.matrix import Matrix
from ..maths.real import Real, to_real
from ..maths.surds import Surd, find_short_fraction, find_surd
from ..numbers import format_latex
from ..runtime.cache import cached

type NumericRows = Matrix | Iterable[Iterable[SupportsFloat]]

SEPARATOR = r",\quad "
"""Separates statements on one line."""

_MAX_BMATRIX_COLUMNS = 10  # amsmath's limit
_EXACT_DIGITS = 8
_MAX_DENOMINATOR = 999
_MAX_SURD_DIGITS = 8

_prefers_decimals: ContextVar[bool] = ContextVar("prefers_decimals", default=False)


@contextmanager
def use_notation_of(matrix: Matrix) -> Generator[None]:
    """Within this block, 3/2 is written 1.5 if `matrix` was typed in decimals."""
    token = _prefers_decimals.set(has_decimal_notation(matrix))
    try:
        yield
    finally:
        _prefers_decimals.reset(token)


def typeset_number(value: SupportsFloat) -> str:
    return _typeset_entries([value])[0]


def typeset_factor(value: SupportsFloat) -> str:
    """Parenthesise a signed number or a sum, so that it can be multiplied or squared."""
    text = typeset_number(value)
    return rf"\left({text}\right)" if re.search(r"[-+]|\\times", text) else text


def typeset_vector(values: Iterable[SupportsFloat]) -> str:
    """Typeset a column vector."""
    return typeset_matrix([value] for value in values)


def typeset_matrix(matrix: NumericRows) -> str:
    """Use exact forms only if every entry has one. A Matrix typed in decimals stays in decimals."""
    rows = list_rows(matrix)
    decimals = isinstance(matrix, Matrix) and has_decimal_notation(matrix)
    entries = _typeset_entries([value for row in rows for value in row], decimals)
    return typeset_grid(entries, len(rows[0]))


def typeset_grid(entries: Sequence[str], width: int) -> str:
    """Arrange typeset `entries`, in row-major order, as a matrix of `width` columns."""
    lines = (" & ".join(entries[start : start + width]) for start in range(0, len(entries), width))
    row_separator = r" \\[4pt] " if any(r"\frac" in entry for entry in entries) else r" \\ "
    if width > _MAX_BMATRIX_COLUMNS:
        return rf"\left[\begin{{array}}{{{'c' * width}}} {row_separator.join(lines)} \end{{array}}\right]"
    return rf"\begin{{bmatrix}} {row_separator.join(lines)} \end{{bmatrix}}"


def typeset_sum(terms: Iterable[tuple[SupportsFloat, str]]) -> str:
    """Typeset (coefficient, symbol) pairs as `x^2 - 3 x`, omitting zero terms and unit coefficients."""
    text = ""
    for coefficient, symbol in terms:
        if not float(coefficient):
            continue
        exact = to_exact_real(coefficient)
        magnitude = typeset_factor(abs(exact) if exact else math.fabs(coefficient))
        text += " - " if float(coefficient) < 0 else " + "
        text += symbol if magnitude == "1" and symbol else f"{magnitude} {symbol}".strip()
    return text.removeprefix(" + ").strip() or "0"


def choose_relation(*values: SupportsFloat) -> str:
    r"""Return `=` if all `values` are typeset exactly, and otherwise `\approx`."""
    return "=" if all(map(_typeset_exact, values)) else r"\approx"


def typeset_equality(value: SupportsFloat) -> str:
    return f"{choose_relation(value)} {typeset_number(value)}"


def typeset_vector_equality(values: Sequence[SupportsFloat]) -> str:
    return f"{choose_relation(*values)} {typeset_vector(values)}"


def typeset_equation(name: str, *factors: NumericRows) -> str:
    """Typeset `name` as equal to the product of `factors`."""
    sign = choose_relation(*(entry for factor in factors for row in list_rows(factor) for entry in row))
    return f"{name} {sign} " + " ".join(map(typeset_matrix, factors))


def typeset_list(symbol: str, values: Iterable[SupportsFloat]) -> str:
    """Typeset an indexed list, such as λ₁ = 3, λ₂ = 1."""
    return SEPARATOR.join(f"{symbol}_{{{i}}} {typeset_equality(x)}" for i, x in enumerate(values, 1))


def typeset_characteristic(name: str, trace: Real, determinant: Real) -> str:
    """Typeset the characteristic equation of the 2×2 matrix `name`."""
    polynomial = typeset_sum([(1, r"\lambda^2"), (-trace, r"\lambda"), (determinant, "")])
    return rf"\det({name} - \lambda I) {choose_relation(trace, determinant)} {polynomial} = 0"


def list_rows(matrix: NumericRows) -> list[list[SupportsFloat]]:
    return [list(row) for row in (matrix.reals if isinstance(matrix, Matrix) else matrix)]


def to_exact_real(value: SupportsFloat) -> Real | None:
    """Convert an exact number; return None for a float."""
    return to_real(value) if isinstance(value, Real | Fraction | int) else None


def has_decimal_notation(matrix: Matrix) -> bool:
    return "." in matrix.text and "/" not in matrix.text


def _typeset_entries(values: Sequence[SupportsFloat], decimals: bool = False) -> list[str]:
    if all(map(_typeset_exact, values)):
        # Use one notation throughout: 0.8 next to 0.3 must not become 4/5.
        decimals |= _prefers_decimals.get() or any("." in (_typeset_exact(value) or "") for value in values)
        return [(decimals and _typeset_decimal(value)) or _typeset_exact(value) or "" for value in values]
    floats = [abs(float(value)) for value in values if to_exact_real(value) is None]
    noise_scale = max(filter(math.isfinite, floats), default=0.0)
    return [format_latex(value, scale=noise_scale if to_exact_real(value) is None else 0) for value in values]


def _typeset_exact(value: SupportsFloat) -> str | None:
    """Return the shortest exact form of `value`, or None if it has no short one."""
    number = to_exact_real(value)
    if number is None:
        return format_latex(value) if float(value) % 1 == 0 and abs(float(value)) < 1e6 else None
    fraction = find_short_fraction(number)
    if fraction is None or fraction.denominator > _MAX_DENOMINATOR:
        return _typeset_decimal(number) or _typeset_radical(number.value, number.rounded)
    numerator, denominator = fraction.as_integer_ratio()
    if denominator == 1:
        return str(numerator)
    as_decimal = _typeset_decimal(number) if denominator % 10 == 0 or denominator % 25 == 0 else None
    return as_decimal or rf"{'-' * (numerator < 0)}\frac{{{abs(numerator)}}}{{{denominator}}}"


def _typeset_decimal(value: SupportsFloat) -> str | None:
    """Return the decimal form if it is exact within _EXACT_DIGITS, and otherwise None."""
    number = to_exact_real(value)
    if number is None or not math.isfinite(float(number)):
        return None
    if number != Fraction(f"{float(number):.{_EXACT_DIGITS}g}"):
        return None
    return format_latex(number, _EXACT_DIGITS)


@cached
def _typeset_radical(value: Fraction, rounded: bool) -> str | None:
    """Typeset a surd or the square root of one. Takes the fields of a Real, which is not hashable."""
    number = Real(value, rounded)
    if surd := find_surd(number):
        return _typeset_surd(surd)
    # Singular values are often the root of a surd.
    if (square := find_surd(number * number)) and (radicand := _typeset_surd(square)):
        return rf"{'-' * (number < 0)}\sqrt{{{radicand}}}"
    return None


def _typeset_surd(surd: Surd) -> str | None:
    import sympy

    value: Any = sympy.Rational(surd.rational) + surd.sign * sympy.sqrt(surd.square)
    numerator, denominator = value.as_numer_denom()
    text = sympy.latex(numerator, order="old")
    if denominator != 1:
        text = rf"\frac{{{text}}}{{{denominator}}}" if surd.rational else sympy.latex(value)
    return text if sum(map(str.isdigit, text)) <= _MAX_SURD_DIGITS else None
