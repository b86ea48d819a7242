"""Groups the selected rows by the labels of one column."""

from dataclasses import dataclass

import numpy as np

from ....readers.table import Column
from ....readers.table.roles import MAX_CLASSES

UNCLASSIFIED = -1


@dataclass(frozen=True, eq=False)
class Classes:
    names: list[str]
    codes: np.ndarray
    """For each row, an index into `names`, or UNCLASSIFIED if its class is missing or too rare."""
    first_rows: np.ndarray
    """The index of the first row of each class."""
    row_counts: dict[str, int]
    """By label, including the classes that are too rare for `names`."""


def group_classes(column: Column, rows: np.ndarray) -> Classes:
    labels = column.get_labels()
    codes = labels.codes[rows]
    levels, first_indices, counts = np.unique(codes, return_index=True, return_counts=True)
    texts = labels.levels[levels]
    non_empty = np.flatnonzero(texts != "")
    largest = np.argsort(-counts[non_empty], kind="stable")[:MAX_CLASSES]
    included = non_empty[largest]
    names, first_rows = texts[included], first_indices[included]
    values = column.values.take(rows.take(first_rows))
    # Numeric labels sort by value. Text labels, whose value is NaN, sort alphabetically.
    by_name = np.argsort(names)
    by_value = np.argsort(values[by_name], kind="stable")
    order = by_name[by_value]
    renumbered = np.full(len(labels.levels), UNCLASSIFIED)
    renumbered[levels.take(included.take(order))] = np.arange(len(included))
    row_counts = dict(zip(texts[non_empty].tolist(), counts[non_empty].tolist(), strict=True))
    return Classes(names[order].tolist(), renumbered[codes], first_rows, row_counts)
