"""State transitions."""

from dataclasses import replace

from ...framework.events import Event, SetValue, apply_event
from ...readers.matrix import MAX_SIZE
from ...runtime import Context
from .state import State


def handle_event(state: State, event: Event, _context: Context) -> State:
    match event:
        case SetValue(name="A"):
            without_vectors = apply_event(replace(state, start_vector=None, start_weights=None), event)
            if without_vectors.A.shape != state.A.shape:
                return without_vectors
        case SetValue(name="k"):
            state = replace(state, reduction_step=MAX_SIZE)
    return apply_event(state, event)
