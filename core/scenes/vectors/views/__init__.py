"""The lesson's tabs."""

from ....components.tabs import build_tabbed_scene
from ....framework.lesson import Scene
from ....runtime import Context
from ....text import _
from ..state import State
from . import dot_product, independence, matrices, norms, span


def build_scene(state: State, _context: Context) -> Scene:
    tabs = {
        "span": (_("Combinations and span"), span.build_scene),
        "dot": (_("Dot product"), dot_product.build_scene),
        "independence": (_("Independence"), independence.build_scene),
        "norms": (_("Norms"), norms.build_scene),
        "matrices": (_("Matrix arithmetic"), matrices.build_scene),
    }
    return build_tabbed_scene(state.view, tabs, state)
