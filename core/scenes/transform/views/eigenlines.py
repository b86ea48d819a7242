"""The plane animated from I to A, with a fan of vectors of which only eigenvectors keep their lines."""

import math

import numpy as np

from ....components.columns import build_column_handles, draw_columns, is_near_unit_scale
from ....framework.lesson import Scene
from ....maths.eigen import Eigensystem
from ....maths.floats import Array
from ....maths.motion import interpolate_matrix, is_half_turn
from ....numbers import format_distinct, format_number, format_vector
from ....rendering.buttons import Presets
from ....rendering.cached_controls import CachedControls
from ....rendering.context import Component, Point
from ....rendering.controls import Choice, Slider, Toggle
from ....rendering.layout import Heading, Note, Readout, Row
from ....rendering.marks import Arrow, Grid, Label, Line, Path
from ....rendering.palette import BASIS, EIGEN, MUTED, PROBE, SKY
from ....rendering.panel import LegendEntry
from ....rendering.plane import Plane
from ....rendering.shapes import CIRCLE
from ....rendering.viewport import Mark
from ....text import N_, _
from ..content import describe_eigenspaces, summarise_eigensystem
from ..model import compute_eigen_coordinates, compute_eigensystem, get_probe
from ..state import State
from .controls import build_eigenvalue_readouts, build_matrix_field
from .marks import (
    build_probe_handle,
    compute_view_bounds,
    draw_eigenlines,
    draw_eigenvectors,
    draw_unit_circle,
    draw_unit_square,
)
from .trace_map import build_trace_map

_FAN_RADIUS = 1.5
_FAN_VECTORS = _FAN_RADIUS * CIRCLE[4::8]
_PRESET_MATRICES = {
    N_("Stretch: two eigenlines"): "2 0;0 1/2",
    N_("Mirror: one eigenline flips"): "0 1;1 0",
    N_("Scalar: every line"): "2 0;0 2",
    N_("Shear: one eigenline"): "1 1;0 1",
    N_("Turn: no eigenline"): "cos(60°) -sin(60°);sin(60°) cos(60°)",
    N_("Slanted turn: an ellipse"): "1 -2;1 0",
    N_("Projection: singular"): "1/2 1/2;1/2 1/2",
    N_("Zero: everything to 0"): "0 0;0 0",
}


def build_scene(state: State) -> Scene:
    eigensystem = compute_eigensystem(state)
    current = interpolate_matrix(eigensystem, state.time, prefer_rotation=state.half_turn_motion == "turn")
    if state.eigenlines_visible:
        summary = f"{summarise_eigensystem(eigensystem)} {describe_eigenspaces(eigensystem)}"
    else:
        summary = _("A moves the whole plane. Its columns, Ae₁ and Ae₂, are where the two basis vectors land.")
    bounds = compute_view_bounds(
        eigensystem.array if is_near_unit_scale(eigensystem.array) else current, radius=_FAN_RADIUS
    )
    legend = [LegendEntry(_("Other vectors leave their dashed lines"), MUTED, "➝")] if state.fan_visible else []
    plane = Plane("plane", summary, _draw_layers(state, eigensystem, current), bounds=bounds, weight=2.2, legend=legend)
    panels: list[Component] = [plane, build_trace_map(eigensystem, current)] if state.trace_map_visible else [plane]
    layers = (
        ("fan", N_("Fan of vectors"), state.fan_visible),
        ("eigenlines", N_("Eigenlines"), state.eigenlines_visible),
        ("probe", N_("A vector x"), state.probe_visible),
        ("grid", N_("Moving grid"), state.grid_visible),
        ("area", N_("Area"), state.area_visible),
        ("circle", N_("Unit circle"), state.circle_visible),
        ("picture", N_("Warp a picture"), state.picture_visible),
        ("map", N_("Trace–determinant chart"), state.trace_map_visible),
    )
    controls: list[Component] = [
        build_matrix_field("A", state.A),
        CachedControls((_build_animation_controls, state.time), lambda: _build_animation_controls(state.time)),
        *_build_motion_controls(state, eigensystem),
        *_build_readouts(state, eigensystem),
        CachedControls(
            layers, lambda: [Heading(_("Show")), Row([Toggle(key, _(text), on) for key, text, on in layers])]
        ),
    ]
    return Scene(panels, summary, controls)


