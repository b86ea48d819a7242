"""The lesson's tabs."""

from dataclasses import replace

from ....components.matrix_links import build_matrix_links
from ....components.tabs import build_tabbed_scene
from ....framework.lesson import Scene
from ....rendering.buttons import DownloadButton
from ....runtime import Context
from ....text import _
from ..state import State
from . import markov, powers, reduction, space, spectrum


def build_scene(state: State, _context: Context) -> Scene:
    tabs = {
        "space": (_("Eigenlines"), space.build_scene),
        "spectrum": (_("Complex plane"), spectrum.build_scene),
        "reduce": (_("Row reduction"), reduction.build_scene),
        "powers": (_("Powers"), powers.build_scene),
        "markov": (_("Markov chain"), markov.build_scene),
    }
    if state.A.shape != (3, 3):
        del tabs["space"]
    scene = build_tabbed_scene(state.view if state.view in tabs else "spectrum", tabs, state)
    return replace(
        scene,
        controls=[*scene.controls, build_matrix_links(state.A, "eigen")],
        exports=[DownloadButton("working", _("Download full working")), *scene.exports],
    )
