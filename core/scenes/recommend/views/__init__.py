"""One module for each tab."""

from ....framework.lesson import Scene
from ....runtime import Context
from ..model import compute_recommendation
from ..state import State
from . import error, tastes


def build_scene(state: State, context: Context) -> Scene:
    build_tab = tastes.build_scene if state.view == "tastes" else error.build_scene
    return build_tab(compute_recommendation(state, context), context)
