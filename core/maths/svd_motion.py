"""A continuous path from I to A through the three factors of its SVD."""

import math

import numpy as np

from .floats import Array
from .svd import Svd


def interpolate_svd(svd: Svd, time: float) -> Array:
    """I at time 0, Vᵀ at 1, ΣVᵀ at 2 and A at 3. A 2×3 or 3×2 matrix is padded to 3×3."""
    size = max(svd.shape)
    vt_fraction, sigma_fraction, u_fraction = np.clip(time - np.arange(3), 0, 1)
    scales = 1 - sigma_fraction + sigma_fraction * np.pad(svd.sigma, (0, size - len(svd.sigma)))
    rotated = _interpolate_orthogonal(_pad_with_identity(svd.Vt, size), vt_fraction)
    return _interpolate_orthogonal(_pad_with_identity(svd.U, size), u_fraction) @ (scales[:, None] * rotated)


def measure_rotation_degrees(orthogonal: Array) -> float:
    """Return the angle left after undoing any reflection: anticlockwise in 2-D, from 0 to 180 in 3-D."""
    rotation = orthogonal * _compute_reflection_scales(orthogonal, 1)
    if len(rotation) == 2:
        return math.degrees(math.atan2(rotation[1, 0], rotation[0, 0]))
    sine = np.linalg.norm(rotation - rotation.T) / math.sqrt(8)
    return math.degrees(math.atan2(sine, (np.trace(rotation) - 1) / 2))


def _interpolate_orthogonal(orthogonal: Array, fraction: float) -> Array:
    """Interpolate from I. A reflection is not reachable by rotation, so its last axis scales through 0."""
    if fraction in (0, 1):
        return orthogonal if fraction else np.eye(len(orthogonal))
    if len(orthogonal) == 2:
        angle = fraction * math.radians(measure_rotation_degrees(orthogonal))
        rotation = np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
    else:
        from scipy.spatial.transform import Rotation

        full_rotation = Rotation.from_matrix(orthogonal * _compute_reflection_scales(orthogonal, 1))
        rotation = Rotation.from_rotvec(fraction * full_rotation.as_rotvec()).as_matrix()
    return rotation * _compute_reflection_scales(orthogonal, fraction)


def _compute_reflection_scales(orthogonal: Array, fraction: float) -> Array:
    scales = np.ones(len(orthogonal))
    if np.linalg.det(orthogonal) < 0:
        scales[-1] = 1 - 2 * fraction
    return scales


def _pad_with_identity(orthogonal: Array, size: int) -> Array:
    padded = np.eye(size)
    padded[: len(orthogonal), : len(orthogonal)] = orthogonal
    return padded
