"""The lesson's tabs."""

from dataclasses import replace

from ....components.matrix_links import build_matrix_links
from ....components.tabs import build_tabbed_scene
from ....framework.lesson import Scene
from ....maths.matrix import Matrix
from ....rendering.buttons import LessonLink
from ....rendering.context import Component
from ....rendering.layout import Note
from ....runtime import Context
from ....text import _
from ..state import State
from . import diagonalisation, eigenlines, orbit, products, related


def build_scene(state: State, _context: Context) -> Scene:
    tabs = {
        "move": (_("Eigenlines"), eigenlines.build_scene),
        "steps": (_("Diagonalise"), diagonalisation.build_scene),
        "orbit": (_("Repeat"), orbit.build_scene),
        "related": ("A², A⁻¹, Aᵀ, A + cI", related.build_scene),
        "compose": (_("AB and BA"), products.build_scene),
    }
    scene = build_tabbed_scene(state.view, tabs, state)
    matrix_field, *controls = scene.controls
    links = build_matrix_links(state.A, "transform")
    return replace(scene, controls=[matrix_field, *_offer_larger_matrix(state.larger_matrix), *controls, links])


def _offer_larger_matrix(matrix: Matrix | None) -> list[Component]:
    if matrix is None:
        return []
    size = matrix.shape[0]
    link = LessonLink(_("Open your {size}×{size} matrix in Eigenvalues").format(size=size), "eigen", {"A": matrix.text})
    return [link, Note(_("This picture shows the 2×2 matrix in the cells above."))]
