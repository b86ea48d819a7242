"""How each event changes the state."""

import math
from dataclasses import replace

from ...framework.events import Drag, Event, SetValue, apply_event
from ...framework.params import apply_params
from ...numbers import serialise_row
from ...readers.matrix import read_matrix, read_number
from ...runtime import Context
from .model.terrain import Terrain, compute_terrain
from .state import MAX_STEPS, State, get_vector_lengths

_LOG_SLIDER_KEYS = {"log_rate": "rate", "log_h": "h"}


def handle_event(state: State, event: Event, _context: Context) -> State:
    match event:
        case Drag(name="at"):
            return apply_params(state, {"at": serialise_row(_snap_point(event, compute_terrain(state)))})
        case SetValue(name=name, value=text) if name in _LOG_SLIDER_KEYS:
            exponent = max(-99, min(99, float(read_number(text))))
            return apply_params(state, {_LOG_SLIDER_KEYS[name]: f"{10**exponent:.3g}"})
        case SetValue(name="A", value=text):
            old_lengths, new_lengths = get_vector_lengths(state.matrix), get_vector_lengths(read_matrix(text))
            cleared_vectors = {key: "" for key in new_lengths if new_lengths[key] != old_lengths[key]}
            return apply_params(state, {"A": text, **cleared_vectors})
        case SetValue(name="f"):
            return replace(apply_event(state, event), max_steps=MAX_STEPS)
    return apply_event(state, event)


def _snap_point(event: Drag, terrain: Terrain) -> tuple[float, ...]:
    """Snap to a nearby critical point, or else to the grid."""
    for critical in terrain.critical_points:
        if math.dist(critical.point, event.free_point) <= 1.5 * event.snap_radius:
            return tuple(0 if abs(value) < 1e-13 * terrain.half_width else value for value in critical.point)
    return event.point
