"""Thread-local mpmath contexts, because concurrent requests would race on the global precision."""

import threading
from fractions import Fraction
from typing import Any

import mpmath

_thread_state = threading.local()


def get_mpmath_context(bits: int) -> Any:
    """Return this thread's mpmath context, set to `bits` of precision."""
    if not hasattr(_thread_state, "context"):
        _thread_state.context = mpmath.MPContext()
    _thread_state.context.prec = bits
    return _thread_state.context


def to_fraction(number: Any) -> Fraction:
    """Convert an mpmath float exactly."""
    mantissa, exponent = abs(number).man_exp
    return int(mantissa if number > 0 else -mantissa) * Fraction(2) ** exponent
