"""Bounds of the visible region, as (left, right, bottom, top)."""

import math

import numpy as np
from numpy.typing import ArrayLike

from .context import Box


def round_up_extent(extent: float) -> float:
    """Return one of nine values in each decade, so that an axis keeps its length through most frames of a drag."""
    power = 10.0 ** math.floor(math.log10(extent))
    return power * next(n for n in (1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10.0001) if n * power >= extent)


def compute_symmetric_bounds(points: ArrayLike, margin: float = 1.2, min_extent: float = 0.0) -> Box:
    """Return origin-centred bounds that contain `points`, quantised so that they seldom change."""
    extent = margin * float(np.abs(np.asarray(points, dtype=float)).max(initial=0))
    half_extent = round_up_extent(max(extent, min_extent) or 1.0)
    return -half_extent, half_extent, -half_extent, half_extent


def compute_drag_bounds(points: ArrayLike, min_extent: float = 4) -> Box:
    """Return bounds of at least `min_extent`, unless every coordinate is below 0.1."""
    extent = np.abs(np.asarray(points, dtype=float)).max()
    return compute_symmetric_bounds(points, margin=1.1, min_extent=0 if 0 < extent < 0.1 else min_extent)


def compute_data_bounds(points: ArrayLike, margin: float = 0.14) -> Box:
    """Return the bounding box of `points` (n, 2), padded by `margin` times its longer side."""
    array = np.asarray(points, dtype=float)
    low, high = array.min(axis=0), array.max(axis=0)
    padding = margin * (high - low).max() or 1.0
    return low[0] - padding, high[0] + padding, low[1] - padding, high[1] + padding
