"""The inverse tab: the pseudo-inverse A⁺ = VΣ⁺Uᵀ."""

import numpy as np

from ....framework.lesson import Scene
from ....maths.svd import Svd
from ....numbers import format_number
from ....rendering.heatmap import Block
from ....rendering.layout import Readout
from ....text import _
from ..state import State
from . import controls
from .heatmaps import build_heatmap_scene


def build_scene(_state: State, svd: Svd) -> Scene:
    (row_count, column_count), rank = svd.shape, svd.rank
    equation = [
        Block("V", svd.Vt.T, highlighted_shape=(column_count, rank), colour_limit=1),
        Block("Σ⁺", np.array(svd.sigma_pseudo_inverse, dtype=float), operator="·", highlighted_shape=(rank, rank)),
        Block("Uᵀ", svd.U.T, operator="·", highlighted_shape=(rank, row_count), colour_limit=1),
        Block("A⁺", np.array(svd.pseudo_inverse, dtype=float), operator="="),
    ]
    if rank == row_count == column_count:
        summary = _("No σ is 0, so undoing the three moves in reverse gives A⁻¹ = VΣ⁻¹Uᵀ.")
    elif rank < len(svd.values):
        summary = _("A σ of 0 cannot be undone, so it stays 0. Invert only the others to get A⁺.")
    else:
        summary = _("A is not square, so it has no inverse. Inverting each σ gives A⁺ instead.")
    sidebar = controls.build_singular_value_readouts(svd)
    if rank:
        condition_number = svd.values[0] / svd.values[rank - 1]
        sidebar.append(Readout(_("Largest σ over smallest non-zero σ"), format_number(condition_number)))
    return build_heatmap_scene([equation], summary, sidebar)
