"""Number formatting for display, which avoids -0.00, rounding noise such as 1.2e-17, and nan."""

import math
from collections.abc import Iterable, Sequence
from typing import SupportsFloat

from .text import _

ROUNDING_NOISE = 1e-13
_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SUBSCRIPT = str.maketrans("-0123456789", "₋₀₁₂₃₄₅₆₇₈₉")


def format_number(value: SupportsFloat, digits: int = 3, *, scale: float = 0.0) -> str:
    """Format `value` to `digits` significant figures; integers below a million keep every digit.

    `scale` is the magnitude of the operands that produced `value`. A value that is rounding noise
    relative to it is formatted as 0, while an exact 1e-12 (scale 0) is preserved.
    """
    number = float(value)
    if math.isnan(number):
        return _("undefined")
    if math.isinf(number):
        return "∞" if number > 0 else "−∞"
    mantissa, exponent = _round_significant(number, digits, scale)
    if exponent:
        mantissa += "×10" + format_superscript(exponent)
    return mantissa.replace("-", "−")


def format_latex(value: SupportsFloat, digits: int = 4, *, scale: float = 0.0) -> str:
    number = float(value)
    if not math.isfinite(number):
        return rf"\text{{{format_number(number)}}}"
    mantissa, exponent = _round_significant(number, digits, scale)
    return rf"{mantissa}\times 10^{{{exponent}}}" if exponent else mantissa


def format_vector(values: Iterable[SupportsFloat], digits: int = 3, *, scale: float = 0.0) -> str:
    """Format as "(1, −0.5)". An entry that is rounding noise relative to the largest becomes 0."""
    numbers = [float(value) for value in values]
    scale = max([scale, *map(abs, numbers)])
    return "(" + ", ".join(format_number(number, digits, scale=scale) for number in numbers) + ")"


def format_linear_combination(weights: Sequence[float], names: Sequence[str]) -> str:
    """Return text such as "2x₁ − x₂", omitting zero terms and unit coefficients."""
    text = ""
    for weight, name in zip(weights, names, strict=True):
        if weight:
            magnitude = format_number(abs(weight))
            text += (" − " if weight < 0 else " + ") + ("" if magnitude == "1" and name else magnitude) + name
    return ("−" * text.startswith(" −") + text[3:]) or "0"


def format_fixed(value: float, decimals: int = 2) -> str:
    """Format with exactly `decimals` decimal places, and never as −0.00."""
    return f"{value:z.{decimals}f}".replace("-", "−")


def format_distinct(value: float, *reference_values: int, max_digits: int = 15, scale: float = 0.0) -> str:
    """Add digits, up to `max_digits`, until the text differs from `reference_values`: 1.0002, not 1."""
    texts = (format_number(value, digits, scale=scale) for digits in range(3, max_digits + 1))
    reference_texts = set(map(str, reference_values))
    return next((text for text in texts if text not in reference_texts), format_number(value, scale=scale))


def format_percent(fraction: SupportsFloat, digits: int = 3) -> str:
    """Format a fraction as a percentage, adding digits so that 99.99% does not round to 100%."""
    percent = 100 * float(fraction)
    while percent < 100 and digits < 12 and format_number(percent, digits) == "100":
        digits += 1
    return format_number(percent, digits, scale=100) + "%"


def format_count(count: int) -> str:
    return f"{count:,}"


def format_bytes(count: int) -> str:
    for unit, size in (("GB", 10**9), ("MB", 10**6), ("kB", 10**3)):
        if count >= size:
            return f"{format_number(count / size)} {unit}"
    return f"{count} B"


def serialise_number(value: SupportsFloat) -> str:
    """Serialise to 12 significant digits, for a field or a URL."""
    return f"{float(value) + 0.0:.12g}"


def serialise_row(values: Iterable[SupportsFloat]) -> str:
    """Serialise as space-separated numbers, such as `1 -0.5`."""
    return " ".join(map(serialise_number, values))


def format_superscript(number: int) -> str:
    return str(number).translate(_SUPERSCRIPT)


def format_subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPT)


def _round_significant(number: float, digits: int, scale: float) -> tuple[str, int]:
    """Return the mantissa text and the base-10 exponent, which is 0 for positional notation."""
    if abs(number) <= ROUNDING_NOISE * scale:
        return "0", 0
    mantissa, power = f"{number:.{digits - 1}e}".split("e")
    exponent = int(power)
    if -4 <= exponent < max(6, digits):
        mantissa, exponent = f"{number:.{max(0, digits - 1 - exponent)}f}", 0
    return (mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa), exponent
