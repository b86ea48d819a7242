"""The three tabs."""

from ....components.tabs import build_tabbed_scene
from ....framework.lesson import Scene
from ....runtime import Context
from ....text import _
from ..state import State
from . import fit, race, rules


def build_scene(state: State, _context: Context) -> Scene:
    views = {
        "fit": (_("Plane and bowl"), fit.build_scene),
        "race": (_("Race to a minimum"), race.build_scene),
        "rules": (_("Check the rules"), rules.build_scene),
    }
    return build_tabbed_scene(state.view, views, state)
