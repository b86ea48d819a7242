"""How each event changes the state."""

from dataclasses import replace

from ...components.columns import replace_column
from ...components.dial import snap_angle
from ...framework.events import Drag, Event, SetValue, apply_event
from ...framework.params import apply_params
from ...runtime import Context
from .model import compute_svd
from .state import State


def handle_event(state: State, event: Event, _context: Context) -> State:
    match event:
        case Drag(name="A") if state.matrix.shape == (2, 2):
            x, y = compute_svd(state).Vt[0].round(3).tolist()
            updated = apply_params(state, {"A": replace_column(state.matrix, event)})
            # Only at the end of the animation is the column's arrow under the pointer.
            return replace(updated, progress=3, previous_v1=(x, y))
        case Drag(name="p") if state.matrix.shape == (2, 2):
            return replace(state, angle=snap_angle(event, compute_svd(state).Vt))
        case SetValue(name="A"):
            return replace(apply_event(state, event), previous_v1=None)
        case SetValue(name="k") if apply_event(state, event).requested_rank == compute_svd(state).rank:
            return replace(state, requested_rank=None)
    return apply_event(state, event)