def _draw_layers(state: State, eigensystem: Eigensystem, current: Array) -> list[Mark]:
    marks: list[Mark] = [Grid(current, SKY)] if state.grid_visible else []
    x = get_probe(state) if state.probe_visible else None
    if state.circle_visible:
        marks += draw_unit_circle(current)
    if state.area_visible or state.picture_visible:
        marks += draw_unit_square(current, state.picture_visible)
    if state.fan_visible:
        marks += _draw_fan(current)
    if state.eigenlines_visible:
        marks += draw_eigenlines(eigensystem, highlighted_index=eigensystem.find_eigenline(x) if x else None)
        marks += draw_eigenvectors(eigensystem, current, _FAN_RADIUS)
    if x:
        marks += _draw_probe(eigensystem, x, current, labelled=state.time == 1)
    marks += draw_columns(current, "A" if state.time == 1 else "")
    if state.time < 1:  # The handles stay at the columns of A while the arrows move.
        marks += [Label(state.A.array[:, j], name, BASIS[j]) for j, name in enumerate(("Ae₁", "Ae₂"))]
    if state.time == 0:
        marks += [Label(current[:, j], name, BASIS[j]) for j, name in enumerate(("e₁", "e₂"))]
    if state.area_visible:
        area = (
            format_number(eigensystem.determinant)
            if state.time == 1
            else format_number(np.linalg.det(current), scale=1)
        )
        marks.append(Label(current.sum(axis=1), _("area {area}").format(area=area), optional=True))
    return marks + build_column_handles(state.A, "A")


def _draw_fan(current: Array) -> list[Mark]:
    """Draw each vector's image, its initial position dashed, and the shaded triangle between the two."""
    triangles = np.zeros((len(_FAN_VECTORS), 3, 2))
    triangles[:, 1], triangles[:, 2] = _FAN_VECTORS, _FAN_VECTORS @ current.T
    return [
        Path(triangles, MUTED, width=0, fill=0.1),
        Path(triangles[:, :2], MUTED, width=1, dashed=True, opacity=0.6),
        Arrow(triangles[:, 2], MUTED, width=1.5, opacity=0.8),
    ]


def _build_animation_controls(time: float) -> list[Component]:
    presets = {_(name): {"A": A, "v": "", "larger": ""} for name, A in _PRESET_MATRICES.items()}
    return [
        Presets(_("Kinds of matrix"), presets, menu=True),
        Slider("t", _("From I to A"), time, 0, 1, 0.005, value_text=f"t = {format_number(time)}", play_seconds=3),
    ]


def _build_readouts(state: State, eigensystem: Eigensystem) -> list[Component]:
    readouts = build_eigenvalue_readouts(eigensystem) if state.eigenlines_visible else []
    if state.area_visible or state.trace_map_visible:
        readouts.append(Readout(_("Determinant (signed area)"), format_number(eigensystem.determinant)))
    if state.trace_map_visible:
        readouts.append(Readout(_("Trace"), format_number(eigensystem.trace)))
    if state.probe_visible:
        x = get_probe(state)
        readouts.append(Readout("x → Ax", _format_probe(eigensystem, x), PROBE))
        coordinates = compute_eigen_coordinates(eigensystem, x) if state.eigenlines_visible else None
        if coordinates and eigensystem.kind == "distinct" and all(map(math.isfinite, coordinates)):
            scale = 100 * max(abs(float(entry)) for entry in coordinates)  # x has only 12 digits.
            readouts.append(Readout("x = c₁v₁ + c₂v₂", f"c = {format_vector(coordinates, scale=scale)}", PROBE))
    return readouts


def _draw_probe(eigensystem: Eigensystem, x: Point, current: Array, labelled: bool) -> list[Mark]:
    line_index = eigensystem.find_eigenline(x)
    if line_index is None:
        span_line, colour, label = Line(x, PROBE, width=1, dashed=True, opacity=0.5), PROBE, "Ax"
    else:
        colour = EIGEN[line_index if eigensystem.kind == "distinct" else 0]
        span_line = Line(x, colour, width=14, opacity=0.22)
        label = f"Ax = λx, λ = {format_number(eigensystem.values[line_index])}"
    return [
        span_line,
        Arrow(current @ x, colour, label if labelled else "", width=3),
        Arrow(x, PROBE, "x", width=2, dashed=True),
        build_probe_handle(x),
    ]


def _format_probe(eigensystem: Eigensystem, x: Point) -> str:
    scale = 100 * float((np.abs(eigensystem.array) @ np.abs(x)).max())  # x has only 12 digits.
    return f"{format_vector(x)} → {format_vector(eigensystem.array @ x, scale=scale)}"


def _build_motion_controls(state: State, eigensystem: Eigensystem) -> list[Component]:
    controls: list[Component] = []
    if is_half_turn(eigensystem):
        options = {"flip": _("A flip of every line"), "turn": _("A half turn")}
        controls.append(Choice("motion", _("Two motions end here"), state.half_turn_motion, options))
        if state.half_turn_motion == "turn":
            return controls
    if eigensystem.kind != "complex" and any(value.sign < 0 for value in eigensystem.values):
        min_eigenvalue = min(map(float, eigensystem.values))
        template = _(
            "To flip without leaving its line, a vector must pass through 0. "
            "So the plane goes flat on the way, at t = {time}."
        )
        controls.append(Note(template.format(time=format_distinct(1 / (1 - min_eigenvalue), 1))))
    return controls
