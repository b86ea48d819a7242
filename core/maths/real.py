"""Real numbers with a reliable zero test, so that no classification depends on floating-point rounding.

A Real is an exact fraction where possible. An irrational one has about 300 digits, and a sum of such numbers
is exactly 0 if its magnitude is within TOLERANCE of 0, relative to its operands.
"""

import math
from fractions import Fraction
from functools import total_ordering

PRECISION_BITS = 1024
TOLERANCE = Fraction(1, 10**150)
# Longer fractions are rounded, which bounds the cost of every operation.
MAX_BITS = 4096
_CANCELLATION_LOG2 = math.log2(TOLERANCE) + 4


@total_ordering
class Real:
    """Supports + − × ÷ and comparisons with int and Fraction, and integer powers."""

    __slots__ = ("rounded", "value")

    def __init__(self, value: Fraction | int, rounded: bool = False) -> None:
        fraction = value if isinstance(value, Fraction) else Fraction(value)
        if fraction.denominator.bit_length() > MAX_BITS and fraction.numerator.bit_length() > MAX_BITS:
            unit = Fraction(2) ** (_estimate_log2(fraction) - PRECISION_BITS)
            fraction, rounded = round(fraction / unit) * unit, True
        self.value: Fraction = fraction
        self.rounded: bool = rounded and bool(fraction)

    @property
    def sign(self) -> int:
        return (self.value.numerator > 0) - (self.value.numerator < 0)

    def sqrt(self) -> Real:
        """Return the square root, exact for a perfect square. Raises ValueError for a negative number."""
        square = self.value.numerator * self.value.denominator
        root = math.isqrt(square)
        if root * root == square:
            return Real(Fraction(root, self.value.denominator), self.rounded)
        root = math.isqrt(square << 2 * PRECISION_BITS)
        return Real(Fraction(root, self.value.denominator << PRECISION_BITS), rounded=True)

    def __add__(self, other: Operand) -> Real:
        other = to_real(other)
        total, rounded = self.value + other.value, self.rounded or other.rounded
        # Comparing bit lengths first avoids the exact test, which is slow, unless hundreds of bits have cancelled.
        may_cancel = rounded and _estimate_log2(total) - _estimate_log2(self.value) < _CANCELLATION_LOG2
        if may_cancel and abs(total) <= TOLERANCE * abs(self.value):
            return Real(0)
        return Real(total, rounded)

    def __mul__(self, other: Operand) -> Real:
        if isinstance(other, int) and other in (1, -1):
            return self if other == 1 else -self
        other = to_real(other)
        return Real(self.value * other.value, self.rounded or other.rounded)

    def __truediv__(self, other: Operand) -> Real:
        other = to_real(other)
        return Real(self.value / other.value, self.rounded or other.rounded)

    def __pow__(self, exponent: int) -> Real:
        if exponent < 0:
            return 1 / self**-exponent
        if exponent < 2:
            return self if exponent else Real(1)
        half = self ** (exponent // 2)
        return half * half * self if exponent % 2 else half * half

    __radd__ = __add__
    __rmul__ = __mul__

    def __sub__(self, other: Operand) -> Real:
        return self + -other

    def __rsub__(self, other: Operand) -> Real:
        return -self + other

    def __rtruediv__(self, other: Operand) -> Real:
        return to_real(other) / self

    def __neg__(self) -> Real:
        return Real(-self.value, self.rounded)

    def __abs__(self) -> Real:
        return Real(abs(self.value), self.rounded)

    def __eq__(self, other: object) -> bool:
        return not self - other if isinstance(other, Real | Fraction | int) else NotImplemented

    def __lt__(self, other: Operand) -> bool:
        other = to_real(other)
        if self.sign != other.sign:
            return self.sign < other.sign
        return (self - other).sign < 0

    def __bool__(self) -> bool:
        return bool(self.value)

    def __float__(self) -> float:
        try:
            return float(self.value)
        except OverflowError:
            return self.sign * math.inf

    def __repr__(self) -> str:
        return f"Real(≈{float(self)})" if self.rounded else f"Real({self.value})"


Operand = Real | Fraction | int


def to_real(number: Operand | float) -> Real:
    """Convert a Python or NumPy number. A float is read as its shortest repr, so 0.1 is exactly 1/10."""
    if isinstance(number, Real):
        return number
    return Real(number if isinstance(number, (int, Fraction)) else Fraction(str(number)))


def _estimate_log2(fraction: Fraction) -> int:
    """Return the base-2 logarithm of the magnitude, to within 1."""
    return fraction.numerator.bit_length() - fraction.denominator.bit_length()
