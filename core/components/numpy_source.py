"""Matrices for "Copy as NumPy"."""

from typing import SupportsFloat

from ..maths.surds import find_short_fraction
from ..numbers import serialise_number
from .latex import NumericRows, list_rows, to_exact_real


def format_numpy_array(matrix: NumericRows) -> str:
    """Return `np.array(...)` source code at full float precision, one row per line."""
    lines = ("[" + ", ".join(map(_format_literal, row)) + "]" for row in list_rows(matrix))
    return "np.array([\n" + "".join(f"    {line},\n" for line in lines) + "], dtype=float)"


def _format_literal(value: SupportsFloat) -> str:
    number = float(value)
    if float(serialise_number(number)) == number:
        return serialise_number(number)
    exact = to_exact_real(value)
    fraction = find_short_fraction(exact) if exact else None
    return str(fraction) if fraction else repr(number)
