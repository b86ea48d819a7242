"""The form tab: the quadratic boundary beside the contours of xᵀAx."""

from dataclasses import replace

import numpy as np

from ....framework.lesson import Scene
from ....maths.conic import Conic
from ....maths.floats import Array
from ....numbers import format_number, format_subscript
from ....rendering.context import Component
from ....rendering.layout import Readout
from ....rendering.marks import Line
from ....rendering.palette import EIGEN, FOREGROUND, NEGATIVE, POSITIVE
from ....rendering.panel import LegendEntry
from ....rendering.plane import Plane
from ....rendering.table import Table
from ....rendering.viewport import Mark
from ....text import _
from ..content import summarise_boundary
from ..model import fit_classifier
from ..state import CURVED_METHODS, State
from . import controls
from .marks import DecisionRegions, build_data_plane, compute_bounds

LOG_ODDS_LEVELS = (2, 8, 20)


def build_scene(state: State) -> Scene:
    g = fit_classifier(state, state.curved_method).log_odds
    A = g.coefficients[0]
    sidebar: list[Component] = [
        controls.build_sample_menu(),
        controls.build_method_choice("curved", _("The curve"), state.curved_method, CURVED_METHODS),
        *controls.build_editing_controls(state),
        Table(
            _("A, in g(x) = xᵀAx + wᵀx + c"),
            [[format_number(entry, scale=np.abs(A).max()) for entry in row] for row in A],
            brackets=True,
        ),
        Readout(_("Eigenvalues of A"), ", ".join(map(format_number, g.curvatures))),
        controls.build_boundary_readouts(state),
    ]
    background = [DecisionRegions(g, LOG_ODDS_LEVELS), *_draw_principal_axes(g, g.centre)]
    panels = [build_data_plane(state, "curved", state.curved_method, background), _build_form_plane(state, g)]
    return Scene(panels, summarise_boundary(g), sidebar, below=controls.build_point_fields(state))


def _build_form_plane(state: State, g: Conic) -> Plane:
    quadratic_part = replace(g, origin=np.zeros(2), slopes=np.zeros(2), constant=0)
    marks = [DecisionRegions(quadratic_part, LOG_ODDS_LEVELS), *_draw_principal_axes(g, np.zeros(2))]
    return Plane(
        "form",
        _("The contours of xᵀAx"),
        marks if g.curvatures.any() else [],
        bounds=compute_bounds(state),
        axis_names=("x", "y"),
        linked_plane="curved",
        title=_("xᵀAx alone"),
        legend=[LegendEntry("> 0", POSITIVE), LegendEntry("= 0", FOREGROUND), LegendEntry("< 0", NEGATIVE, "╍")],
    )


def _draw_principal_axes(g: Conic, centre: Array) -> list[Mark]:
    return [
        Line(axis, EIGEN[i], f"λ{format_subscript(i + 1)} = {format_number(value)}", through=centre, width=1.5)
        for i, (axis, value) in enumerate(zip(g.axes, g.curvatures, strict=True))
        if g.curvatures.any()
    ]
