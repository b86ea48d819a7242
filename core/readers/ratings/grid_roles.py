"""Decides which columns of a grid are items. The roles that suit a PCA would drop a film that few have seen."""

import re
from dataclasses import replace

import numpy as np

from ...text import N_, _
from ..table import Column, ParseNote, Role, Table
from ..table.vocabulary import is_id_name, normalise_name

_ATTRIBUTE_NAME = re.compile(
    r"age( years)?|alter|edad|eta|idade|leeftijd|gender|sex[eo]?|geschlecht|(birth )?year|zip( code)?|timestamp"
    r"|total|sum|mean|average|avg|年龄|性别|合计|总分|平均分?"
)
_NOT_RATED = re.compile(r"(not|never|haven t|didn t|un|no) ?\w+( \w+)?|nicht \w+|pas vu|[没未]\w+|\w?")
_MAX_PLACEHOLDERS = 3
_MAX_SMALL_SCALE, _MAX_SCALE = 10, 100
_NO_RATINGS = ParseNote(N_("not ratings"))


def assign_grid_roles(table: Table) -> tuple[Column, ...]:
    """Return the columns with Role.NUMBER for an item and Role.NAME for the people. A user's choice stands."""
    words = {column.name: _list_words(column) for column in table.columns}
    placeholders = {
        word
        for column in table.columns
        if len(words[column.name]) <= _MAX_PLACEHOLDERS and not np.isnan(column.values).all()
        for word in words[column.name]
    }
    label_names = {
        column.name
        for number, column in enumerate(table.columns, 1)
        if _is_text_column(column, words[column.name], placeholders) or (number == 1 and _has_id_column(table))
    }
    candidates = [column for column in table.columns if column.name not in label_names]
    highs = [high for column in candidates if not np.isnan(high := np.fmax.reduce(column.values))]
    typical_high = sorted(highs)[(len(highs) - 1) // 2] if len(highs) > 2 else np.inf
    labels = (column for column in table.columns if column.name in label_names)
    name_column = min(labels, key=lambda column: (column.role != Role.NAME, column.role == Role.IGNORED), default=None)

    def assign_role(number: int, column: Column) -> Column:
        if column.rule_name is None:
            return column
        if column is name_column:
            return replace(column, role=Role.NAME, reason=None, non_numeric_note=None)
        is_padding = _is_unnamed(table, number) and np.isnan(column.values).all()
        if column.name in label_names or is_padding or _is_attribute(column, typical_high):
            return replace(column, role=Role.IGNORED, reason=_NO_RATINGS, non_numeric_note=None)
        is_explained = all(map(_NOT_RATED.fullmatch, words[column.name])) and not column.is_numeric
        return replace(
            column, role=Role.NUMBER, reason=None, non_numeric_note=None if is_explained else column.non_numeric_note
        )

    return tuple(assign_role(number, column) for number, column in enumerate(table.columns, 1))


def _list_words(column: Column) -> set[str]:
    """Return the normalised texts that are not numbers, in a column that has many."""
    if column.text is None:
        return set()
    texts = set(column.text.get_texts(np.isnan(column.values)))
    return {normalise_name(text) for text in texts if text}


def _is_text_column(column: Column, words: set[str], placeholders: set[str]) -> bool:
    """Words for "not rated" may fill most of a column of ratings, or all of it."""
    if column.is_numeric or not words:
        return False
    number_count = int(np.isfinite(column.values).sum())
    if number_count:
        return len(words) > max(_MAX_PLACEHOLDERS, number_count) or column.rule_name == "lettered IDs"
    return not all(word in placeholders or _NOT_RATED.fullmatch(word) for word in words) or column.role == Role.NAME


def _is_attribute(column: Column, typical_high: float) -> bool:
    """Whether `column` describes the person, by its name or by lying far above the other columns' scale."""
    if _ATTRIBUTE_NAME.fullmatch(normalise_name(column.name)):
        return True
    numbers = column.values[~np.isnan(column.values)]
    if not len(numbers) or typical_high > _MAX_SCALE or numbers.max() <= _MAX_SMALL_SCALE:
        return False
    threshold = max(_MAX_SMALL_SCALE, 1.5 * typical_high) if typical_high <= _MAX_SMALL_SCALE else 1.5 * _MAX_SCALE
    with np.errstate(over="ignore"):
        return bool(np.median(numbers) > threshold)


def _is_unnamed(table: Table, number: int) -> bool:
    """Whether the header cell of column `number`, counted from 1, is empty."""
    default_name = _("Column {number}").format(number=number)
    return bool(table.options.header) and table.columns[number - 1].name == default_name


def _has_id_column(table: Table) -> bool:
    """A first column of 1, 2, 3, 4, 5 may be ratings, unless its header names an ID."""
    first, *others = table.columns
    if not others or not first.is_numeric:
        return False
    if is_id_name(first.name) or _is_unnamed(table, 1):
        return True
    if first.role != Role.NAME:
        return False
    return bool(np.nanmax(first.values) > np.fmax.reduce([column.values for column in others], axis=None))
