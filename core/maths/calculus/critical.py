"""Critical points, found in floats by Newton's method."""

import math
from dataclasses import dataclass
from itertools import product

import numpy as np

from .function import Function, Point, compute_hessian_eigenvalues

URL_PRECISION = 1e-11
"""The relative precision of a point in a URL, which stores 12 significant digits."""
_SINGULARITY_TOLERANCE = 1e-13
_MAX_DETERMINANT_CHANGE = 1e-3
_MAX_NEWTON_STEPS = 30


@dataclass(frozen=True)
class CriticalPoint:
    point: Point
    kind: str
    """`minimum`, `maximum` or `saddle`."""
    eigenvalues: tuple[float, float]
    """Of the Hessian, in ascending order."""


def compute_newton_target(function: Function, point: Point) -> Point | None:
    """Return the critical point of the second-order expansion at `point`, or None if the Hessian is singular."""
    _value, f_x, f_y, a, b, c = function.evaluate_point(point, 2)
    determinant = a * c - b * b
    if abs(determinant) <= _SINGULARITY_TOLERANCE * (abs(a * c) + b * b):
        return None
    return point[0] - (c * f_x - b * f_y) / determinant, point[1] - (a * f_y - b * f_x) / determinant


def find_nearby_critical_point(function: Function, point: Point, max_distance: float) -> CriticalPoint | None:
    """Return the non-degenerate critical point one Newton step of at most `max_distance` away, or None.

    Near a degenerate one, such as that of x³ + y², the Hessian can be definite. That case is
    detected by a large relative change in the determinant along the step.
    """
    try:
        target = compute_newton_target(function, point)
        if target is None or math.dist(point, target) > max_distance:
            return None
        before, after = (function.evaluate_point(endpoint, 2)[3:] for endpoint in (point, target))
    except ValueError, OverflowError:
        return None
    initial_determinant, determinant = (a * c - b * b for a, b, c in (before, after))
    if abs(determinant - initial_determinant) > _MAX_DETERMINANT_CHANGE * abs(initial_determinant):
        return None
    low, high = map(float, compute_hessian_eigenvalues(*after))
    kind = "saddle" if determinant < 0 else "minimum" if after[0] > 0 else "maximum"
    return CriticalPoint(target, kind, (low, high))


def find_critical_points(function: Function, half_width: float) -> list[CriticalPoint]:
    """Run Newton's method from a grid in ±`half_width`. Points may be missed, but none is spurious."""
    results: list[CriticalPoint] = []
    for x, y in product(np.linspace(-0.93 * half_width, 0.95 * half_width, 8).tolist(), repeat=2):
        critical = _solve_from_start(function, (x, y), half_width)
        if critical is None or max(map(abs, critical.point)) > half_width:
            continue
        if all(math.dist(critical.point, other.point) > 1e-6 * half_width for other in results):
            results.append(critical)
    return results


def _solve_from_start(function: Function, point: Point, half_width: float) -> CriticalPoint | None:
    for _ in range(_MAX_NEWTON_STEPS):
        try:
            target = compute_newton_target(function, point)
        except ValueError, OverflowError:
            return None
        if target is None:
            return None
        if math.dist(point, target) < 1e-9 * half_width:
            return find_nearby_critical_point(function, target, 1e-9 * half_width)
        point = target
    return None
