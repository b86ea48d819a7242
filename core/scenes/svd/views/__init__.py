"""One module per tab."""

from dataclasses import replace

from ....components.matrix_links import build_matrix_links
from ....components.tabs import build_tabbed_scene
from ....framework.lesson import Scene
from ....runtime import Context
from ....text import _
from ..model import choose_view, compute_svd, list_views
from ..state import State
from . import compress, factors, inverse, layers, moves, pair
from .controls import build_matrix_inputs


def build_scene(state: State, _context: Context) -> Scene:
    tabs = {
        "moves": (_("Three moves"), moves.build_scene),
        "pair": (_("Perpendicular pair"), pair.build_scene),
        "factors": ("U, Σ, Vᵀ", factors.build_scene),
        "layers": (_("Rank-one layers"), layers.build_scene),
        "compress": (_("Fewer rows or columns"), compress.build_scene),
        "inverse": (_("Pseudo-inverse"), inverse.build_scene),
    }
    supported_tabs = {view: tabs[view] for view in list_views(state)}
    scene = build_tabbed_scene(choose_view(state), supported_tabs, state, compute_svd(state))
    controls = [*build_matrix_inputs(state.matrix), *scene.controls, build_matrix_links(state.matrix, "svd")]
    return replace(scene, controls=controls)
