"""A table as ratings: a grid with a row for each person, or a list with a row for each rating."""

import re
from dataclasses import replace

import numpy as np

from ...errors import InputError
from ...maths.holdout import Scale
from ...maths.ratings import Ratings
from ...numbers import format_count
from ...text import N_, _
from ..table import Column, Labels, Override, ParseNote, Role, Table, Usage
from ..table.model import report_decision
from ..table.vocabulary import fold_spelling
from .dataset import RatingsDataset, apply_scale, check_shape
from .grid_roles import assign_grid_roles

_PERSON = re.compile(r"user|person|customer|viewer|reader|rater|student|^uid$|用户|顾客|姓名", re.I)
_ITEM = re.compile(r"item|movie|film|book|product|song|dish|title|isbn|物品|商品|电影|菜", re.I)
_RATING = re.compile(r"ratings?|scores?|stars|评分|打分|分数", re.I)
_INTEGER_ID = re.compile(r"^(\d+)[.,]0+$")
_MAX_UNNAMED_LIST_COLUMNS = 4

type _ParsedRatings = tuple[Ratings, list[str], list[str], Table, Usage]
"""The ratings, the names of the people and of the items, and the fields of RatingsDataset that report on them."""


def read_ratings(table: Table, layout: str | None = None, scale: Scale | None = None) -> RatingsDataset:
    """`layout` is "grid" or "list". A `layout` or `scale` of None is inferred."""
    layout = layout or ("list" if _is_list_layout(table) else "grid")
    ratings, people, items, report, usage = (_read_list_layout if layout == "list" else _read_grid_layout)(table)
    ratings, scale, notes = apply_scale(ratings, scale)
    return RatingsDataset(ratings, scale, tuple(people), tuple(items), tuple(notes), layout, report, usage)


def _is_list_layout(table: Table) -> bool:
    """Decide by the header, or else by IDs that repeat and lie outside the range of the ratings."""
    if len(table.columns) < 3:
        return False
    person, item, rating = _find_list_columns(table)
    if len(_get_labels(person).levels) == len(table):
        return False  # Each person has one row, as in a grid.
    # A grid may have a column for a film with "stars" in its title.
    has_rating_header = _RATING.fullmatch(rating.name) or (_RATING.search(rating.name) and _PERSON.search(person.name))
    if has_rating_header and not _RATING.search(item.name):
        return True
    if not rating.is_numeric:
        return False
    max_rating = max(np.nanmax(rating.values), 10)
    return (
        len(table.columns) <= _MAX_UNNAMED_LIST_COLUMNS
        and len(_get_labels(item).levels) < len(table)
        and not any(column.is_numeric and np.isnan(column.values).any() for column in (person, item))
        and (not item.is_numeric or np.nanmax(item.values) > max_rating)
    )


def _find_list_columns(table: Table) -> tuple[Column, Column, Column]:
    """Return the person, item and rating columns: by header where one matches, otherwise by position."""
    remaining = list(table.columns)
    if len(remaining) > 3 and _is_row_index(remaining[0], table) and not _PERSON.search(remaining[0].name):
        del remaining[0]
    named = []
    for pattern in (_RATING, _PERSON, _ITEM):
        matching = [column for column in remaining if pattern.search(column.name)]
        named.append(min(matching, key=lambda column: not pattern.fullmatch(column.name), default=None))
        remaining = [column for column in remaining if column is not named[-1]]
    rating, person, item = named
    return person or remaining.pop(0), item or remaining.pop(0), rating or remaining.pop(0)


def _is_row_index(column: Column, table: Table) -> bool:
    return column.role == Role.NAME and column.is_numeric and len(np.unique(column.values)) == len(table)


def _read_list_layout(table: Table) -> _ParsedRatings:
    if len(table.columns) < 3:
        raise InputError(_("A list needs three columns: the person, the item and the rating."))
    person, item, rating = _find_list_columns(table)
    if np.isnan(rating.values).all():
        message = _("“{column}” should hold the ratings, but it does not hold numbers.")
        raise InputError(message.format(column=rating.name))
    people, person_indices, person_notes = _encode_names(person, table)
    items, item_indices, item_notes = _encode_names(item, table)
    check_shape(len(people), len(items))
    is_complete = (person_indices >= 0) & (item_indices >= 0) & ~np.isnan(rating.values)
    cells = (person_indices * len(items) + item_indices)[is_complete]
    ratings, repeat_notes = _average_repeats(cells, rating.values[is_complete], (len(people), len(items)))
    message = N_("Read as a list: “{person}” gave “{item}” the rating in “{rating}”.")
    notes = [ParseNote(message, {"person": person.name, "item": item.name, "rating": rating.name})]
    if incomplete_count := int((~is_complete).sum()):
        message = N_("Rows left out for lack of a person, an item or a rating: {count}.")
        notes.append(ParseNote(message, {"count": format_count(incomplete_count)}))
    report = replace(table, notes=(*table.notes, *notes, *repeat_notes, *(person_notes or item_notes)))
    return ratings, people, items, report, Usage((person.name, item.name, rating.name), np.flatnonzero(is_complete))


