"""How each event changes the State."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ....components.tables.source import TableSource
from ....components.tables.upload import handle_table_event
from ....errors import InputError
from ....framework.events import Drag, Event, Press, RemoveUpload, SetValue, apply_event
from ....framework.params import apply_params
from ....maths.completion import MAX_RANK
from ....numbers import serialise_row
from ....readers.ratings.text import MAX_GRID_PEOPLE, read_grid, read_rating
from ....readers.tokens import truncate_for_message
from ....runtime import Context
from ....text import _
from ..model import RatingsSource, load_source, read_dataset
from ..state import State
from .editing import apply_typed_grid, carry_edits, replace_grid

_LARGE_DATASET_RANK = 5
"""Among many people, rank 2 gives each one dozens of equally near neighbours."""


def handle_event(state: State, event: Event, context: Context) -> State:
    if adopted := handle_table_event(state, event, context, lambda table: _adopt_table(state, table, context)):
        return adopted
    match event:
        case Drag(name="person"):
            return apply_params(state, {"person": str(event.index + 1), "at": serialise_row(event.point)})
        case Drag(name="rank"):
            return replace(state, rank=max(1, min(round(event.free_point[0]), MAX_RANK)), dragged_position=None)
        case SetValue(name="rating"):
            source = load_source(state, context)
            grid = _get_editable_grid(source)
            person, item = divmod(event.get_index(grid.size), grid.shape[1])
            grid[person, item] = read_rating(event.value)
            return _replace_grid(source, grid, source.person_indices, person + 1)
        case Press(name="add-person"):
            source = load_source(state, context)
            grid = np.pad(_get_editable_grid(source), [(0, 1), (0, 0)], constant_values=np.nan)
            added = max(source.original.ratings.shape[0], max(source.person_indices) + 1)
            return _replace_grid(source, grid, [*source.person_indices, added], len(grid))
        case SetValue(name="person-name", value=name):
            person = _find_person(load_source(state, context), name)
            return replace(state, person_number=person + 1, dragged_position=None)
        case SetValue(name="R", value=text) if text.strip():
            source = load_source(state, context)
            if source.editable:
                return apply_typed_grid(source, read_grid(text))
            state = State(upload=state.upload, view=state.view, method=state.method)
        case SetValue(name="data" | "layout"):
            draft = state.draft if event.name == "layout" else None
            state = State(upload=state.upload, draft=draft, view=state.view, method=state.method)
        case RemoveUpload() if state.uses_upload:
            return State(view=state.view, method=state.method)
        case SetValue(name=name) if name not in ("at", "view", "neighbours", "rebuilt"):
            state = replace(state, dragged_position=None)
    return apply_event(state, event)


def _adopt_table(state: State, table: TableSource, context: Context) -> State:
    """Another reading of the file that is in use keeps the model's settings and the typed ratings."""
    previous, upload = state.upload, table.upload
    if not (state.uses_upload and previous and upload and previous.id == upload.id) or (
        previous.options.sheet != upload.options.sheet
    ):
        person_count = read_dataset(table, None, None, context).ratings.shape[0]
        adopted = State(view=state.view)
        return adopted if person_count <= MAX_GRID_PEOPLE else replace(adopted, rank=_LARGE_DATASET_RANK)
    is_transposed = previous.options.transpose != upload.options.transpose
    adopted = replace(state, dragged_position=None)
    if is_transposed:
        adopted = replace(adopted, layout=None, scale=None, person_number=1)
    if not state.grid_text:
        read_dataset(table, adopted.layout, adopted.scale, context)  # Raises InputError, which refuses the reading.
        return adopted
    dataset = read_dataset(table, adopted.layout, None, context)
    return carry_edits(load_source(state, context), adopted, dataset, is_transposed)


def _get_editable_grid(source: RatingsSource) -> np.ndarray:
    if not source.editable:
        raise InputError(_("This grid is too large to edit here; edit its file instead."))
    return source.ratings.to_dense()


def _replace_grid(source: RatingsSource, grid: np.ndarray, people: Sequence[int], person_number: int) -> State:
    """The scale becomes explicit, so that a typo such as 44 cannot widen it."""
    state = replace(source.state, source_name=source.name, scale=source.dataset.scale, person_number=person_number)
    return replace_grid(state, grid, people, source.item_indices)


def _find_person(source: RatingsSource, name: str) -> int:
    """Return the index of the person whose ID or display name is `name`, ignoring case."""
    query = name.strip().casefold()
    for person in range(source.ratings.shape[0]):
        identifier = source.get_person_id(person) or str(person + 1)
        if query in (identifier.casefold(), source.get_person_name(person).casefold()):
            return person
    raise InputError(_("No one here is called “{name}”.").format(name=truncate_for_message(name)))
