"""The unit ball of the Lᵖ norm, and the norm of u."""

import math
from bisect import bisect_left

import numpy as np

from ....framework.lesson import Scene
from ....maths.vectors import compute_p_norm, sample_unit_sphere
from ....numbers import format_number, serialise_number
from ....rendering.bounds import compute_drag_bounds
from ....rendering.context import Component
from ....rendering.controls import Choice, Slider
from ....rendering.layout import Note, Readout
from ....rendering.marks import Dots, Label, Path
from ....rendering.palette import AMBER, MUTED, PROBE
from ....rendering.panel import LegendEntry
from ....rendering.plane import Plane
from ....rendering.space import Curve
from ....rendering.viewport import Mark
from ....text import _
from ..content import summarise_norm
from ..state import POWERS, State
from . import space
from .vector_inputs import VECTOR_COLOURS, build_dimension_choice, build_vector_field, draw_draggable_vector, get_tip

_COMMON_POWERS = (1, 2, math.inf)
_COMMON_SPHERES = np.array([sample_unit_sphere(p) for p in _COMMON_POWERS])


def build_scene(state: State) -> Scene:
    u, sphere = get_tip(state, "u"), sample_unit_sphere(state.p)
    length = float(compute_p_norm(u, state.p))
    summary = summarise_norm(state.p, length, state.dimension)
    power_index, p_text = bisect_left(POWERS, state.p), format_number(state.p)
    options = {serialise_number(p): f"p = {format_number(p)}" for p in _COMMON_POWERS}
    controls: list[Component] = [
        build_vector_field(state, "u"),
        Slider("power_index", _("The power p"), power_index, 0, len(POWERS) - 1, 1, value_text=p_text, play_seconds=6),
        Choice("p", _("Usual norms"), serialise_number(state.p), options),
        build_dimension_choice(state),
        Readout(_("Length of u for p = {p}").format(p=p_text), format_number(length), VECTOR_COLOURS["u"]),
        Readout(_("L¹, the sum of sizes"), format_number(compute_p_norm(u, 1))),
        Readout(_("L², the straight line"), format_number(compute_p_norm(u, 2))),
        Readout(_("L∞, the largest size"), format_number(compute_p_norm(u, math.inf))),
    ]
    if state.p < 1:
        note = _("From (1, 0) to (0, 1) is {direct} directly, but only 2 by way of the origin.")
        controls.append(Note(note.format(direct=format_number(compute_p_norm([1, 1], state.p)))))
    legend = [
        LegendEntry(_("length 1"), PROBE),
        LegendEntry(_("as long as u"), VECTOR_COLOURS["u"]),
    ]
    if state.dimension == 3:
        # The sphere's sections by the three coordinate planes.
        section = np.pad(np.concatenate([sphere, sphere[:1]]), ((0, 0), (0, 1)))
        sections = np.array([np.roll(section, shift, axis=1) for shift in range(3)])
        primitives = [Curve(sections, PROBE), Curve(length * sections, VECTOR_COLOURS["u"], width=1)]
        radius = space.compute_radius([u, 1.3 * max(length, 1) * np.eye(3)[0]])
        return space.build_space_scene(
            state, summary, [*primitives, *space.draw_named_vectors(state, "u")], radius, controls, legend
        )
    legend.append(LegendEntry("p = 1, 2, ∞", MUTED, "┅"))
    marks: list[Mark] = [
        Path(_COMMON_SPHERES, MUTED, width=1, closed=True, dashed=True, opacity=0.7),
        Path(sphere, PROBE, width=3, closed=True, fill=0.18),
        Path(length * sphere, VECTOR_COLOURS["u"], width=1.5, closed=True, fill=0.05),
        *draw_draggable_vector(state, "u"),
        *_draw_convexity_violation(state),
    ]
    plane = Plane("plane", summary, marks, bounds=compute_drag_bounds(u, min_extent=3), legend=legend)
    return Scene([plane], summary, controls)


def _draw_convexity_violation(state: State) -> list[Mark]:
    """Below p = 1, the chord between two points of the ball passes outside it."""
    if state.p >= 1:
        return []
    endpoints = np.eye(2)
    return [Path(endpoints, AMBER), Dots(endpoints, AMBER), Label(endpoints.mean(0), _("outside"), AMBER)]
