"""How each event changes the state."""

import msgspec
import numpy as np

from ...components.points import edit_points
from ...errors import InputError
from ...framework.events import Click, Drag, Event, Remove, apply_event
from ...framework.params import apply_params
from ...rendering.context import Point
from ...runtime import Context
from ...text import _
from .state import CLASS_CODEC, MAX_POINTS, MIN_POINTS, State

# The class that each handle edits. The second panel's handles have a prime.
_POINT_HANDLES = {"a": "a", "a′": "a", "b": "b", "b′": "b"}
_MEAN_HANDLES = {"a-mean": "a", "a-mean′": "a", "b-mean": "b", "b-mean′": "b"}


def handle_event(state: State, event: Event, _context: Context) -> State:
    classes = {"a": state.a, "b": state.b}
    match event:
        case Click():
            return _set_class(state, state.active_class, [*classes[state.active_class], event.free_point])
        case Drag() | Remove() if key := _POINT_HANDLES.get(event.name):
            return _set_class(state, key, edit_points(classes[key], event))
        case Drag() if key := _MEAN_HANDLES.get(event.name):
            return _set_class(state, key, _move_mean(classes[key], event))
    return apply_event(state, event)


def _move_mean(points: tuple[Point, ...], event: Drag) -> list[Point]:
    """Rounding the offset, not each point, preserves the covariance and keeps the URL short."""
    dx, dy = (np.array(event.free_point) - np.mean(points, axis=0)).round(12).tolist()
    offset = msgspec.structs.replace(event, position=(dx, dy)).free_point
    return [(x, y) for x, y in (np.array(points) + offset).round(12).tolist()]


def _set_class(state: State, key: str, points: list[Point]) -> State:
    if not MIN_POINTS <= len(points) <= MAX_POINTS:
        message = _("Each class takes {fewest} to {most} points.")
        raise InputError(message.format(fewest=MIN_POINTS, most=MAX_POINTS))
    return apply_params(state, {key: CLASS_CODEC.write(tuple(points))})
