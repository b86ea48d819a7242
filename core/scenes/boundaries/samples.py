"""Generated sets of points, as URL parameters."""

import numpy as np

from ...framework.params import Params
from ...maths.floats import Array
from ...numbers import serialise_number
from ...text import N_

_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


def _generate_ellipse(count: int, centre: complex, x_radius: float, y_radius: float, degrees: float = 0) -> np.ndarray:
    """Fill an ellipse evenly with a Fibonacci spiral. Points are complex numbers."""
    indices = np.arange(count)
    disc = np.sqrt((indices + 0.5) / count) * np.exp(1j * _GOLDEN_ANGLE * indices)
    rotated = (x_radius * disc.real + 1j * y_radius * disc.imag) * np.exp(1j * np.radians(degrees))
    return centre + rotated.round(2)


def _generate_spiral(count: int, radii: tuple[float, float], revolutions: float) -> np.ndarray:
    return np.linspace(*radii, count) * np.exp(2j * np.pi * revolutions * np.arange(count) / count)


def _serialise_classes(a: Array, b: Array) -> Params:
    return {
        name: ";".join(f"{serialise_number(z.real)} {serialise_number(z.imag)}" for z in points.round(2))
        for name, points in (("a", a), ("b", b))
    }


CLUSTER_AND_ARC = _serialise_classes(
    _generate_ellipse(10, -0.2 + 0.5j, 1.3, 0.9, 20),
    (0.3 + 0.2j) + _generate_spiral(12, (2.3, 3.1), 0.62) * (-0.35 - 0.94j),
)
EQUAL_COVARIANCES = _serialise_classes(
    _generate_ellipse(10, -1 + 1j, 2.2, 0.9, 25), _generate_ellipse(10, 1 - 1j, 2.2, 0.9, 25)
)
RING = _serialise_classes(_generate_ellipse(10, 0.2, 1.3, 1), _generate_spiral(12, (2.8, 3.1), 1))
CORNERS = _serialise_classes(
    np.concatenate([_generate_ellipse(5, 1.8 + 1.8j, 1, 1), _generate_ellipse(5, -1.8 - 1.8j, 1, 1, 70)]),
    np.concatenate([_generate_ellipse(5, -1.8 + 1.8j, 1, 1, 140), _generate_ellipse(5, 1.8 - 1.8j, 1, 1, 210)]),
)
OUTLIERS = _serialise_classes(
    _generate_ellipse(10, -2.8, 0.8, 1.8),
    np.concatenate([_generate_ellipse(6, -1.1, 0.5, 1.8), _generate_ellipse(5, 3.1, 0.6, 1.2)]),
)
UNEQUAL_VARIANCES = _serialise_classes(_generate_ellipse(10, -0.5, 0.6, 0.6), _generate_ellipse(12, 2, 1.8, 3.2))
SPIRALS = _serialise_classes(_generate_spiral(16, (0.5, 3.7), 1.2), -_generate_spiral(14, (0.5, 3.1), 0.98))

SAMPLES = {
    N_("An island in a bay"): CLUSTER_AND_ARC,
    N_("Two clouds of one shape"): EQUAL_COVARIANCES,
    N_("A ring round a cloud"): RING,
    N_("Opposite corners"): CORNERS,
    N_("Stragglers"): OUTLIERS,
    N_("Narrow beside wide"): UNEQUAL_VARIANCES,
    N_("Two spirals"): SPIRALS,
}
