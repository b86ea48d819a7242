"""One module per tab."""

from ....components.tabs import build_tabbed_scene
from ....framework.lesson import Scene
from ....runtime import Context
from ....text import _
from ..state import State
from . import compare, form


def build_scene(state: State, _context: Context) -> Scene:
    tabs = {
        "compare": (_("Line or curve"), compare.build_scene),
        "form": (_("The form behind the curve"), form.build_scene),
    }
    return build_tabbed_scene(state.view, tabs, state)
