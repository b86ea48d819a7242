"""How an event changes the state."""

import math
from dataclasses import replace

import numpy as np

from ...components.points import edit_points
from ...components.tables.source import TableSource
from ...components.tables.upload import handle_table_event, read_role_choice
from ...errors import InputError
from ...framework import codecs
from ...framework.events import Click, Drag, Event, FileUploaded, Press, Remove, RemoveUpload, SetValue, apply_event
from ...framework.params import apply_params
from ...readers.matrix import replace_cell
from ...readers.tokens import truncate_for_message
from ...rendering.context import Point
from ...runtime import Context
from ...text import _
from .model.analysis import analyse_table, get_sample_name, load_source
from .model.cloud import compute_angle, fit_cloud, wrap_line_angle
from .model.covariance import get_covariance_matrix
from .state import MAX_AXES, MAX_CHOSEN_COLUMNS, MAX_POINTS, TABLE_VIEWS, UPLOAD, State

_SNAP_DEGREES = 1.5


def handle_event(state: State, event: Event, context: Context) -> State:
    match event:
        case Drag(name="point") | Click(name="point") | Remove(name="point"):
            return _replace_points(state, edit_points(state.points, event))
        case Press(name="add"):
            return _add_random_point(state)
        case Drag(name="line"):
            return _rotate_line(state, event)
        case SetValue(name="angle"):
            return _snap_slider(state, apply_event(state, event), context.moving)
        case SetValue(name="view"):
            return _switch_view(apply_event(state, event))
        case SetValue(name="covariance-entry"):
            return _set_covariance_entry(state, event)
        case SetValue(name="S"):
            return replace(apply_event(state, event), view="covariance", saved_covariance=None)
        case SetValue(name="arrow-column" | "arrow-column-name"):
            return replace(state, arrow_columns=_toggle_column(state.arrow_columns, state, event, context))
        case SetValue(name="supplementary-column" | "supplementary-column-name"):
            numbers = _toggle_column(state.supplementary_columns, state, event, context)
            return replace(state, supplementary_columns=numbers)
        case Press(name="angle"):
            return replace(state, angle=None)
        case SetValue(name="flip-component", value=value):
            number = {event.get_index(MAX_AXES) + 1}
            flipped = state.flipped | number if codecs.BOOLEAN.read(value) else state.flipped - number
            return replace(state, flipped=flipped)
        case SetValue(name="x" | "y" | "z"):
            return _set_axis(state, event)
        case SetValue(name="k"):
            state = replace(state, retained_ratio=None)
        case SetValue(name="data") | RemoveUpload():
            state = replace(_reset_table_settings(state), draft=None)
        case SetValue(name="table-role") if not state.draft and (sample_name := get_sample_name(state)):
            table = load_source(state, context).table
            columns = table.assign_roles(read_role_choice(table, event)).columns
            return replace(state, data=sample_name, roles=tuple(column.role for column in columns))
    changed = handle_table_event(state, event, context, lambda source: _adopt_table(state, event, source, context))
    return changed or apply_event(state, event)


def _adopt_table(state: State, event: Event, source: TableSource, context: Context) -> State:
    """Fits `source` now, so that a table with no PCA is refused and the previous one stays."""
    if isinstance(event, FileUploaded) or _list_columns(source) != _list_columns(load_source(state, context)):
        state = _reset_table_settings(state)
    analyse_table(state, context, source)
    return _switch_view(replace(state, data=UPLOAD, view=state.view if state.view in TABLE_VIEWS else "scores"))


def _switch_view(state: State) -> State:
    """Move the typed covariance matrix into the link for its own tab, and out of it for any other."""
    matrix = state.covariance or state.saved_covariance
    if state.view == "covariance":
        return replace(state, covariance=matrix, saved_covariance=None)
    return replace(state, covariance=None, saved_covariance=matrix)


