"""One module per tab."""

from dataclasses import replace

from ....components.matrix_links import build_matrix_links
from ....components.tabs import build_tabbed_scene
from ....framework.lesson import Scene
from ....runtime import Context
from ....text import _
from ..state import State
from . import circle, surface


def build_scene(state: State, _context: Context) -> Scene:
    tabs = {"surface": (_("Shape"), surface.build_scene), "circle": (_("Round the unit circle"), circle.build_scene)}
    scene = build_tabbed_scene(state.view, tabs, state) if state.source.form.size == 2 else surface.build_scene(state)
    return replace(scene, controls=[*scene.controls, build_matrix_links(state.source.matrix, "quadratic")])
