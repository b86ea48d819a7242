"""How an error in b propagates to x, for a 2×2 matrix with one small singular value."""

from dataclasses import dataclass

import numpy as np

from .floats import Array

# Rotations by the angles of a 3-4-5 triangle keep every entry a short decimal.
U = np.array([[0.8, -0.6], [0.6, 0.8]])
V = np.array([[0.6, -0.8], [0.8, 0.6]])


@dataclass(frozen=True, eq=False)
class Recovery:
    """x recovered from b = Ax + e, where A = U diag(1, σ₂) Vᵀ."""

    A: Array
    inverse: Array
    """A⁻¹ or, if σ₂ is truncated, the pseudo-inverse of the rank-1 approximation."""
    noiseless_estimate: Array
    """The estimate of x for e = 0."""
    estimate: Array
    error: float


def recover_solution(sigma2: float, x: Array, e: Array, truncate: bool) -> Recovery:
    """Estimate `x` from b = Ax + `e`, both of shape (2,). With `truncate`, `sigma2` is treated as 0."""
    A = U @ np.diag([1, sigma2]) @ V.T
    inverse = V @ np.diag([1, 0 if truncate else 1 / sigma2]) @ U.T
    noiseless = V[:, 0] * (V[:, 0] @ x) if truncate else x
    estimate = noiseless + inverse @ e
    return Recovery(A, inverse, noiseless, estimate, float(np.linalg.norm(estimate - x)))