def _set_covariance_entry(state: State, event: SetValue) -> State:
    matrix = get_covariance_matrix(state)
    size = matrix.shape[0]
    row, column = divmod(event.get_index(size**2), size)
    matrix = replace_cell(replace_cell(matrix, row, column, event.value), column, row, event.value)
    return apply_params(state, {"S": matrix.text})


def _toggle_column(numbers: frozenset[int], state: State, event: SetValue, context: Context) -> frozenset[int]:
    """Apply a column's toggle to the column `numbers`, or add the column that a "…-name" field names."""
    columns = load_source(state, context).table.columns
    if not event.name.endswith("-name"):
        number = {event.get_index(len(columns)) + 1}
        numbers = numbers | number if codecs.BOOLEAN.read(event.value) else numbers - number
    elif name := event.value.strip():
        if not (number := {n for n, column in enumerate(columns, 1) if column.name == name and column.is_numeric}):
            raise InputError(_("No column of numbers is named “{name}”.").format(name=truncate_for_message(name)))
        numbers |= number
    if len(numbers) > MAX_CHOSEN_COLUMNS:
        raise InputError(_("Choose at most {limit} columns.").format(limit=MAX_CHOSEN_COLUMNS))
    return numbers


def _list_columns(source: TableSource) -> list[str]:
    return [column.name for column in source.table.columns]


def _reset_table_settings(state: State) -> State:
    """Reset the parameters that refer to the rows, columns or values of one table."""
    keys = ("roles", "colour", "flip", "arrow_columns", "extra_columns", "extra_rows")
    return apply_params(state, dict.fromkeys(keys, "") | {"fill": "false", "transform": "none"})


def _set_axis(state: State, event: SetValue) -> State:
    """Choosing a component that another axis shows swaps the two axes."""
    changed, previous = apply_event(state, event), getattr(state, event.name)
    conflicts = [axis for axis in "xyz" if getattr(state, axis) == getattr(changed, event.name)]
    return apply_params(changed, {conflicts[0]: str(previous)}) if conflicts and previous else changed


def _replace_points(state: State, points: list[Point]) -> State:
    if not 2 <= len(points) <= MAX_POINTS:
        raise InputError(_("This picture takes {fewest} to {most} points.").format(fewest=2, most=MAX_POINTS))
    x, y = fit_cloud(state).D[:, 0].round(2).tolist()
    return replace(state, points=tuple(points), previous_direction=(x, y))


def _add_random_point(state: State) -> State:
    """The keyboard's alternative to a click: a point within one standard deviation of the mean."""
    offset = np.random.default_rng(len(state.points)).uniform(-1, 1, 2)
    x, y = (np.mean(state.points, axis=0) + offset * np.std(state.points, axis=0)).round(1).tolist()
    return _replace_points(state, [*state.points, (x, y)])


def _snap_slider(previous: State, state: State, is_dragging: bool) -> State:
    """Snap to PC1, which lies between the slider's steps. An arrow key that moves away from it must not snap back."""
    if state.angle is None:
        return state
    pc1_angle = compute_angle(fit_cloud(state).D[:, 0])
    distance = abs(wrap_line_angle(state.angle - pc1_angle))
    previous_distance = 0 if previous.angle is None else abs(wrap_line_angle(previous.angle - pc1_angle))
    snaps = distance <= _SNAP_DEGREES and (is_dragging or distance < previous_distance)
    return replace(state, angle=None) if snaps else state


def _rotate_line(state: State, event: Drag) -> State:
    """Point the line at the pointer. Near PC1 it snaps to PC1, and then follows it."""
    cloud = fit_cloud(state)
    angle = compute_angle(np.array(event.free_point) - cloud.mean)
    offset = angle - compute_angle(cloud.D[:, 0])
    if abs(wrap_line_angle(offset)) > _SNAP_DEGREES:
        return replace(state, angle=round(angle, 1))
    # The sign of PC1 is arbitrary, so choose the one that keeps the handle under the pointer.
    x, y = (cloud.D[:, 0] * math.cos(math.radians(offset))).round(2).tolist()
    return replace(state, angle=None, previous_direction=(x, y))
