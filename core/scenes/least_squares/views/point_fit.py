"""A line or a polynomial through draggable points, with each squared residual drawn."""

import numpy as np

from ....components.points import build_point_handles
from ....framework.lesson import Scene
from ....maths.floats import Array
from ....maths.regression import compute_r_squared
from ....numbers import format_linear_combination, format_number
from ....rendering.buttons import Button, Presets
from ....rendering.context import Box, Component
from ....rendering.layout import Collapsible, Note, Readout
from ....rendering.marks import Path
from ....rendering.palette import RESIDUAL
from ....rendering.plane import Plane
from ....rendering.viewport import Mark
from ....runtime import Context
from ....text import _
from ..content import summarise_point_fit
from ..model import fit_points, list_power_names
from ..samples import POINT_SETS
from ..state import MAX_POINTS, State
from .controls import build_degree_slider
from .marks import SOLUTION_COLOUR, TARGET_COLOUR, PolynomialGraph


def build_scene(state: State, _context: Context) -> Scene:
    fit, points = fit_points(state), np.array(state.points)
    x, y = points.T
    marks: list[Mark] = [*_build_residual_squares(points, fit.residuals), PolynomialGraph(fit.curve)]
    marks += build_point_handles(state.points, TARGET_COLOUR)
    squared_error = format_number(fit.residual_norm**2, scale=1e-6 * float(y @ y))
    equation = format_linear_combination(fit.display_coefficients.tolist(), list_power_names(state.degree))
    explained_fraction = compute_r_squared(fit, y)
    note = _("Click to add a point, up to {limit}. Double-click one to remove it.")
    details = [
        Readout("R²", _("undefined") if explained_fraction is None else format_number(explained_fraction, 4, scale=1)),
        Readout(_("Rank of A"), f"{fit.rank} / {state.degree + 1}"),
    ]
    controls: list[Component] = [
        build_degree_slider(state),
        Presets(_("Points"), {_(name): {"points": text} for name, text in POINT_SETS.items()}),
        Button("add-point", _("Add a point")),
        Note(note.format(limit=MAX_POINTS)),
        Readout("y", equation, SOLUTION_COLOUR),
        Readout(_("Total area of the squares"), squared_error, RESIDUAL),
        Collapsible(_("More numbers"), details),
    ]
    summary = summarise_point_fit(state.degree, fit.rank, squared_error)
    plane = Plane("points", summary, marks, bounds=_compute_bounds(x, y), click="point")
    return Scene([plane], summary, controls)


def _build_residual_squares(points: Array, residuals: Array) -> list[Mark]:
    fitted_points = points - np.outer(residuals, (0, 1))
    offsets = np.outer(-residuals, (1, 0))
    corners = np.stack([points, fitted_points, fitted_points + offsets, points + offsets], axis=1)
    return [
        Path(corners, RESIDUAL, width=1, closed=True, fill=0.16, opacity=0.6),
        Path(corners[:, :2], RESIDUAL, width=2.5),
    ]


def _compute_bounds(x: Array, y: Array) -> Box:
    left, bottom = min(-5, np.floor(x.min() - 0.3)), min(-4, np.floor(y.min() - 0.3))
    return left, max(5, np.ceil(x.max() + 0.3)), bottom, max(4, np.ceil(y.max() + 0.3))
