"""The main view: a plane and a second-order surface, fitted to f at a point."""

import numpy as np

from ....components.camera import build_plotly_button
from ....framework.lesson import Scene
from ....maths.calculus.expansion import Expansion
from ....maths.floats import Array
from ....maths.matrix import Matrix
from ....numbers import format_number, format_vector
from ....rendering.axes import Axis
from ....rendering.buttons import LessonLink
from ....rendering.context import Component
from ....rendering.controls import Slider, Toggle
from ....rendering.layout import Readout
from ....rendering.marks import Arrow, Dots, Path
from ....rendering.palette import FOREGROUND
from ....rendering.panel import LegendEntry
from ....rendering.plane import Chart, Plane
from ....rendering.shapes import CIRCLE
from ....rendering.viewport import Mark
from ....text import _
from ..content.summaries import summarise_fit
from ..model import expand_at_point
from ..model.terrain import compute_terrain
from ..state import State
from . import contour_map
from .controls import build_function_controls, build_point_handle
from .surface import TANGENT_COLOUR, build_surface_panel, get_quadratic_colour

_SLICE_POSITIONS = np.linspace(-1, 1, 61)


def build_scene(state: State) -> Scene:
    expansion, terrain = expand_at_point(state), compute_terrain(state)
    radius, summary = state.radius_fraction * terrain.half_width, summarise_fit(expansion)
    marks = [
        contour_map.build_layer(terrain, show_classes=state.show_classes),
        *_build_neighbourhood_marks(expansion, radius, state.show_slice),
        *(contour_map.build_class_labels(terrain) if state.show_classes else []),
        build_point_handle(state, _("The point of the expansion")),
    ]
    title, legend = _("The Hessian's class") if state.show_classes else "", contour_map.build_legend(terrain)
    plane = Plane("map", summary, marks, bounds=terrain.bounds, axis_names=("x", "y"), title=title, legend=legend)
    controls: list[Component] = [
        *build_function_controls(state, terrain, _("At the point")),
        Slider("radius", _("Radius"), state.radius_fraction, 0.01, 0.6, value_text=format_number(radius)),
        *_build_readouts(expansion),
        Toggle("classes", _("Colour by the Hessian's class"), state.show_classes),
        Toggle("close", _("Close up on the point"), state.close_up),
        Toggle("slice", _("Slice and errors"), state.show_slice),
    ]
    if state.show_slice:
        controls += [_build_error_readout(expansion, radius), _build_slice_chart(expansion, radius)]
    if expansion.hessian:
        params = {"A": Matrix.from_rows(np.array(expansion.hessian.rows, dtype=float)).text}
        controls.append(LessonLink(_("H as a quadratic form"), "quadratic", params))
    surface = build_surface_panel(state, expansion, terrain, radius)
    return Scene([plane, surface], summary, controls, exports=[build_plotly_button()])


def _choose_slice_direction(expansion: Expansion) -> Array:
    """Return the unit gradient or, if there is none, an eigenvector of the Hessian, preferring a null one."""
    gradient = np.array(expansion.gradient, dtype=float)
    if gradient.any() and not expansion.critical_kind:
        return gradient / np.hypot(*gradient)
    if not expansion.hessian:
        return np.array([1.0, 0])
    null_indices = [index for index, value in enumerate(expansion.hessian.values) if not value]
    return expansion.hessian.axes[null_indices[0] if null_indices else 0]


def _build_neighbourhood_marks(expansion: Expansion, radius: float, show_slice: bool) -> list[Mark]:
    if not expansion.gradient:
        return []
    centre, offset = expansion.centre, radius * _choose_slice_direction(expansion)
    marks: list[Mark] = [
        Path(centre + radius * CIRCLE, get_quadratic_colour(expansion), closed=True, fill=0.15, width=1.5),
    ]
    if show_slice:
        marks.append(Path([centre - 1.5 * offset, centre + 1.5 * offset], FOREGROUND, width=1, dashed=True))
    return marks if expansion.critical_kind else [*marks, Arrow(centre + offset, FOREGROUND, "∇f", tail=centre)]


def _build_slice_chart(expansion: Expansion, radius: float) -> Chart:
    distances = 1.5 * radius * _SLICE_POSITIONS
    offsets = np.outer(distances, _choose_slice_direction(expansion))
    curves = [(expansion.function.compute_heights(*(expansion.centre + offsets).T), FOREGROUND, False)]
    if expansion.gradient:
        curves.append((expansion.evaluate_polynomial(offsets, 1), TANGENT_COLOUR, True))
    if expansion.hessian:
        curves.append((expansion.evaluate_polynomial(offsets, 2), get_quadratic_colour(expansion), False))
    marks: list[Mark] = [
        Path(np.column_stack([distances, heights]), colour, dashed=dashed) for heights, colour, dashed in curves
    ]
    if expansion.value is not None:
        marks.append(Dots([0, float(expansion.value)]))
    central_heights = np.array([heights[10:-10] for heights, _colour, _dashed in curves])
    low, high = (-1, 1) if np.isnan(central_heights).all() else (np.nanmin(central_heights), np.nanmax(central_heights))
    margin = 0.15 * (high - low)
    title = _("A slice along the dashed line")
    return Chart(
        "slice",
        title,
        marks,
        x=Axis(distances[0], distances[-1], _("Distance from the point")),
        y=Axis(low - margin, high + margin, format_tick=format_number),
        title=title,
        legend=[LegendEntry("f", FOREGROUND)],
    )


def _build_readouts(expansion: Expansion) -> list[Component]:
    undefined, form = _("undefined"), expansion.hessian
    gradient = format_vector(expansion.gradient, 4) if expansion.gradient else undefined
    if expansion.critical_kind and any(expansion.gradient):
        gradient = "≈ (0, 0)"
    hessian = "; ".join(", ".join(map(format_number, row)) for row in form.rows) if form else ""
    return [
        Readout("f", undefined if expansion.value is None else format_number(expansion.value, 5)),
        Readout(_("Gradient, ∇f"), gradient),
        Readout(_("Hessian, H"), f"[{hessian}]" if form else undefined, get_quadratic_colour(expansion)),
        Readout(_("Eigenvalues of H"), ", ".join(map(format_number, form.values)) if form else undefined),
    ]


def _build_error_readout(expansion: Expansion, radius: float) -> Readout:
    def format_error(order: int) -> str:
        scale = float(np.abs(expansion.evaluate_polynomial(radius * CIRCLE, order)).max())
        return format_number(expansion.compute_max_error(radius * CIRCLE, order), scale=100 * scale)

    is_defined = expansion.hessian and not np.isnan(expansion.compute_max_error(radius * CIRCLE, 1))
    errors = f"{format_error(1)}, {format_error(2)}" if is_defined else _("undefined")
    return Readout(_("Rim error: plane, surface"), errors)
