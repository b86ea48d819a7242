"""Parses a student's number or vector, with the rounding tolerance of each entry."""

import re
from contextlib import suppress
from decimal import Decimal

import numpy as np

from ..errors import InputError
from ..maths.matrix import MAX_EXPONENT
from ..maths.practice.approximation import Approximation
from ..text import _
from .grid import replace_decimal_commas
from .matrix import read_matrix, read_number
from .tokens import NUMBER_PATTERN, normalise_symbols, truncate_for_message

MAX_ANSWER_LENGTH = 120
_TRANSPOSED = re.compile(r"(?<=[)\]])\s*(?:\^?\s*\{?T\}?|\.T|')\Z")
_ANGLE_BRACKETS = str.maketrans("<>⟨⟩", "()()")
_SCALED = re.compile(r"([^,;]*?)\*?\s*([(\[][^()\[\]]*[)\]])\s*(?:/([^,;]+))?")
_DECIMAL = re.compile(rf"[-+]?({NUMBER_PATTERN})\s*(%?)")
# A floating-point result, such as 2.9999999999999996, has more digits than are significant.
_MIN_TOLERANCE = 1e-6
_EXPRESSION_RELATIVE_TOLERANCE = 0.005


def read_answer(text: str, size: int) -> Approximation:
    """Return `size` values, or raise InputError. Accepts `λ = 3`, `(1, 2)ᵀ`, `(1, 2)/√5` and `1/√5 (1, 2)`."""
    if len(text) > MAX_ANSWER_LENGTH:
        raise InputError(_("Keep it to {limit} characters.").format(limit=MAX_ANSWER_LENGTH))
    expression = re.split("[=≈]", normalise_symbols(text))[-1].strip()
    if size == 1:
        return _read_scalar(expression)
    expression = _TRANSPOSED.sub("", expression.translate(_ANGLE_BRACKETS))
    if match := _SCALED.fullmatch(expression):
        with suppress(InputError):  # In "1 sqrt(2)" the brackets hold no vector.
            return _apply_scale(_read_vector(match[2], size), match[1].strip(), match[3] or "1")
    return _read_vector(expression, size)


def read_proportion(text: str) -> Approximation:
    """Parse `0.77`, `10/13`, `77%` or `77` as a fraction of 1. A number above 1 is a percentage."""
    proportion = read_answer(text, 1)
    if proportion.values[0] > 1 and "%" not in normalise_symbols(text):
        tolerance = proportion.tolerance if proportion.tolerance.any() else np.array([0.5])
        proportion = Approximation(proportion.values / 100, tolerance / 100)
    # 0.9 stands for 90%, and not for anything from 85% up.
    return Approximation(proportion.values, np.minimum(proportion.tolerance, 0.005))


def _read_scalar(text: str) -> Approximation:
    value = float(read_number(text))
    return Approximation(np.array([value]), np.array([_compute_tolerance(replace_decimal_commas(text), value)]))


def _read_vector(text: str, size: int) -> Approximation:
    matrix = read_matrix(text)
    if sorted(matrix.shape) != [1, size]:
        message = _("“{text}” is not a vector of {size} numbers, such as {example}.")
        example = " ".join(["1", "-2", "1/3"][:size])
        raise InputError(message.format(text=truncate_for_message(text), size=size, example=example))
    values, cells = matrix.array.ravel(), [cell for row in matrix.cells for cell in row]
    return Approximation(values, np.array(list(map(_compute_tolerance, cells, values, strict=False))))


def _apply_scale(vector: Approximation, factor: str, divisor: str) -> Approximation:
    scale = read_number(f"({factor + '1' * (factor in ('', '+', '-'))})/({divisor})")
    return vector.transform(float(scale) * np.eye(len(vector.values)))


def _compute_tolerance(text: str, value: float) -> float:
    """Return half a unit in the last place of a decimal. Integers, fractions and surds are exact."""
    match = _DECIMAL.fullmatch(text)
    if not match:
        return _EXPRESSION_RELATIVE_TOLERANCE * abs(value) if "." in text else 0.0
    last_digit_exponent = int(Decimal(match[1]).as_tuple().exponent) - 2 * len(match[2])
    if last_digit_exponent >= 0 and not re.search(r"\.[0-9]", text):
        return 0.0
    return max(10.0 ** min(last_digit_exponent, MAX_EXPONENT) / 2, _MIN_TOLERANCE)
