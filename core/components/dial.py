"""A handle constrained to the unit circle. Its position is an angle in degrees."""

import math

import numpy as np
from numpy.typing import ArrayLike

from ..framework.events import Drag
from ..maths.floats import Array
from ..numbers import format_number
from ..rendering.axes import Axis

_PARALLEL_TOLERANCE = 1e-9


def to_unit_vector(degrees: ArrayLike) -> Array:
    """Return unit vectors of shape (..., 2). Multiples of 90° give exact zeros."""
    radians = np.radians(np.asarray(degrees))
    return np.stack([np.cos(radians), np.sin(radians)], axis=-1).round(15) + 0.0


def measure_angle(vector: ArrayLike) -> float:
    """Return the angle of a 2-D vector, in degrees from 0 to 360."""
    x, y = np.asarray(vector, dtype=float)
    return math.degrees(math.atan2(y, x)) % 360


def find_parallel_line(degrees: float, lines: Array) -> int | None:
    """Return the index of the unit vector in `lines` (n, 2) that is parallel, within URL precision."""
    sines = np.abs(lines @ to_unit_vector(degrees + 90))
    return int(sines.argmin()) if sines.min() < _PARALLEL_TOLERANCE else None


def build_angle_axis(label: str, count: int) -> Axis:
    """Build an axis in units of 90°, so that its ticks fall on right angles."""
    return Axis(0, count, label, integer_ticks=True, format_tick=lambda quarters: f"{format_number(90 * quarters)}°")


def snap_angle(event: Drag, snap_directions: Array) -> float:
    """Return the angle of a unit direction (n, 2), or its opposite, within the snap radius; else whole degrees."""
    angle = measure_angle(event.free_point)
    candidates = np.concatenate([snap_directions, -snap_directions])
    distances = np.hypot(*(candidates - to_unit_vector(angle)).T)
    if distances.min() <= event.snap_radius:
        return round(measure_angle(candidates[distances.argmin()]), 10)
    return round(angle) % 360
