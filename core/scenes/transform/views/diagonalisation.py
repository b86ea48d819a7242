"""A = XΛX⁻¹ animated in three stages, or the reason that no such X exists."""

import math

import numpy as np

from ....components.columns import build_column_handles, draw_columns, is_near_unit_scale
from ....framework.lesson import Scene
from ....maths import exact
from ....maths.motion import compute_eigenbasis, interpolate_diagonalisation
from ....numbers import format_number, format_subscript
from ....rendering.context import Component
from ....rendering.controls import Choice, Slider
from ....rendering.layout import Note, Readout
from ....rendering.marks import Arrow, Grid, Line
from ....rendering.palette import EIGEN, MUTED
from ....rendering.plane import Plane
from ....text import _
from ..content import summarise_diagonalisation
from ..model import compute_eigenline_angle, compute_eigensystem
from ..state import State
from .controls import build_eigenvalue_readouts, build_matrix_field, build_matrix_tables, build_picture_toggle
from .marks import compute_view_bounds, draw_eigenlines, draw_eigenvectors, draw_transformed_plane


def build_scene(state: State) -> Scene:
    eigensystem = compute_eigensystem(state)
    if len(eigensystem.directions) < 2:
        return _build_non_diagonalisable_scene(state)
    current, transformed_basis = interpolate_diagonalisation(eigensystem, state.diagonalisation_time)
    basis = compute_eigenbasis(eigensystem)
    # X may contain −v₂ to keep det X positive, but the arrow must keep the sign of v₂.
    signs = np.sign((np.array(basis, dtype=float).T * eigensystem.vectors).sum(axis=1))
    marks = [
        *draw_transformed_plane(current, state.picture_visible, grid=Grid(transformed_basis, MUTED, opacity=0.3)),
        *draw_columns(eigensystem.array, "A", ghost=True),
        *build_column_handles(state.A, "A"),
    ]
    for i, tip in enumerate((transformed_basis * signs).T):
        name = {0.0: "v{0}", 3.0: "λ{0}v{0}"}.get(state.diagonalisation_time, "").format(format_subscript(i + 1))
        marks += [Line(tip, EIGEN[i], width=1.5), Arrow(tip, EIGEN[i], name, width=4)]
    keyframes = [interpolate_diagonalisation(eigensystem, time)[0] for time in (1, 2, 3)]
    basis_name, inverse_name = ("Q", "Qᵀ") if eigensystem.is_symmetric else ("X", "X⁻¹")
    stage_labels = {"0": "I", "1": inverse_name, "2": "Λ" + inverse_name, "3": f"{basis_name}Λ{inverse_name}"}
    summary = summarise_diagonalisation(eigensystem, math.ceil(state.diagonalisation_time))
    bounds = compute_view_bounds(*keyframes if is_near_unit_scale(np.array(keyframes)) else [current])
    controls: list[Component] = [
        build_matrix_field("A", state.A),
        Slider("step", _("Three moves"), state.diagonalisation_time, 0, 3, 0.01, play_seconds=6),
        Choice("step", _("Stop at"), f"{state.diagonalisation_time:g}", stage_labels),
        build_picture_toggle(state),
        build_matrix_tables({basis_name: basis, "Λ": exact.build_diagonal(eigensystem.values)}),
        Readout(_("Angle between the eigenlines"), format_number(compute_eigenline_angle(eigensystem)) + "°"),
    ]
    return Scene([Plane("plane", summary, marks, bounds=bounds)], summary, controls)


def _build_non_diagonalisable_scene(state: State) -> Scene:
    eigensystem = compute_eigensystem(state)
    if eigensystem.kind == "complex":
        summary = _("A does not diagonalise with real numbers: it has no eigenline to put in X.")
        reason = _("Λ can only scale along lines, and A turns every line. The ellipse is what it keeps.")
    else:
        summary = _("A does not diagonalise: X needs two eigenlines, and A has only one.")
        reason = _("Both columns of X would lie on that line, so X would have no inverse.")
    marks = [
        *draw_transformed_plane(eigensystem.array, state.picture_visible),
        *draw_eigenlines(eigensystem),
        *draw_eigenvectors(eigensystem, eigensystem.array),
        *draw_columns(eigensystem.array, "A"),
        *build_column_handles(state.A, "A"),
    ]
    plane = Plane("plane", summary, marks, bounds=compute_view_bounds(eigensystem.array))
    readouts = build_eigenvalue_readouts(eigensystem)
    return Scene([plane], summary, [build_matrix_field("A", state.A), Note(reason), *readouts])
