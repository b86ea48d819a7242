"""Continuous paths from the identity to a 2×2 matrix that preserve its invariant subspaces."""

import math

import numpy as np

from .eigen import Eigensystem
from .exact import Rows, Vector, normalise_vector, scale_vector, transpose
from .floats import Array
from .real import Real

IDENTITY = np.eye(2)
QUARTER_TURN = np.array([[0.0, -1.0], [1.0, 0.0]])


def interpolate_matrix(eigensystem: Eigensystem, time: float, *, prefer_rotation: bool = False) -> Array:
    """Return the (2, 2) matrix at `time` on a path from I (time 0) to A (time 1).

    For real eigenvalues the path is linear, which preserves every eigenline. For complex ones it is Aᵗ,
    which preserves the invariant ellipse. With `prefer_rotation`, a negative multiple of I rotates by 180°.
    """
    if time in (0, 1):
        return eigensystem.array if time else IDENTITY
    if eigensystem.kind == "complex":
        angle, quarter_turn = eigensystem.angle, eigensystem.quarter_turn
    elif prefer_rotation and is_half_turn(eigensystem):
        angle, quarter_turn = math.pi, QUARTER_TURN
    else:
        return (1 - time) * IDENTITY + time * eigensystem.array
    rotation = math.cos(time * angle) * IDENTITY + math.sin(time * angle) * quarter_turn
    return abs(eigensystem.eigenvalues[0]) ** time * rotation


def is_half_turn(eigensystem: Eigensystem) -> bool:
    return eigensystem.kind == "scalar" and eigensystem.trace.sign < 0


def compute_invariant_ellipse(eigensystem: Eigensystem) -> Array:
    """Return the (2, 2) map from the unit circle to an ellipse of semi-major axis 1 that A only scales."""
    # With complex eigenvalues, cos θ·x + sin θ·Jx traces such an ellipse for any x.
    ellipse = np.column_stack([IDENTITY[0], eigensystem.quarter_turn[:, 0]])
    return ellipse / np.linalg.norm(ellipse, 2)


def compute_eigenbasis(eigensystem: Eigensystem) -> Rows:
    """Return X, with eigenvectors as columns and det X > 0. It is a rotation if A is symmetric."""
    first, second = (
        map(normalise_vector, eigensystem.directions) if eigensystem.is_symmetric else eigensystem.directions
    )
    return transpose([first, scale_vector(second, _compute_cross_product(first, second).sign)])


def interpolate_diagonalisation(eigensystem: Eigensystem, time: float) -> tuple[Array, Array]:
    """Return the cumulative map M and MX, each (2, 2), as X⁻¹, Λ and X act in turn from `time` 0 to 3."""
    first, second = transpose(compute_eigenbasis(eigensystem))
    basis = np.array([first, second], dtype=float).T
    # Exact arithmetic, since the eigenlines may be parallel to within float precision.
    area = max(float(_compute_cross_product(first, second)), 1e-100)
    separation = math.atan2(area, basis[:, 0] @ basis[:, 1])
    # Interpolating angles, not entries, keeps the basis non-singular.
    basis_weight = max(1 - time, time - 2, 0)
    angles = basis_weight * math.atan2(first[1], first[0]) + np.array(
        [0, (1 - basis_weight) * math.pi / 2 + basis_weight * separation]
    )
    rotated = np.array([np.cos(angles), np.sin(angles)]) * np.hypot(*basis) ** basis_weight
    scale_weight = min(max(time - 1, 0), 1)
    transformed_basis = rotated * (1 - scale_weight + scale_weight * np.array(eigensystem.values, dtype=float))
    if time in (0, 3):
        return interpolate_matrix(eigensystem, time / 3), transformed_basis
    (a, b), (c, d) = basis
    return transformed_basis @ np.array([[d, -b], [-c, a]]) / area, transformed_basis


def compute_orbit(eigensystem: Eigensystem, start: tuple[float, float], step_count: int) -> Array:
    """Return the rows x, Ax, A²x, …: at most `step_count` + 1, stopping at 0 or before overflow or underflow."""
    line_index = eigensystem.find_eigenline(start)
    # Repeated multiplication would amplify rounding errors along the dominant eigenline.
    matrix = eigensystem.array if line_index is None else float(eigensystem.values[line_index]) * IDENTITY
    points = [np.array(start, dtype=float)]
    while len(points) <= step_count and 1e-200 < np.abs(points[-1]).max() < 1e200:
        nilpotent = len(points) == 2 and not (eigensystem.trace or eigensystem.determinant)
        points.append(np.zeros(2) if nilpotent else matrix @ points[-1])
    return np.array(points)


def _compute_cross_product(first: Vector, second: Vector) -> Real:
    return first[0] * second[1] - first[1] * second[0]
