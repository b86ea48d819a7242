"""From a table to the matrix that is fitted: gaps, the logarithm, and supplementary rows and columns."""

import re
from dataclasses import dataclass, replace

import numpy as np

from ....errors import InputError
from ....numbers import format_number
from ....readers.table import Column, Role, Selection, Table, select
from ....readers.tokens import truncate_for_message
from ....text import _
from ..state import State

_ROW_RANGE = re.compile(r"(\d{1,9})(?:[-–](\d{1,9}))?")


@dataclass(frozen=True)
class PreprocessingOptions:
    """The fields of State that determine the fitted matrix."""

    fill_gaps: bool
    transform: str
    supplementary_columns: tuple[int, ...]
    supplementary_rows: str

    @classmethod
    def from_state(cls, state: State) -> PreprocessingOptions:
        columns = tuple(sorted(state.supplementary_columns))
        return cls(state.fill_gaps, state.transform, columns, state.supplementary_rows.strip())


@dataclass(frozen=True, eq=False)
class PreparedData:
    selection: Selection
    """The rows and columns that are fitted, after the transform."""
    column_numbers: list[int]
    """Of the columns of `selection`, counted from 1 in the table."""
    supplementary_rows: np.ndarray
    """Indices in the table."""
    supplementary_matrix: np.ndarray
    supplementary_columns: dict[int, Column]
    """By column number."""


def prepare_data(table: Table, options: PreprocessingOptions) -> PreparedData:
    fitted, supplementary = {}, {}
    for number, column in enumerate(table.columns, 1):
        if number in options.supplementary_columns and column.is_numeric:
            supplementary[number] = column
        elif column.role == Role.NUMBER:
            fitted[number] = column
    if supplementary and not fitted:
        raise InputError(_("At least one measurement must stay in the fit."))
    columns = list(fitted.values())
    try:
        selection = select(table, columns, fill=options.fill_gaps)
    except InputError:  # too few rows may be complete
        selection = select(table, columns, fill=True)
    if options.transform == "none" and not options.supplementary_rows:
        return PreparedData(selection, list(fitted), selection.rows[:0], selection.matrix[:0], supplementary)
    is_supplementary = match_rows(table, options.supplementary_rows)[selection.rows]
    if np.count_nonzero(~is_supplementary) < 2:
        raise InputError(_("At least two rows must stay in the fit."))
    matrix = np.transpose([_transform_column(c, selection.rows, ~is_supplementary, options.transform) for c in columns])
    return PreparedData(
        replace(selection, matrix=matrix[~is_supplementary], rows=selection.rows[~is_supplementary]),
        list(fitted),
        selection.rows[is_supplementary],
        matrix[is_supplementary],
        supplementary,
    )


def match_rows(table: Table, text: str) -> np.ndarray:
    """Return a mask of the rows that `text` lists by name, number, range or class label.

    Numbers are those that the plot's labels show: numeric IDs if they name the rows, or else rows of the file.
    """
    names = table.get_name_column()
    numbers = names.values if names and names.is_numeric else table.source_rows
    label_columns = [c.get_labels() for c in table.columns if c.role in (Role.NAME, Role.CLASS)] if text else []

    def match_item(item: str) -> np.ndarray:
        mask = np.zeros(len(table), bool)
        if all(ranges := [_ROW_RANGE.fullmatch(word) for word in item.split()]):
            for match in filter(None, ranges):
                mask |= (int(match[1]) <= numbers) & (numbers <= int(match[2] or match[1]))
        for labels in label_columns:
            if not mask.any():
                mask = np.isin(labels.codes, np.flatnonzero(labels.levels == item))
        if mask.any():
            return mask
        # A comma separates items only if it is not part of a name, as in "Korea, Rep.".
        if len(parts := _split_items(item, "[,，、]")) > 1:
            return np.logical_or.reduce([match_item(part) for part in parts])
        if parts and parts != [item]:
            return match_item(parts[0])
        message = _("No row has the name, number or class “{name}”.")
        raise InputError(message.format(name=truncate_for_message(item)))

    return np.logical_or.reduce([np.zeros(len(table), bool), *map(match_item, _split_items(text, "[;；\n]"))])


def _split_items(text: str, separator_pattern: str) -> list[str]:
    return [item for part in re.split(separator_pattern, text) if (item := part.strip())]


def _transform_column(column: Column, rows: np.ndarray, is_fitted: np.ndarray, transform: str) -> np.ndarray:
    """Gaps are filled last, and from the fitted rows alone, so that a supplementary row cannot affect the fit."""
    values = column.values[rows]
    if transform != "none":
        minimum, bound = float(np.fmin.reduce(values)), 0 if transform == "log" else -1
        if minimum <= bound:
            message = _("“{column}” holds {value}, but this logarithm needs numbers above {bound}.")
            details = {"column": column.name, "value": format_number(minimum), "bound": format_number(bound)}
            raise InputError(message.format(**details))
        values = np.log(values) if transform == "log" else np.log1p(values)
    is_missing = np.isnan(values)
    if not len(present := values[is_fitted & ~is_missing]):
        raise InputError(_("“{column}” holds no numbers in the rows that are fitted.").format(column=column.name))
    values[is_missing] = present[0] + (present - present[0]).mean()
    return values
