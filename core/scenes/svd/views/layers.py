"""The layers tab: A as a sum of rank-one matrices."""

import numpy as np

from ....framework.lesson import Scene
from ....maths.svd import Svd
from ....numbers import format_subscript
from ....rendering.heatmap import Block
from ....text import _
from ..content import summarise_approximation
from ..model import choose_rank
from ..state import State
from . import controls
from .heatmaps import build_approximation_block, build_heatmap_scene

_MAX_VISIBLE_LAYERS = 6


def build_scene(state: State, svd: Svd) -> Scene:
    k, matrix = choose_rank(state, svd), state.matrix.array
    colour_limit = float(np.abs(matrix).max())
    # The visible range always includes layer k.
    start = max(0, min(k - _MAX_VISIBLE_LAYERS + 1, svd.rank - _MAX_VISIBLE_LAYERS))
    indices = range(start, min(start + _MAX_VISIBLE_LAYERS, svd.rank))
    terms = [
        Block(
            "σ{0}u{0}v{0}ᵀ".format(format_subscript(i + 1)) + " + …" * (i == indices[-1] < svd.rank - 1),
            svd.layers[i],
            operator="+" if i > start else "…" if i else "",
            highlighted_shape=None if i < k else (0, 0),
            colour_limit=colour_limit,
        )
        for i in indices
    ]
    error = Block(
        _("error"),
        svd.layers[k:].sum(axis=0),
        operator="=",
        colour_limit=colour_limit,
        noise_scale=svd.sigma[k:].max(initial=0),
    )
    approximation = build_approximation_block(matrix, svd, k, "−", f"A{format_subscript(k)}")
    difference = [Block("A", matrix), approximation, error]
    equations = [terms, difference] if terms else [difference]
    return build_heatmap_scene(equations, summarise_approximation(svd, k), controls.build_rank_controls(svd, k))
