"""Detects prose above a table, which the separator has split into rows of arbitrary lengths."""

import numpy as np

from .cells import read_numbers
from .grid import Grid

_MAX_SCANNED_ROWS, _MAX_SCANNED_COLUMNS = 300, 60
_MAX_HEADER_ROWS = 4
_CONFIRMING_ROWS = 3


def count_preamble_rows(grid: Grid, decimal: str) -> int:
    """Return the number of leading rows that are neither header nor data."""
    top = grid.select_cells(slice(_MAX_SCANNED_ROWS), slice(_MAX_SCANNED_COLUMNS))
    lengths = top.measure_row_lengths()
    if lengths.min() == lengths.max():
        return 0
    numbers = read_numbers(top, decimal)
    is_number, is_text = np.isfinite(numbers.values.T), numbers.is_text.T
    last_rows = np.flatnonzero(is_number.any(axis=1))[-5:]
    if not len(last_rows):
        return 0
    width = int(np.median(lengths[last_rows]))
    is_numeric = 2 * is_number[last_rows].sum(axis=0) > len(last_rows)
    if not is_numeric.any():
        return 0
    text_counts = is_text[:, is_numeric].sum(axis=1)
    is_data = (lengths == width) & (text_counts == 0) & is_number[:, is_numeric].any(axis=1)
    start = next((row for row in range(len(lengths)) if is_data[row : row + _CONFIRMING_ROWS].all()), 0)

    def is_header(row: int) -> bool:
        cells = top.get_row(row)[: lengths[row]]
        has_length = lengths[row] - has_line_label(cells) in (width, width - 1) or lengths[row] == width
        return bool(has_length and not is_data[row] and not (cells[-1] or "").endswith((":", "!", "。")))

    # A header has words over the numbers. Rows of its length directly above it may belong to it.
    for row in range(start - 1, max(start - _MAX_HEADER_ROWS, 0) - 1, -1):
        if is_header(row) and 2 * text_counts[row] >= is_numeric[: lengths[row]].sum():
            while row and is_header(row - 1) and _may_precede_header(top, row - 1, lengths):
                row -= 1
            return row
    is_prose = (is_text.sum(axis=1) > is_number.sum(axis=1)) & ~np.isin(lengths, (width, width - 1))
    return start if is_prose[:start].all() and 2 * is_numeric.sum() > width and start > 1 else 0


def has_line_label(cells: list[str | None]) -> bool:
    """Whether the first of `cells` introduces the others, as in "Data: y x"."""
    return len(cells) > 1 and (cells[0] in ("#", "%", "!") or (cells[0] or "").endswith((":", "：")))


def _may_precede_header(top: Grid, row: int, lengths: np.ndarray) -> bool:
    """Whether `row` touches the next row, and is at least as long."""
    return bool(top.row_numbers[row + 1] == top.row_numbers[row] + 1 and lengths[row] >= lengths[row + 1])
