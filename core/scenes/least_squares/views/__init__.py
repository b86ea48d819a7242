"""The lesson's five tabs."""

from ....components.tabs import build_tabbed_scene
from ....framework.lesson import Scene
from ....runtime import Context
from ....text import _
from ..state import State
from . import noise, point_fit, pseudo_inverse, system, table_fit


def build_scene(state: State, context: Context) -> Scene:
    views = {
        "system": (_("Rows and columns"), system.build_scene),
        "pseudo": (_("Pseudo-inverse"), pseudo_inverse.build_scene),
        "noise": (_("Noise and a small σ"), noise.build_scene),
        "fit": (_("Fit points"), point_fit.build_scene),
        "table": (_("Fit a table"), table_fit.build_scene),
    }
    return build_tabbed_scene(state.view, views, state, context)
