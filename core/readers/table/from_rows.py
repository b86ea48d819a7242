"""Builds a Table from clean rows, such as a sample's, without importing Arrow."""

from collections.abc import Sequence

import numpy as np

from .columns import Body, build_columns
from .evidence import CellKind
from .model import PREVIEW_ROWS, Labels, Table


def build_table_from_rows(rows: Sequence[Sequence[str]]) -> Table:
    """The first of `rows` is the header. A missing value is written NA."""
    header, *data = rows
    values, kinds = np.full((len(header), len(data)), np.nan), np.zeros((len(header), len(data)), np.int8)
    for index, cells in enumerate(zip(*data, strict=True)):
        try:
            values[index] = [np.nan if cell in ("", "NA") else float(cell) for cell in cells]
        except ValueError:
            kinds[index] = CellKind.TEXT

    def read_texts(index: int) -> Labels:
        return Labels.from_texts(row[index] for row in data)

    preview = tuple(map(tuple, data[:PREVIEW_ROWS]))
    row_numbers, column_numbers = np.arange(len(data)) + 2, np.arange(len(header)) + 1
    body = Body(header, values, kinds, preview, row_numbers, column_numbers, True, read_texts, read_texts)
    return Table(build_columns(body)[0], values, row_numbers, preview)
