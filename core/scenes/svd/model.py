"""Quantities derived from the state and its SVD."""

import numpy as np

from ...components.dial import measure_angle
from ...maths.floats import Array
from ...maths.svd import Svd
from .state import VIEWS, State, compute_cached_svd


def compute_svd(state: State) -> Svd:
    svd = compute_cached_svd(state.matrix)
    return svd.orient_towards(state.previous_v1) if state.previous_v1 and svd.shape == (2, 2) else svd


def choose_rank(state: State, svd: Svd) -> int:
    """Return k, the number of layers kept: all of them, unless `requested_rank` is set."""
    k = svd.rank if state.requested_rank is None else min(state.requested_rank, svd.rank)
    return max(k, 1) if state.view == "compress" else k


def list_views(state: State) -> list[str]:
    """Return the views that support the matrix's shape."""
    supported = {"moves": {*state.matrix.shape} <= {2, 3}, "pair": state.matrix.shape == (2, 2)}
    return [view for view in VIEWS if supported.get(view, True)]


def choose_view(state: State) -> str:
    views = list_views(state)
    return state.view if state.view in views else views[0]


def compute_image_angle(svd: Svd, degrees: float | Array) -> Array:
    """Return the angle in degrees between Ap and Aq, for p at `degrees` and q at `degrees` + 90."""
    double_angle = 2 * np.radians(degrees - measure_angle(svd.Vt[0]))
    ratio = svd.sigma[1] / (svd.sigma[0] or 1)
    return np.degrees(np.arctan2(2 * ratio, (ratio**2 - 1) * np.sin(double_angle)))
