"""The factors tab: U, Σ and Vᵀ as heat maps."""

import numpy as np

from ....framework.lesson import Scene
from ....maths.svd import Svd
from ....rendering.controls import Toggle
from ....rendering.heatmap import Block
from ....text import _
from ..content import summarise_approximation
from ..model import choose_rank
from ..state import State
from . import controls
from .heatmaps import build_approximation_block, build_heatmap_scene, build_sum_block


def build_scene(state: State, svd: Svd) -> Scene:
    factors = svd.normalise_signs_separately() if state.separate_signs else svd
    (row_count, column_count), k, matrix = svd.shape, choose_rank(state, svd), state.matrix.array
    is_product_correct = factors.has_same_product(svd)
    if not state.separate_signs:
        summary = summarise_approximation(svd, k)
    elif is_product_correct:
        summary = _("Here the signs happen to match, so the product is A. That is only luck.")
    else:
        summary = _("Found separately, a u and its v disagree in sign, so the product is not A.")
    blocks = [
        Block("U", factors.U, highlighted_shape=(row_count, k), colour_limit=1),
        Block("Σ", np.array(factors.sigma_matrix, dtype=float), operator="·", highlighted_shape=(k, k)),
        Block("Vᵀ", factors.Vt, operator="·", highlighted_shape=(k, column_count), colour_limit=1),
    ]
    if is_product_correct:
        product = build_approximation_block(matrix, svd, k, "=", "A")
    else:
        product = build_sum_block(matrix, factors, k, "=", _("not A"))
    toggle = Toggle("separate", _("Find U and V separately (a mistake)"), state.separate_signs)
    return build_heatmap_scene([[*blocks, product]], summary, [*controls.build_rank_controls(svd, k), toggle])
