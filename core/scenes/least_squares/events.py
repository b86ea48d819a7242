"""How an event changes the State."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from ...components.points import edit_points
from ...components.snapping import serialise_exact, snap_to_lines
from ...components.tables.source import TableSource
from ...components.tables.upload import handle_table_event
from ...framework import codecs
from ...framework.events import Click, Drag, Event, Press, Remove, RemoveUpload, SetValue, apply_event
from ...framework.params import apply_params
from ...maths import exact
from ...maths.least_squares import solve
from ...numbers import serialise_number, serialise_row
from ...rendering.context import Point
from ...runtime import Context
from .model import estimate_solution, fit_table, load_source, solve_system
from .state import MAX_COLUMNS, State


def handle_event(state: State, event: Event, context: Context) -> State:
    if updated := handle_table_event(state, event, context, lambda source: _adopt_table(state, source, context)):
        return updated
    match event:
        case SetValue(name="A", value=text):
            return _replace_matrix(state, text)
        case Drag(name="column"):
            return _move_column(state, event)
        case SetValue(name="b"):
            return replace(apply_event(state, event), trial_x=None)
        case Drag(name="b"):
            return _replace_target(state, snap_to_lines(event, _get_planar_columns(state)))
        case Drag(name="bar" | "row"):
            cells = list(state.target.cells[0])
            index = event.get_index(len(cells))
            cells[index] = serialise_number(event.point[1]) if event.name == "bar" else _translate_line(state, event)
            return _replace_target(state, cells)
        case Drag(name="measured"):
            noiseless_b = estimate_solution(state, truncated=False).A @ state.true_x
            return apply_params(state, {"e": serialise_row((event.free_point - noiseless_b).round(3))})
        case SetValue(name="log-sigma", value=text):
            exponent = codecs.create_number_codec(-3, 0).read(text)
            return replace(state, sigma=float(f"{10**exponent:.2g}"))
        case Click(name="point") | Drag(name="point") | Remove(name="point"):
            return _replace_points(state, edit_points(state.points, event))
        case Press(name="add-point"):
            return _replace_points(state, [*state.points, _find_widest_gap(state.points)])
        case SetValue(name="y"):
            previous, updated = fit_table(load_source(state, context), state, context), apply_event(state, event)
            # If the new response was a predictor, the previous response replaces it.
            swapped = {previous.response if number == updated.response else number for number in previous.predictors}
            return replace(updated, predictors=tuple(sorted(swapped)))
        case SetValue(name="predictor", value=text):
            toggled = {event.get_index(MAX_COLUMNS) + 1}
            current = set(fit_table(load_source(state, context), state, context).predictors)
            predictors = current | toggled if codecs.BOOLEAN.read(text) else current - toggled
            return replace(state, predictors=tuple(sorted(predictors)))
        case SetValue(name="sample"):
            return replace(_reset_table_options(apply_event(state, event)), draft=None)
        case RemoveUpload() if state.upload and not state.show_sample:
            return _reset_table_options(apply_event(state, event))
    return apply_event(state, event)


def _reset_table_options(state: State) -> State:
    return replace(state, response=None, predictors=None, degree=1)


def _adopt_table(state: State, source: TableSource, context: Context) -> State:
    """Another reading of the file in use keeps the response and the predictors, if its columns are the same."""
    is_same_file = state.upload and source.upload and state.upload.id == source.upload.id and not state.show_sample
    if not is_same_file or _locate_numeric_columns(source) != _locate_numeric_columns(load_source(state, context)):
        state = _reset_table_options(state)
    state = replace(state, view="table", show_sample=False)
    fit_table(source, state, context)  # Raises InputError, which refuses a table that cannot be fitted.
    return state


def _locate_numeric_columns(source: TableSource) -> list[int]:
    return [column.source_number for column in source.table.columns if column.is_numeric]


def _move_column(state: State, event: Drag) -> State:
    columns: list[Sequence[str]] = list(state.A.transposed.cells)
    index = event.get_index(len(columns))
    other_columns = [column for j, column in enumerate(_get_planar_columns(state)) if j != index]
    columns[index] = snap_to_lines(event, other_columns)
    return _replace_matrix(state, ";".join(map(" ".join, zip(*columns, strict=False))))


def _replace_matrix(state: State, text: str) -> State:
    """Set A, and truncate b or pad it with 0 to the new row count."""
    updated = apply_params(state, {"A": text, "b": "", "x": ""})
    if state.b is None:
        return updated
    row_count = updated.A.shape[0]
    return _replace_target(updated, (state.b.cells[0] + ("0",) * row_count)[:row_count])


def _replace_target(state: State, cells: Sequence[str]) -> State:
    return apply_params(state, {"b": " ".join(cells), "x": ""})


def _replace_points(state: State, points: Sequence[Point]) -> State:
    return apply_params(state, {"points": ";".join(map(serialise_row, points))})


def _get_planar_columns(state: State) -> exact.Rows:
    return state.A.transposed.reals if state.A.shape[0] == 2 else ()


def _translate_line(state: State, event: Drag) -> str:
    """Return the entry of b that moves this row's line to the pointer, snapping to a consistent system."""
    rows, b = list(state.A.reals), list(state.target.reals[0])
    row, current_entry = rows.pop(event.index), b.pop(event.index)
    if len(row) != 2:
        return serialise_exact(current_entry)
    pointer_entry = exact.dot(row, map(Fraction, event.free_point))
    if rows and (remaining := solve(rows, b)).is_consistent and remaining.rank == solve_system(state).rank:
        consistent_entry = exact.dot(row, remaining.x)
        if abs(float(pointer_entry - consistent_entry)) <= event.snap_radius * float(exact.compute_norm(row)):
            return serialise_exact(consistent_entry)
    return serialise_number(float(f"{float(pointer_entry):.3g}"))


def _find_widest_gap(points: Sequence[Point]) -> Point:
    """Return the midpoint of the widest interval between x values, at the mean y."""
    x, y = np.transpose(points)
    edges = np.sort([x.min() - 1, *x])
    widest = np.diff(edges).argmax()
    return float(edges[widest : widest + 2].mean().round(2)), float(y.mean().round(1))
