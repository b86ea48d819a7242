"""One module for each tab."""

from ....framework.lesson import Scene
from ....runtime import Context
from ..model import run_search
from ..state import State
from . import matrix, search


def build_scene(state: State, context: Context) -> Scene:
    build_tab = search.build_scene if state.view == "search" else matrix.build_scene
    return build_tab(run_search(state, context), context)
