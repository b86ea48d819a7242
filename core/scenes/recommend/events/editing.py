"""Keeps each typed rating with its person and its item, when the grid's text or the file's reading changes."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

import numpy as np

from ....errors import InputError
from ....framework.params import apply_params
from ....readers.ratings.dataset import RatingsDataset
from ....readers.ratings.text import MAX_GRID_ITEMS, MAX_GRID_PEOPLE, read_rating, serialise_grid
from ....text import _
from ..model import RatingsSource
from ..state import State

type _Matches = list[int | None]
"""For each new row or column, the index of the old one that it continues."""


def replace_grid(state: State, grid: np.ndarray, people: Sequence[int], items: Sequence[int]) -> State:
    """`people` and `items` hold the index of each row and column in the source of the names."""

    def list_numbers(indices: Sequence[int]) -> tuple[int, ...]:
        return () if list(indices) == list(range(len(indices))) else tuple(index + 1 for index in indices)

    state = replace(state, person_numbers=list_numbers(people), item_numbers=list_numbers(items), dragged_position=None)
    return apply_params(state, {"R": serialise_grid(grid)})


def apply_typed_grid(source: RatingsSource, grid: np.ndarray) -> State:
    """The text has no names, so rows and columns are recognised by their ratings."""
    state, previous = replace(source.state, source_name=source.name, scale=None), source.ratings.to_dense()
    columns = _match_columns(previous, grid)
    common = [(old, new) for new, old in enumerate(columns) if old is not None]
    if not common:
        state = replace(state, source_name=None, person_number=1)
        return replace_grid(state, grid, range(len(grid)), range(grid.shape[1]))
    old_columns, new_columns = np.transpose(common)
    rows = _match_rows(previous[:, old_columns], grid[:, new_columns])
    person = state.person_number - 1
    state = replace(state, person_number=rows.index(person) + 1 if person in rows else 1)
    person_count, item_count = source.original.ratings.shape
    people = _continue_indices(rows, source.person_indices, person_count)
    return replace_grid(state, grid, people, _continue_indices(columns, source.item_indices, item_count))


def _continue_indices(matches: _Matches, indices: Sequence[int], named_count: int) -> list[int]:
    """A row or column that continues none gets an index that has no name."""
    unused = iter(range(start := max(named_count, max(indices) + 1), start + len(matches)))
    return [next(unused) if match is None else indices[match] for match in matches]


def _match_columns(old: np.ndarray, new: np.ndarray) -> _Matches:
    if len(old) == len(new):
        matches = _match_rows(old.T, new.T)
        # Reordering the rows changes every column.
        if old.shape != new.shape or sorted(_list_keys(old.T)) == sorted(_list_keys(new.T)):
            return matches
    return list(range(new.shape[1])) if old.shape[1] == new.shape[1] else [None] * new.shape[1]


def _list_keys(grid: np.ndarray) -> list[str]:
    return serialise_grid(grid).split(";")


def _match_rows(old: np.ndarray, new: np.ndarray) -> _Matches:
    """Match unchanged rows, then moved or similar rows, and then rows that were retyped in place."""
    matches: _Matches = [None] * len(new)
    opcodes = SequenceMatcher(None, _list_keys(old), _list_keys(new), autojunk=False).get_opcodes()
    for operation, old_start, old_end, new_start, new_end in opcodes:
        if operation == "equal":
            matches[new_start:new_end] = range(old_start, old_end)
    similarity = ((new[:, None] == old) | (np.isnan(new)[:, None] & np.isnan(old))).mean(axis=2)
    pairs = [(-similarity[i, j], abs(i - j), i, j) for i, j in np.argwhere(similarity > 0.5).tolist()]
    for operation, old_start, old_end, new_start, new_end in opcodes:
        if operation == "replace" and old_end - old_start == new_end - new_start:
            pairs += [(0, 0, new_start + offset, old_start + offset) for offset in range(new_end - new_start)]
    for _dissimilarity, _distance, new_row, old_row in sorted(pairs):
        if matches[new_row] is None and old_row not in matches:
            matches[new_row] = old_row
    return matches


def carry_edits(source: RatingsSource, state: State, dataset: RatingsDataset, is_transposed: bool) -> State:
    """Return `state` with the edits of `source` applied to `dataset`, which is a new reading of the same file."""
    edited, original = source.ratings.to_dense(), source.original.ratings.to_dense()
    old_axes = [(source.person_indices, source.original.people), (source.item_indices, source.original.items)]
    if is_transposed:
        edited, original, old_axes = edited.T, original.T, old_axes[::-1]
    (old_rows, old_people), (old_columns, old_items) = old_axes
    old_person_names, old_item_names = map(_list_names, (old_people, old_items), original.shape, strict=True)
    person_names, item_names = map(_list_names, (dataset.people, dataset.items), dataset.ratings.shape, strict=True)
    people = _relocate_axis(old_rows, old_person_names, person_names)
    items = _relocate_axis(old_columns, old_item_names, item_names)
    if len(people) > MAX_GRID_PEOPLE or len(items) > MAX_GRID_ITEMS:
        message = _("Read this way, the grid is too large to hold the typed ratings; choose the unedited file first.")
        raise InputError(message)
    grid = _take_padded(dataset.ratings.to_dense(), list(people), list(items))
    unedited = _take_padded(original, old_rows, old_columns)
    is_edit = (edited != unedited) & ~(np.isnan(edited) & np.isnan(unedited))
    edits = {((item, person) if is_transposed else (person, item)): text for person, item, text in state.unused_edits}
    for row, column in np.argwhere(is_edit).tolist():
        key = _get_key(old_person_names, old_rows[row]), _get_key(old_item_names, old_columns[column])
        edits[key] = serialise_grid(edited[row, column].reshape(1, 1))
    for row, (person, old_row) in enumerate(people.items()):
        person_key = (
            _get_key(person_names, person) if old_row is None else _get_key(old_person_names, old_rows[old_row])
        )
        for column, (item, old_column) in enumerate(items.items()):
            item_key = (
                _get_key(item_names, item) if old_column is None else _get_key(old_item_names, old_columns[old_column])
            )
            if text := edits.pop((person_key, item_key), None):
                grid[row, column] = read_rating(text)
    state = replace(state, unused_edits=tuple((*key, text) for key, text in edits.items()))
    (old_low, old_high), (low, high) = source.dataset.scale, dataset.scale
    state = replace(state, source_name="upload", scale=(min(low, old_low), max(high, old_high)))
    return replace_grid(state, grid, list(people), list(items))


def _list_names(names: Sequence[str], count: int) -> list[Hashable]:
    """Namesakes are told apart by their order."""
    return [(name, names[:index].count(name)) for index, name in enumerate(names)] or list(range(count))


def _get_key(names: list[Hashable], index: int) -> str:
    """A row or column that the user added has no name, so its key is its offset past the end."""
    return repr(names[index]) if index < len(names) else f"+{index - len(names)}"


def _relocate_axis(
    indices: Sequence[int], old_names: list[Hashable], new_names: list[Hashable]
) -> dict[int, int | None]:
    """Map each index of the new reading that stays in use to its row or column in the edited grid, if any."""
    if len(old_names) == len(new_names) and not set(old_names) & set(new_names):
        old_names = new_names  # Another header or encoding renamed them all.
    relocated: dict[int, int | None] = {}
    for position, index in enumerate(indices):
        if index >= len(old_names):  # added by the user
            relocated[index - len(old_names) + len(new_names)] = position
        elif old_names[index] in new_names:
            relocated[new_names.index(old_names[index])] = position
    appeared: dict[int, int | None] = {index: None for index, name in enumerate(new_names) if name not in old_names}
    return dict(sorted((relocated | appeared).items())) if appeared else relocated


def _take_padded(grid: np.ndarray, rows: Sequence[int], columns: Sequence[int]) -> np.ndarray:
    """An index past the end gives NaN."""
    padded = np.pad(grid, (0, 1), constant_values=np.nan)
    return padded[np.ix_(np.minimum(rows, grid.shape[0]), np.minimum(columns, grid.shape[1]))]
