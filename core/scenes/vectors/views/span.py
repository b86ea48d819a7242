"""Linear combinations of u and v, and their span."""

from dataclasses import replace

import numpy as np

from ....framework.lesson import Scene
from ....maths import exact
from ....maths.floats import Array
from ....maths.least_squares import compute_residual_norm
from ....maths.vectors import project_vector
from ....numbers import format_linear_combination, format_number, format_vector
from ....rendering.bounds import compute_drag_bounds
from ....rendering.buttons import LessonLink, Presets
from ....rendering.context import Box, Component
from ....rendering.controls import Choice, Slider, Toggle
from ....rendering.layout import Collapsible, Readout, Row
from ....rendering.marks import Arrow, Dots, Grid, Label, Line, Path
from ....rendering.palette import FOREGROUND, MUTED, SKY
from ....rendering.panel import LegendEntry
from ....rendering.plane import Plane
from ....rendering.right_angle import RightAngle
from ....rendering.space import Arrow3D, Curve, Dots3D, Label3D, Primitive
from ....rendering.viewport import Mark
from ....text import _
from ..content import describe_span, format_angle, format_term, summarise_span
from ..model import analyse_dependence, compute_combination, get_weights, list_tested_vectors, solve_combination
from ..state import State
from . import space
from .vector_inputs import VECTOR_COLOURS, build_dimension_choice, build_vector_field, draw_draggable_vector, get_tip

_MAX_SLIDER_WEIGHT = 4
_MAX_PATH_RATIO = 2


def build_scene(state: State) -> Scene:
    u, v, w = state.vectors
    distance = compute_residual_norm(exact.transpose([u, v]), get_weights(state), w)
    summary, controls = summarise_span(state, float(distance)), _build_controls(state, float(distance))
    tips = [get_tip(state, name) for name in state.visible_names]
    has_residual = state.visible_count == 3 and bool(distance)
    if state.dimension == 3:
        radius = space.compute_radius(tips if state.visible_count == 3 else [*tips, *_compute_path(state)])
        legend = [LegendEntry(_("span"), SKY, "■")]
        return space.build_space_scene(
            state, summary, _draw_space(state, radius, has_residual), radius, controls, legend
        )
    marks = [*_draw_span(state), *_draw_combination(state, has_residual)]
    marks += [mark for name in state.visible_names for mark in draw_draggable_vector(state, name)]
    return Scene([Plane("plane", summary, marks, bounds=_compute_bounds(state, tips))], summary, controls)


def _compute_bounds(state: State, tips: list[Array]) -> Box:
    """Include the path of the default weights unless it is too long. The sliders then never rescale the view."""
    path = _compute_path(replace(state, manual_weights=None))
    is_short = np.abs(path).max() <= _MAX_PATH_RATIO * np.abs(tips).max()
    return compute_drag_bounds([*tips, *path] if is_short else tips, min_extent=3)


def _build_controls(state: State, distance: float) -> list[Component]:
    (u, v, _w), (a, b) = state.vectors, map(float, get_weights(state))
    controls: list[Component] = [
        *(build_vector_field(state, name) for name in state.visible_names),
        _build_weight_slider("a", _("a, the weight of u"), a),
    ]
    if state.visible_count > 1:
        controls.append(_build_weight_slider("b", _("b, the weight of v"), b))
    if state.manual_weights and state.visible_count == 3:
        controls.append(Presets("", {_("Find the best weights"): {"mix": ""}}))
    shown = Choice("shown", _("Vectors shown"), str(state.visible_count), {"1": "u", "2": "u, v", "3": "u, v, w"})
    controls.append(Row([shown, build_dimension_choice(state)]))
    if state.dimension == 2:
        controls.append(Toggle("grid", _("Show the span"), state.grid_visible))
    if state.visible_count < 3:
        return controls
    matrix_text = ";".join(map(" ".join, zip(*state.u.cells, *state.v.cells, strict=True)))
    details: list[Component] = [
        Readout(_("Span of u and v"), describe_span(solve_combination(state).rank)),
        Readout(_("Signed area between them"), format_number(exact.compute_determinant([u, v])))
        if state.dimension == 2
        else Readout(_("Angle between them"), format_angle(project_vector(u, v))),
        Readout("au + bv", format_vector(compute_combination(state))),
        Readout(_("Distance left to w"), format_number(distance)),
        LessonLink(_("The same as Ax = b"), "least-squares", {"A": matrix_text, "b": state.w.text}),
    ]
    return [*controls, Collapsible(_("More numbers"), details)]


