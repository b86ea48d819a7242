"""A polynomial of degree at most two in the plane, and the curve on which it is 0."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from .exact import Signature, to_rows
from .floats import RELATIVE_TOLERANCE, Array
from .quadratic import QuadraticForm

type CurveType = Literal["ellipse", "hyperbola", "parabola", "crossing", "parallel", "line", "none"]


@dataclass(frozen=True, eq=False)
class Conic:
    """g(x) = Σ curvatureᵢ uᵢ² + slopeᵢ uᵢ + height, where u is x − origin along the axes.

    An `origin` near the data avoids cancellation when the data are far from (0, 0).
    """

    origin: Array
    axes: Array
    """The principal axes as unit vectors, one per row."""
    curvatures: Array
    """The eigenvalues of A, largest first. Those that are rounding noise are exactly 0."""
    slopes: Array
    constant: float

    @classmethod
    def from_taylor_expansion(cls, origin: Array, A: Array, rank: int, gradient: Array, constant: float) -> Conic:
        """Build g from its value and `gradient` at `origin`. All but the `rank` largest |λ| of `A` become 0."""
        values, columns = np.linalg.eigh(A)
        values[np.argsort(-np.abs(values))[rank:]] = 0
        order = np.argsort(-values)
        axes = columns.T[order]
        return cls(origin, axes, values[order], axes @ gradient, float(constant))

    def evaluate(self, points: ArrayLike) -> Array:
        """Map `points` of shape (..., 2) to g, of shape (...)."""
        u = (np.asarray(points) - self.origin) @ self.axes.T
        return u**2 @ self.curvatures + u @ self.slopes + self.constant

    @cached_property
    def coefficients(self) -> tuple[Array, Array, float]:
        """A, w and c of g(x) = xᵀAx + wᵀx + c."""
        A = self.axes.T * self.curvatures @ self.axes
        w = self.slopes @ self.axes - 2 * A @ self.origin
        return (A + A.T) / 2 + 0.0, w + 0.0, float(self.evaluate((0, 0)))

    @property
    def signature(self) -> Signature:
        signs = np.sign(self.curvatures).tolist()
        return Signature(signs.count(1), signs.count(-1), signs.count(0))

    @cached_property
    def form(self) -> QuadraticForm:
        """The quadratic part, xᵀAx."""
        A, (values,), axes = (
            to_rows([list(map(Fraction, row)) for row in array])
            for array in (self.coefficients[0], [self.curvatures], self.axes)
        )
        return QuadraticForm(A, self.signature, values, axes)

    @cached_property
    def centre(self) -> Array:
        """The point where g is stationary along each axis of non-zero curvature."""
        is_curved = self.curvatures != 0
        return self.origin - self.slopes[is_curved] / (2 * self.curvatures[is_curved]) @ self.axes[is_curved]

    @cached_property
    def curve_type(self) -> CurveType:
        is_flat = self.curvatures == 0
        if is_flat.all():
            return "line" if self.slopes.any() else "none"
        slope_scale = np.abs(self.slopes).max() + np.sqrt(np.abs(self.curvatures).max())
        if (np.abs(self.slopes[is_flat]) > RELATIVE_TOLERANCE * slope_scale).any():
            return "parabola"
        level = float(self.evaluate(self.centre))
        if abs(level) <= RELATIVE_TOLERANCE * max(1, abs(self.constant)):
            level = 0
        if self.signature.positive and self.signature.negative:
            return "hyperbola" if level else "crossing"
        if level * self.curvatures.sum() >= 0:
            return "none"
        return "parallel" if is_flat.any() else "ellipse"
