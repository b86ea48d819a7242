"""How each event changes the state."""

from dataclasses import replace

from ...components.dial import snap_angle
from ...framework.events import Drag, Event, SetValue, apply_event
from ...framework.params import apply_params
from ...numbers import serialise_number
from ...readers.matrix import read_number, replace_cell
from ...readers.polynomial import is_polynomial, read_equation
from ...runtime import Context
from .model import compute_slider_limit, compute_snap_directions
from .state import SLIDER_CELLS, State


def handle_event(state: State, event: Event, _context: Context) -> State:
    match event:
        case SetValue(name="A", value=text):
            return _set_form(state, text)
        case SetValue(name="polynomial", value=text):
            equation = read_equation(text)
            form_text = equation.form_text if is_polynomial(equation.form_text) else equation.matrix.text
            return apply_params(_set_form(state, form_text), {"level": equation.level_text})
        case SetValue(name=name, value=text) if name in SLIDER_CELLS:
            return _set_cells(state, SLIDER_CELLS[name], serialise_number(read_number(text)))
        case Drag(name="x") if state.source.form.size == 2:
            return replace(state, angle=snap_angle(event, compute_snap_directions(state.source.form)))
    return apply_event(state, event)


def _set_form(state: State, text: str) -> State:
    return apply_params(state, {"A": text, "span": "0"})


def _set_cells(state: State, cells: list[tuple[int, int]], text: str) -> State:
    matrix, limit = state.source.matrix, compute_slider_limit(state)
    for row, column in cells:
        matrix = replace_cell(matrix, row, column, text)
    updated = _set_form(state, matrix.text)
    return updated if compute_slider_limit(updated) == limit else replace(updated, span=limit)
