"""A matrix that stores both the source text and the exact value of each entry."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import SupportsFloat

import numpy as np

from ..numbers import serialise_number
from .floats import Array
from .real import Real

# Entries are 0 or have a magnitude in this range, so a product of six still fits in a float.
MAX_EXPONENT = 50
MAX_MAGNITUDE = Fraction(10**MAX_EXPONENT)
MIN_MAGNITUDE = 1 / MAX_MAGNITUDE
_MAX_DENOMINATOR = 10**100


@dataclass(frozen=True)
class Matrix:
    """Created by `readers.matrix.read_matrix` or `Matrix.from_rows`. Equality compares the source text."""

    cells: tuple[tuple[str, ...], ...]
    reals: tuple[tuple[Real, ...], ...] = field(compare=False, repr=False)
    """The exact entries: `(a * d - b * c).sign` is correct even for cos(30°)."""

    @classmethod
    def from_rows(cls, rows: Iterable[Iterable[SupportsFloat]]) -> Matrix:
        """Fractions stay exact, and floats keep 12 digits. Magnitudes are clamped to the supported range."""
        cells = tuple(tuple(map(_serialise_entry, row)) for row in rows)
        return cls(cells, tuple(tuple(Real(Fraction(cell)) for cell in row) for row in cells))

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.cells), len(self.cells[0])

    @property
    def nbytes(self) -> int:
        """An estimate for the cache, enough for entries of 300 digits. Measuring would slow each frame of a drag."""
        return 1024 * (1 + len(self.cells) * len(self.cells[0]))

    @cached_property
    def array(self) -> Array:
        """Read-only, since matrices are cached and shared."""
        array = np.array([[float(entry) for entry in row] for row in self.reals])
        array.flags.writeable = False
        return array

    @property
    def text(self) -> str:
        """One line, such as `2 1;1/2 3`, that parses to an equal Matrix."""
        return ";".join(" ".join(row) for row in self.cells)

    @property
    def transposed(self) -> Matrix:
        return Matrix(tuple(zip(*self.cells, strict=True)), tuple(zip(*self.reals, strict=True)))


def _serialise_entry(value: SupportsFloat) -> str:
    if isinstance(value, Real) and not value.rounded:
        value = value.value
    magnitude, limit = abs(float(value)), float(MAX_MAGNITUDE)
    if magnitude < 1 / limit:
        return "0"
    if magnitude >= limit:
        return serialise_number(limit if float(value) > 0 else -limit)
    if isinstance(value, Fraction | int) and value.denominator < _MAX_DENOMINATOR:
        return str(value)
    return serialise_number(value)
