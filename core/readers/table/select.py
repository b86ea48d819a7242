"""Extracts columns of a table as a matrix without missing values."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...errors import InputError
from ...text import _
from .model import Column, Role, Table

# Squares of numbers beyond these overflow or underflow.
_MIN_MAGNITUDE, _MAX_MAGNITUDE = 1e-140, 1e140


@dataclass(frozen=True, eq=False)
class Usage:
    """The part of a table that a lesson uses."""

    names: tuple[str, ...]  # of the columns
    rows: np.ndarray  # indices into the table


@dataclass(frozen=True, eq=False)
class Selection:
    matrix: np.ndarray  # rows × columns, all finite
    names: tuple[str, ...]
    rows: np.ndarray  # the indices of its rows in the table
    dropped_row_count: int  # the number of rows dropped for missing values
    imputed_cell_count: int  # the number of missing values replaced by their column's mean


def select(table: Table, columns: Sequence[Column] | None = None, fill: bool = False) -> Selection:
    """Return `columns` (by default those of Role.NUMBER) as a matrix of shape (row count, column count).

    A row with a missing value in `columns` is dropped. With `fill`, such values take their column's mean,
    and only a row with no value at all is dropped.
    """
    columns = table.filter_columns(Role.NUMBER) if columns is None else columns
    if not columns:
        raise InputError(_("This table has no columns of measurements; check how it was read, or use another."))
    values = _gather_values(table, columns)
    missing = np.isnan(values)
    _check_columns(columns, values)
    dropped = missing.all(axis=0) if fill else missing.any(axis=0)
    rows = np.flatnonzero(~dropped)
    if len(rows) < min(2, len(table)):
        raise InputError(_("Fewer than two rows are complete; fill the gaps, or leave out the emptier columns."))
    if missing.any():  # Copy, since imputation writes to `values`.
        values, missing = values[:, rows], missing[:, rows]
    for index in np.flatnonzero(missing.any(axis=1)):
        present = values[index, ~missing[index]]
        # Shifting by one value makes the mean of a constant column exact.
        values[index, missing[index]] = present[0] + (present - present[0]).mean()
    names = tuple(column.name for column in columns)
    return Selection(values.T, names, rows, int(dropped.sum()), int(missing.sum()))


def _gather_values(table: Table, columns: Sequence[Column]) -> np.ndarray:
    """Return a view if `columns` are contiguous, and otherwise a copy."""
    index_by_name = {column.name: index for index, column in enumerate(table.columns)}
    indices = [index_by_name[column.name] for column in columns]
    span = slice(indices[0], indices[0] + len(indices))
    return table.values[span if indices == list(range(span.start, span.stop)) else indices]


def _check_columns(columns: Sequence[Column], values: np.ndarray) -> None:
    magnitudes = np.fmax(np.fmax.reduce(values, axis=1), -np.fmin.reduce(values, axis=1))
    for column, magnitude in zip(columns, magnitudes.tolist(), strict=True):
        if np.isnan(magnitude):
            message = _("“{column}” holds no numbers; give it another role.")
            raise InputError(message.format(column=column.name))
        if magnitude and not _MIN_MAGNITUDE < magnitude < _MAX_MAGNITUDE:
            message = _("The numbers in “{column}” are too large or too small; change their unit.")
            raise InputError(message.format(column=column.name))
