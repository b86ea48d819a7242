"""State transitions."""

from dataclasses import replace

import numpy as np

from ...components.columns import replace_column
from ...framework.events import Drag, Event, RecoverableInputError, SetValue, apply_event
from ...framework.params import apply_params
from ...maths.eigen import Eigensystem
from ...numbers import serialise_row
from ...rendering.context import Point
from ...runtime import Context
from ...text import _
from .model import compute_eigensystem
from .state import State


def handle_event(state: State, event: Event, _context: Context) -> State:
    match event:
        case Drag(name="A" | "B" as name):
            # Every animation skips to its end, where the column's arrow meets the pointer.
            state = replace(
                state,
                previous_eigenvectors=_record_eigenvectors(state),
                larger_matrix=None,
                time=1.0,
                diagonalisation_time=3.0,
                product_time=2.0,
            )
            return apply_params(state, {name: replace_column(getattr(state, name), event)})
        case Drag(name="x"):
            return apply_params(state, {"x": serialise_row(_snap_to_eigenline(compute_eigensystem(state), event))})
        case SetValue(name="A"):
            changed = apply_event(replace(state, previous_eigenvectors=(), larger_matrix=None), event)
            if matrix := changed.larger_matrix:
                message = _("This matrix is {size}×{size}, and the plane needs a 2×2 one. The link below opens it.")
                raise RecoverableInputError(message.format(size=matrix.shape[0]), replace(state, larger_matrix=matrix))
            return changed
    return apply_event(state, event)


def _record_eigenvectors(state: State) -> tuple[Point, ...]:
    eigensystem = compute_eigensystem(state)
    if eigensystem.kind != "distinct" and (state.previous_eigenvectors or eigensystem.kind == "complex"):
        return state.previous_eigenvectors
    return tuple((x, y) for x, y in eigensystem.vectors[[0, -1]].round(3).tolist())


def _snap_to_eigenline(eigensystem: Eigensystem, event: Drag) -> Point:
    if eigensystem.find_eigenline(event.point) is not None or not eigensystem.directions or not any(event.point):
        return event.point
    point = np.array(event.free_point)
    projections = eigensystem.vectors * (eigensystem.vectors @ point)[:, None]
    distances = np.hypot(*(projections - point).T)
    x, y = projections[distances.argmin()] if distances.min() <= event.snap_radius else event.point
    return x, y
