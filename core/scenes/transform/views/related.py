"""The eigenvalues and eigenlines of A², A⁻¹, Aᵀ and A + cI."""

import numpy as np

from ....components.columns import build_column_handles, draw_columns, is_near_unit_scale
from ....framework.lesson import Scene
from ....maths.eigen import Eigensystem
from ....maths.floats import Array
from ....rendering.axes import choose_tick_step
from ....rendering.context import Component
from ....rendering.controls import Choice, Slider
from ....rendering.layout import Readout
from ....rendering.marks import Arrow, Dots, Line, Path
from ....rendering.palette import EIGEN, MUTED
from ....rendering.panel import LegendEntry
from ....rendering.plane import Plane
from ....rendering.shapes import CIRCLE
from ....rendering.viewport import Mark
from ....text import _
from ..content import format_eigenvalues, summarise_related_matrix
from ..model import compute_eigensystem, compute_related_eigensystem
from ..state import State
from .controls import build_matrix_field, build_matrix_tables
from .marks import compute_view_bounds, draw_eigenlines, draw_eigenvectors, draw_transformed_plane

_RELATION_LABELS = {"square": "A²", "inverse": "A⁻¹", "transpose": "Aᵀ", "shift": "A + cI"}


def build_scene(state: State) -> Scene:
    eigensystem, related = compute_eigensystem(state), compute_related_eigensystem(state)
    displayed, name = related or eigensystem, _RELATION_LABELS[state.relation]
    summary = summarise_related_matrix(state, related)
    marks = [
        *draw_transformed_plane(displayed.array, state.picture_visible),
        *(Line(vector, MUTED, width=1, dashed=True) for vector in eigensystem.vectors),
        *draw_eigenlines(displayed),
        *(draw_eigenvectors(displayed, displayed.array) if displayed.kind == "complex" else []),
        *draw_columns(displayed.array),
        *draw_columns(eigensystem.array, "A", ghost=True),
        *build_column_handles(state.A, "A"),
    ]
    # The bounds must contain the handles of A, and must not depend on c.
    fit_a_only = state.relation == "shift" or not is_near_unit_scale(displayed.array)
    plane = Plane(
        "plane",
        summary,
        marks,
        bounds=compute_view_bounds(eigensystem.array, eigensystem.array if fit_a_only else displayed.array),
        title=_("The plane after {name}").format(name=name if related else "A"),
        weight=1.6,
    )
    controls: list[Component] = [
        build_matrix_field("A", state.A),
        Choice("f", _("Compare A with"), state.relation, _RELATION_LABELS),
    ]
    if state.relation == "shift":
        controls.append(Slider("c", "c", state.shift, -3, 3, 0.05, play_seconds=5))
    label_template = _("Eigenvalues of {name}")
    controls.append(Readout(label_template.format(name="A"), format_eigenvalues(eigensystem)))
    if related:
        controls.append(Readout(label_template.format(name=name), format_eigenvalues(related)))
        controls.append(build_matrix_tables({name: related.rows}))
    return Scene([plane, _build_spectrum_plane(eigensystem, related, name)], summary, controls)


def _build_spectrum_plane(eigensystem: Eigensystem, related: Eigensystem | None, name: str) -> Plane:
    original_points, related_points = _locate_eigenvalues(eigensystem), _locate_eigenvalues(related or eigensystem)
    marks: list[Mark] = [Path(CIRCLE, MUTED, width=1, closed=True, dashed=True)]
    for index in (0, 1):
        colour = EIGEN[index if eigensystem.kind in ("distinct", "complex") else 0]
        marks.append(Dots(original_points[index], colour, radius=8, hollow=True))
        if related:
            marks.append(Arrow(related_points[index], colour, tail=original_points[index], width=1.5))
            marks.append(Dots(related_points[index], colour, radius=5))
    extent = 1.2 * float(np.abs([original_points, related_points]).max())
    # In steps of 1, 2 and 5, the scale seldom changes during a drag.
    extent = choose_tick_step(max(extent, 1.5 if is_near_unit_scale(eigensystem.array) else 0) or 1)
    return Plane(
        "spectrum",
        _("The eigenvalues in the complex plane"),
        marks,
        bounds=(-extent, extent, -extent, extent),
        axis_names=("Re λ", "Im λ"),
        title=_("Eigenvalues"),
        legend=[LegendEntry("A", MUTED, "○"), LegendEntry(name, MUTED, "●")],
    )


def _locate_eigenvalues(eigensystem: Eigensystem) -> Array:
    return np.array([(value.real, value.imag) for value in eigensystem.eigenvalues])
