"""The draggable points, and their PCA."""

import math
from dataclasses import dataclass

import numpy as np

from ....maths.pca import PCA, fit_pca
from ....rendering.context import Box
from ..state import State
from .variables import Variables


@dataclass(frozen=True, eq=False)
class PointCloud:
    X: np.ndarray
    mean: np.ndarray
    scale: np.ndarray
    D: np.ndarray
    """A rotation whose columns are PC1 and PC2."""
    variances: np.ndarray

    @property
    def Z(self) -> np.ndarray:
        return (self.X - self.mean) / self.scale

    @property
    def covariance(self) -> np.ndarray:
        return self.Z.T @ self.Z / (len(self.X) - 1)

    @property
    def variance_ratios(self) -> np.ndarray:
        return self.variances / self.variances.sum()

    @property
    def variables(self) -> Variables:
        """Unlike a table's, they include a component with no variance."""
        pca = PCA(self.mean, self.scale, self.D.T, self.variances, np.diag(self.covariance))
        return Variables(pca, ["x", "y"], lambda count: self.covariance[:count, :count], [], np.empty((2, 0)))

    @property
    def reconstruction(self) -> np.ndarray:
        d = self.D[:, :1]
        return self.Z @ d @ d.T * self.scale + self.mean

    def compute_bounds(self, *extra_points: np.ndarray) -> Box:
        """Bound the points, the origin and `extra_points` by round numbers, which rarely change in a drag."""
        corners = np.vstack([self.X, (0, 0), *extra_points])
        unit = 10 ** np.floor(np.log10(np.ptp(corners, axis=0).max() / 2))
        left, bottom = (np.floor(corners.min(axis=0) / unit - 0.3) * unit).tolist()
        right, top = (np.ceil(corners.max(axis=0) / unit + 0.3) * unit).tolist()
        return left, right, bottom, top


def fit_cloud(state: State) -> PointCloud:
    X = np.array(state.points)
    # Only the steps tab plots standardised points. Elsewhere, scaling would distort the right angles.
    pca = fit_pca(X, scale=state.scale and state.view == "steps", centre=state.centre)
    x, y = pca.components[0] * (1 if pca.components[0] @ state.previous_direction >= 0 else -1)
    variances = np.append(pca.variances, 0.0)[:2]
    return PointCloud(X, pca.mean, pca.scale, np.array([[x, -y], [y, x]]), variances)


def split_variance(cloud: PointCloud, degrees: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the mean square of the points along, and across, the line at each angle."""
    rotated = (cloud.Z @ [1, 1j])[:, None] * np.exp(-1j * np.radians(degrees))
    along, across = ((part**2).sum(axis=0) / (len(rotated) - 1) for part in (rotated.real, rotated.imag))
    return along, across


def compute_angle(direction: np.ndarray) -> float:
    return math.degrees(math.atan2(direction[1], direction[0]))


def wrap_line_angle(degrees: float) -> float:
    """Return the angle of the same line between −90° and 90°."""
    return degrees - 180 * round(degrees / 180)


def transform_points(cloud: PointCloud, points: np.ndarray, step: float, project: bool = True) -> np.ndarray:
    """Return `points`, shape (n, 2), at `step` from 0 to 4: centred, rotated, projected onto PC1, decoded."""
    centring, rotation, projection, decoding = np.clip(step - np.arange(4), 0, 1)
    # Decoding undoes the rotation, and then the centring.
    rotation -= min(1, 2 * decoding)
    centring -= max(0, 2 * decoding - 1)
    Z = (points - centring * cloud.mean) / cloud.scale**centring
    pc2 = cloud.D[:, 1]
    pc2_scores = (points - cloud.mean) / cloud.scale @ pc2
    Z = Z - project * projection * np.outer(pc2_scores, pc2 * cloud.scale ** (1 - centring))
    rotor = np.exp(-1j * rotation * math.atan2(cloud.D[1, 0], cloud.D[0, 0]))
    positions = Z @ [1, 1j] * rotor
    return np.column_stack([positions.real, positions.imag])
