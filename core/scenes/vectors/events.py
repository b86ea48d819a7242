"""State transitions."""

from dataclasses import replace

from ...components.snapping import serialise_exact, snap_to_lines
from ...framework import codecs
from ...framework.events import Drag, Event, SetValue, apply_event
from ...framework.params import apply_params
from ...maths.exact import Vector
from ...numbers import serialise_number
from ...runtime import Context
from .model import get_weights
from .state import POWERS, State

_POWER_INDEX_CODEC = codecs.create_integer_codec(0, len(POWERS) - 1)
_WEIGHT_CODEC = codecs.create_number_codec(-1e6, 1e6)
_DIMENSION_CODEC = codecs.create_integer_codec(2, 3)
_INITIAL_HEIGHTS = {"u": "1", "v": "0", "w": "3"}


def handle_event(state: State, event: Event, _context: Context) -> State:
    match event:
        case SetValue(name="power_index", value=text):
            return replace(state, p=POWERS[_POWER_INDEX_CODEC.read(text)])
        case SetValue(name="a" | "b" as name, value=text):
            weights = dict(zip("ab", map(serialise_exact, get_weights(state)), strict=True))
            weights[name] = serialise_number(_WEIGHT_CODEC.read(text))
            return apply_params(state, {"mix": " ".join(weights.values())})
        case SetValue(name="dimension", value=text):
            return _set_dimension(state, _DIMENSION_CODEC.read(text))
        case SetValue(name="shown"):
            state = replace(state, manual_weights=None)
        case SetValue(name="u" | "v" | "w") if state.visible_count == 3:
            state = replace(state, manual_weights=None)
        case Drag(name="u" | "v" | "w" as name) if state.dimension == 2:
            cells = snap_to_lines(event, _list_snap_lines(state, name))
            state = apply_params(state, {name: " ".join(cells)})
            return replace(state, manual_weights=None) if state.visible_count == 3 else state
    return apply_event(state, event)


def _set_dimension(state: State, dimension: int) -> State:
    """Append a third entry to each of u, v and w, or remove it."""
    rows = {name: (*getattr(state, name).cells[0], height) for name, height in _INITIAL_HEIGHTS.items()}
    return apply_params(state, {name: " ".join(cells[:dimension]) for name, cells in rows.items()})


def _list_snap_lines(state: State, dragged_name: str) -> list[Vector]:
    """The directions on which the dragged vector is parallel, or orthogonal, to another."""
    u, v, _w = state.vectors
    x, y = other = v if dragged_name == "u" else u
    if state.view == "dot":
        return [other, (-y, x)]
    if state.view == "norms":
        return []
    return [u, v] if dragged_name == "w" else [other]