def _build_weight_slider(name: str, label: str, weight: float) -> Slider:
    limit, text = _MAX_SLIDER_WEIGHT, format_number(weight)
    clipped = float(np.clip(weight, -limit, limit))
    return Slider(name, label, clipped, -limit, limit, 0.05, value_text=text, play_seconds=4)


def _find_basis(state: State) -> list[Array]:
    """Return a basis of the span of whichever of u and v are visible."""
    pivots = analyse_dependence(list_tested_vectors(state)[1]).echelon.pivots
    return [get_tip(state, "uv"[index]) for index in pivots if index < min(state.visible_count, 2)]


def _compute_path(state: State) -> tuple[Array, Array]:
    """Return au and au + bv."""
    return float(get_weights(state)[0]) * get_tip(state, "u"), np.array(compute_combination(state), dtype=float)


def _draw_span(state: State) -> list[Mark]:
    match _find_basis(state):
        case [u, v] if state.grid_visible:
            return [
                Grid(np.column_stack([u, v]), SKY),
                Path([0 * u, u, u + v, v], SKY, width=1, closed=True, fill=0.18),
            ]
        case [direction] if state.grid_visible or state.visible_count > 1:
            return [Line(direction, SKY, width=12, opacity=0.3), Line(direction, MUTED, _("span"), width=1)]
    return []


def _draw_combination(state: State, has_residual: bool) -> list[Mark]:
    """Draw au, then bv from its tip, then the residual to w."""
    (a, b), (corner, end), w = map(float, get_weights(state)), _compute_path(state), get_tip(state, "w")
    marks: list[Mark] = [
        Arrow(corner, VECTOR_COLOURS["u"], width=2, dashed=True),
        Arrow(end, VECTOR_COLOURS["v"], tail=corner, width=2, dashed=True),
    ]
    if state.visible_count == 1 or solve_combination(state).rank == 2:
        if a != 1:
            marks.append(Label(corner, format_term(a, "u"), VECTOR_COLOURS["u"], optional=True))
        if b:
            marks.append(Label((corner + end) / 2, format_term(b, "v"), VECTOR_COLOURS["v"], optional=True))
    if state.visible_count == 2:
        marks.append(Arrow(end, FOREGROUND, format_linear_combination([a, b], "uv")))
    if has_residual:
        marks += [Path([end, w], FOREGROUND, width=1.5, dashed=True), Dots(end), Label(end, "au + bv")]
        marks += [] if state.manual_weights else [RightAngle(end, -end, w - end)]
    return marks


def _draw_space(state: State, radius: float, has_residual: bool) -> list[Primitive]:
    corner, end = _compute_path(state)
    primitives = [
        *space.draw_span(_find_basis(state), radius),
        Arrow3D(corner, VECTOR_COLOURS["u"], width=2, dashed=True),
        Arrow3D(end, VECTOR_COLOURS["v"], tail=corner, width=2, dashed=True),
        *space.draw_named_vectors(state, state.visible_names),
        *(space.draw_angle(state, radius / 4) if state.visible_count > 1 else []),
    ]
    if has_residual:
        primitives.append(Curve([end, get_tip(state, "w")], FOREGROUND, width=1.5, dashed=True))
    if has_residual or state.visible_count == 2:
        primitives += [Dots3D(end), Label3D(end, "au + bv")]
    return primitives
