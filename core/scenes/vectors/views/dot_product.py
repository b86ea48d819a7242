"""The dot product as a projection and as an angle."""

import math

import numpy as np

from ....framework.lesson import Scene
from ....maths import exact
from ....maths.vectors import Projection, project_vector, sample_arc
from ....numbers import format_number, format_vector
from ....rendering.bounds import compute_drag_bounds
from ....rendering.buttons import Presets
from ....rendering.context import Component
from ....rendering.layout import Collapsible, Readout
from ....rendering.marks import Label, Line, Path
from ....rendering.palette import FOREGROUND, MUTED, PROBE, SKY
from ....rendering.panel import LegendEntry
from ....rendering.plane import Plane
from ....rendering.right_angle import RightAngle
from ....rendering.space import Curve
from ....rendering.viewport import Mark
from ....text import _
from ..content import format_angle, summarise_dot_product
from ..state import State
from . import space
from .vector_inputs import VECTOR_COLOURS, build_dimension_choice, build_vector_field, draw_draggable_vector, get_tip


def build_scene(state: State) -> Scene:
    u, v, _w = state.vectors
    projection = project_vector(u, v)
    summary = summarise_dot_product(projection, float(exact.compute_norm(v)))
    presets = {
        _("Acute"): {"u": "1 2", "v": "3 1"},
        _("Right angle"): {"u": "-1 2", "v": "2 1"},
        _("Obtuse"): {"u": "-2 1", "v": "2 1"},
    }
    details = [
        Readout("‖u‖", format_number(exact.compute_norm(u)), VECTOR_COLOURS["u"]),
        Readout("‖v‖", format_number(exact.compute_norm(v)), VECTOR_COLOURS["v"]),
        Readout("cos θ", format_number(math.nan if projection.cosine is None else projection.cosine)),
        Readout(_("Shadow of u on v"), format_vector(projection.vector), PROBE),
        Readout(_("Its signed length"), format_number(projection.signed_length), PROBE),
    ]
    controls: list[Component] = [
        build_vector_field(state, "u"),
        build_vector_field(state, "v"),
        Presets(_("Angle"), presets),
        build_dimension_choice(state),
        Readout("u · v", format_number(projection.dot)),
        Readout("θ", format_angle(projection)),
        Collapsible(_("More numbers"), details),
    ]
    tips, legend = [get_tip(state, name) for name in "uv"], [LegendEntry(_("shadow of u"), PROBE)]
    if state.dimension == 3:
        radius, foot = space.compute_radius(tips), np.array(projection.vector, dtype=float)
        primitives = [
            Curve([0 * foot, foot], PROBE, width=11, opacity=0.5),
            Curve([tips[0], foot], FOREGROUND, width=1.5, dashed=True),
            *space.draw_named_vectors(state, "uv"),
            *space.draw_angle(state, radius / 4),
        ]
        return space.build_space_scene(state, summary, primitives, radius, controls, legend)
    bounds = compute_drag_bounds(tips, min_extent=3)
    marks = [
        *_draw_half_plane(state, extent=20 * bounds[1]),
        *_draw_projection(state, projection),
        *draw_draggable_vector(state, "u"),
        *draw_draggable_vector(state, "v"),
        *_draw_angle(state, projection, radius=bounds[1] / 6),
    ]
    legend.append(LegendEntry(_("where u makes u · v positive"), SKY, "■"))
    return Scene([Plane("plane", summary, marks, bounds=bounds, legend=legend)], summary, controls)


def _draw_half_plane(state: State, extent: float) -> list[Mark]:
    """Draw the line of v, and the half-plane in which u · v is positive."""
    v = get_tip(state, "v")
    if not v.any():
        return []
    along = v * extent / math.hypot(*v)
    normal = np.array([-along[1], along[0]])
    return [
        Path([normal, along, -normal], SKY, width=0, closed=True, fill=0.1),
        Line(normal, MUTED, "u · v = 0", width=1, dashed=True),
        Line(v, VECTOR_COLOURS["v"], width=1, opacity=0.5),
    ]


def _draw_projection(state: State, projection: Projection) -> list[Mark]:
    u, foot = get_tip(state, "u"), np.array(projection.vector, dtype=float)
    if not projection.dot:
        return [RightAngle((0, 0), u, get_tip(state, "v"))]
    marks: list[Mark] = [Path([0 * foot, foot], PROBE, width=11, opacity=0.5)]
    if projection.vector != state.vectors[0]:
        marks += [Path([u, foot], MUTED, width=1.5, dashed=True), RightAngle(foot, -foot, u - foot)]
    return marks


def _draw_angle(state: State, projection: Projection, radius: float) -> list[Mark]:
    if not projection.dot or not projection.degrees:
        return []
    arc = sample_arc(get_tip(state, "u"), get_tip(state, "v"), radius)
    return [Path(arc, FOREGROUND, width=1.5), Label(arc[12], format_angle(projection))]
