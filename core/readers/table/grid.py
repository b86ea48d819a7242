"""A strided 2-D view of text cells, which is sliced and transposed without copying."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .limits import check_shape

BLOCK_CELLS = 100_000
_ASCII_PADDING = " \t\r\n\0"
_PADDING = _ASCII_PADDING + "\xa0\u2009\u200b\u202f\u3000\ufeff"

type Index = np.ndarray | slice | list[int]


@dataclass(frozen=True, eq=False)
class Grid:
    """Cell (i, j) is `cells[rows[i] + columns[j]]`. Past the end of a short row it is null."""

    cells: pa.Array | pa.ChunkedArray
    rows: np.ndarray
    columns: np.ndarray
    row_numbers: np.ndarray  # counted from 1, including blank rows
    column_numbers: np.ndarray
    delimiters: str = ""  # the separator and quotes, which remain in `cells` if that is a view of the file

    @classmethod
    def from_columns(cls, table: pa.Table) -> Self:
        """Suits a few long columns. Their Arrow chunks are not copied."""
        height, width = table.shape
        check_shape(height, width)
        cells = pa.chunked_array([chunk for column in table.columns for chunk in column.chunks])
        return cls._from_flat_cells(cells, height, width, strides=(1, height))

    @classmethod
    def from_rows(cls, rows: Iterable[list[str]]) -> Self:
        """Rows may differ in length. Raises as soon as a size limit is exceeded."""
        row_type = pa.list_(pa.string())
        batches: list[pa.Array] = []
        batch: list[list[str]] = []
        height, width = 0, 1
        for height, row in enumerate(rows, 1):
            batch.append(row)
            width = max(width, len(row))
            if len(batch) * width > BLOCK_CELLS:
                check_shape(height, width)
                batches.append(pa.array(batch, row_type))
                batch = []
        check_shape(height, width)
        return cls.from_lists(pa.concat_arrays([*batches, pa.array(batch, row_type)]))

    @classmethod
    def from_lists(cls, lists: pa.ListArray, delimiters: str = "") -> Self:
        """Each of `lists` is a row. `delimiters` are trimmed from its cells."""
        lengths = pc.list_value_length(lists).to_numpy()
        height, width = len(lists), int(lengths.max(initial=1))
        check_shape(height, width)
        if (lengths < width).any():
            lists = pc.list_slice(lists, 0, width, return_fixed_size_list=True)
        return cls._from_flat_cells(lists.flatten(), height, width, (width, 1), delimiters)

    @classmethod
    def _from_flat_cells(
        cls, cells: pa.Array, height: int, width: int, strides: tuple[int, int], delimiters: str = ""
    ) -> Self:
        """Omits blank rows and columns."""
        rows, columns = np.arange(height), np.arange(width)
        grid = cls(cells, rows * strides[0], columns * strides[1], rows + 1, columns + 1, delimiters)
        return grid.select_cells(~grid._find_blank_lines(axis=0), ~grid._find_blank_lines(axis=1))

    def _find_blank_lines(self, axis: int) -> np.ndarray:
        """Mask the blank rows (`axis` 0) or columns (1). Each is read only as far as a block with some text."""
        is_blank, start = np.ones(self.shape[axis], bool), 0
        while start < self.shape[1 - axis] and (blank_count := int(np.count_nonzero(is_blank))):
            span = slice(start, start + max(1, BLOCK_CELLS // blank_count))
            block = self.select_cells(span, is_blank) if axis else self.select_cells(is_blank, span)
            is_blank[is_blank], start = ~block.find_non_blank().any(axis=1 - axis), span.stop
        return is_blank

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.columns)

    def select_cells(self, rows: Index = slice(None), columns: Index = slice(None)) -> Self:
        return replace(
            self,
            rows=self.rows[rows],
            columns=self.columns[columns],
            row_numbers=self.row_numbers[rows],
            column_numbers=self.column_numbers[columns],
        )

    def transpose(self) -> Grid:
        cells = self.cells if isinstance(self.cells, pa.Array) else self.cells.combine_chunks()
        return Grid(cells, self.columns, self.rows, self.column_numbers, self.row_numbers, self.delimiters)

    def prepend_columns(self, columns: Mapping[int, list[str]]) -> Grid:
        """`columns` holds the texts of each new column, by its number."""
        height, width = self.shape
        cells = pa.concat_arrays([*(pa.array(texts, pa.string()) for texts in columns.values()), self.flatten_cells()])
        numbers = np.append(list(columns), self.column_numbers)
        return Grid(cells, np.arange(height), height * np.arange(width + len(columns)), self.row_numbers, numbers)

    def flatten_cells(self) -> pa.Array:
        """Return the trimmed cells in column-major order."""
        if not all(self.shape):
            return pa.array([], pa.string())
        if isinstance(self.cells, pa.Array):
            return self._trim_cells(self.cells.take((self.columns[:, None] + self.rows).ravel()))
        # ChunkedArray.take concatenates every chunk, so slice out the required span first.
        first, last = self.rows.min(), self.rows.max()
        spans = (self.cells[start + first : start + last + 1] for start in self.columns)
        if (np.diff(self.rows) == 1).all():
            return self._trim_cells(pa.concat_arrays([chunk for span in spans for chunk in span.chunks]))
        taken = [span.combine_chunks().take(self.rows - first) for span in spans]
        return self._trim_cells(pa.concat_arrays(taken))

    def _trim_cells(self, cells: pa.Array) -> pa.Array:
        """Arrow trims ASCII five times as fast as UTF-8."""
        characters = np.frombuffer(cells.buffers()[2], np.uint8)
        if characters.max(initial=0) >= 128:
            return pc.utf8_trim(cells, _PADDING + self.delimiters)
        if self.delimiters or characters.min(initial=127) <= ord(" "):
            return pc.ascii_trim(cells, _ASCII_PADDING + self.delimiters)
        return cells

    def find_non_blank(self) -> np.ndarray:
        """Return a boolean mask of shape `self.shape`."""
        return to_numpy_mask(pc.not_equal(self.flatten_cells(), "")).reshape(self.shape, order="F")

    def measure_row_lengths(self) -> np.ndarray:
        """Return the number of cells, blank or not, that each row has in the file."""
        return to_numpy_mask(self.flatten_cells().is_valid()).reshape(self.shape, order="F").sum(axis=1)

    def get_row(self, index: int) -> list[str | None]:
        return self.select_cells([index]).flatten_cells().to_pylist()

    def split_column_slices(self) -> list[slice]:
        """Return column slices of about BLOCK_CELLS cells, so that a wide table costs no more than a tall one."""
        height, width = self.shape
        step = max(1, BLOCK_CELLS // height)
        return [slice(start, start + step) for start in range(0, width, step)]

    def split_blocks(self) -> list[Self]:
        return [self.select_cells(columns=column_slice) for column_slice in self.split_column_slices()]


def to_numpy_mask(booleans: pa.Array, null_value: bool = False) -> np.ndarray:
    return booleans.fill_null(null_value).to_numpy(zero_copy_only=False)
