"""One module for each tab, and the panels and controls that they share."""

from ....components.tabs import build_tabbed_scene
from ....framework.lesson import Scene
from ....runtime import Context
from ....text import _
from ..state import State
from . import covariance, lda, rebuild, scores, steps, tables, variables, why


def build_scene(state: State, context: Context) -> Scene:
    views = {
        "scores": (_("Scores"), scores.build_scene),
        "variables": (_("Correlation circle"), variables.build_scene),
        "tables": (_("Tables"), tables.build_scene),
        "rebuild": (_("Rebuild"), rebuild.build_scene),
        "lda": (_("PCA or LDA"), lda.build_scene),
        "why": (_("Why it works"), why.build_scene),
        "steps": (_("Step by step"), steps.build_scene),
        "covariance": (_("Covariance matrix"), covariance.build_scene),
    }
    return build_tabbed_scene(state.active_view, views, state, context)