def _encode_names(column: Column, table: Table) -> tuple[list[str], np.ndarray, list[ParseNote]]:
    """Return the names, sorted so that row order has no effect, and each row's index (−1 if unnamed)."""
    labels = _get_labels(column)
    levels, notes = _unify_spellings([_INTEGER_ID.sub(r"\1", level) for level in labels.levels.tolist()], table)
    names = sorted(set(levels) - {""}, key=lambda name: (len(name) * name.isdecimal(), name))
    indices = {name: index for index, name in enumerate(names)}
    return names, np.array([indices.get(level, -1) for level in levels])[labels.codes], notes


def _get_labels(column: Column) -> Labels:
    """Numeric IDs are compared by value, which spares loading their text."""
    if column.text is not None:
        return column.text
    numbers, codes = np.unique(column.values, return_inverse=True)
    texts = ["" if np.isnan(number) else repr(number).removesuffix(".0") for number in numbers.tolist()]
    return Labels(np.array(texts, dtype="T"), codes)


def _unify_spellings(names: list[str], table: Table) -> tuple[list[str], list[ParseNote]]:
    """Give names that differ only in case, width or spacing their first spelling."""
    first_spellings: dict[str, str] = {}
    unified = [first_spellings.setdefault(fold_spelling(name), name) for name in names]
    pair = next(((first, name) for first, name in zip(unified, names, strict=True) if first != name), None)
    if pair is None:
        return names, []
    default = (N_("Spellings such as “{first}” and “{second}” count as one name."), N_("Keep them apart"))
    overridden = (N_("Spellings such as “{first}” and “{second}” count as different names."), N_("Merge them"))
    overrides, fields = table.options.overrides, {"first": pair[0], "second": pair[1]}
    note = report_decision(Override.SEPARATE_SPELLINGS, overrides, default, overridden, fields)
    return names if Override.SEPARATE_SPELLINGS in overrides else unified, [note]


def _average_repeats(cells: np.ndarray, values: np.ndarray, shape: tuple[int, int]) -> tuple[Ratings, list[ParseNote]]:
    """`cells` holds the row-major index of each of `values`."""
    distinct, indices, counts = np.unique(cells, return_inverse=True, return_counts=True)
    ratings = Ratings(distinct // shape[1], distinct % shape[1], np.bincount(indices, values) / counts, shape)
    message = N_("Items that one person rated twice or more, averaged: {count}.")
    repeat_count = int((counts > 1).sum())
    return ratings, [ParseNote(message, {"count": format_count(repeat_count)})] if repeat_count else []


def _read_grid_layout(table: Table) -> _ParsedRatings:
    columns = assign_grid_roles(table)
    rating_columns = [column for column in columns if column.role == Role.NUMBER]
    check_shape(len(table), len(rating_columns))
    ratings = Ratings.from_dense(grid := np.column_stack([column.values for column in rating_columns]))
    name_columns = [column for column in columns if column.role == Role.NAME]
    name_column = min(name_columns, key=lambda column: column.rule_name is not None, default=None)
    spellings = _get_labels(name_column).get_texts() if name_column else []
    people, notes = _unify_spellings(spellings, table)
    if people != spellings:
        # Rows with identical names stay apart, as namesakes, unless that name has another spelling too.
        merged = {name for name, spelling in zip(people, spellings, strict=True) if name != spelling}
        first_row_by_name: dict[str, int] = {}
        first_rows = [
            first_row_by_name.setdefault(name, row) if name in merged else row for row, name in enumerate(people)
        ]
        kept_rows, person_indices = np.unique(first_rows, return_inverse=True)
        rows, items = np.nonzero(~np.isnan(grid))
        shape = len(kept_rows), grid.shape[1]
        ratings, repeat_notes = _average_repeats(person_indices[rows] * shape[1] + items, grid[rows, items], shape)
        people, notes = [people[row] for row in kept_rows], notes + repeat_notes
    names = tuple(column.name for column in rating_columns)
    report = replace(table, columns=columns, notes=(*table.notes, *notes))
    return ratings, people, list(names) if table.options.header else [], report, Usage(names, np.arange(len(table)))
