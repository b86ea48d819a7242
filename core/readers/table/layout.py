"""Locates the header and body of a table among title rows and totals."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import accumulate

import numpy as np
import pyarrow.compute as pc

from ...errors import InputError
from ...text import N_, _
from .cells import read_numbers
from .footer import strip_footer
from .grid import Grid, to_numpy_mask
from .header import find_header
from .limits import check_shape
from .model import ParseNote, Reversal, format_list
from .preamble import count_preamble_rows, has_line_label
from .vocabulary import CALENDAR_FIELDS, SERIAL_NAME, is_id_name, normalise_name

_NUMBER = re.compile(r"-?[\d.,]+")
_SAMPLED_ROWS = 99
_MAX_HEADER_LEVELS = 12


@dataclass(frozen=True, eq=False)
class Layout:
    body: Grid
    header: int  # the number of the row that holds the names; 0 for none
    names: list[str]  # raw: may be blank or duplicated
    skipped_row_numbers: np.ndarray  # rows in neither the header nor the body
    levels: Mapping[int, list[str]] = field(default_factory=dict)
    """By row number, the other rows that label each column, such as classes. Transposed, they are columns."""

    def generate_notes(self, is_header_detected: bool) -> Iterator[ParseNote]:
        if is_header_detected and not self.header:
            reversal = Reversal(N_("Use it as the header"), "header", str(self.body.row_numbers[0]))
            yield ParseNote(N_("No header was found, so the first row counts as data."), reversal=reversal)
        elif is_header_detected and 2 * sum(map(bool, map(_NUMBER.fullmatch, self.names))) >= len(self.names):
            reversal = Reversal(N_("Use it as data"), "header", "0")
            yield ParseNote(N_("The numbers in row {row} are read as column names."), {"row": self.header}, reversal)
        if len(self.skipped_row_numbers):
            rows = format_list([str(number) for number in self.skipped_row_numbers.tolist()])
            yield ParseNote(N_("Rows that are titles, notes or further headers, not data: {rows}."), {"rows": rows})
        is_short = to_numpy_mask(self.body.select_cells(columns=[-1]).flatten_cells().is_null())
        if is_short.any():
            message = N_("Row {row} is short of cells; the gaps are taken to be at its end.")
            yield ParseNote(message, {"row": self.body.row_numbers[is_short.argmax()]})


def find_layout(grid: Grid, header: int | None, decimal: str) -> Layout:
    """`header` is a row's number, 0 for none, or None to detect it."""
    all_row_numbers = grid.row_numbers
    if header is None:
        grid = _trim_columns(grid.select_cells(slice(count_preamble_rows(grid, decimal), None)))
    index, start = find_header(grid, header, decimal)
    body = grid.select_cells(slice(start, None))
    names: list[str | None] = [] if index is None else grid.get_row(index)
    body = strip_footer(body if index is None else _drop_repeated_headers(body, names))
    if not body.shape[0]:
        raise InputError(_("This table has a header but no rows under it."))
    index_name, *other_cells = body.get_row(0)
    is_corner_missing = bool(names) and names[-1] is None and set(other_cells) == {None} and body.shape[0] > 1
    if is_corner_missing:  # pandas prints the name of the index on a line of its own.
        names, body = [index_name, *names[:-1]], body.select_cells(slice(1, None))
    row_length = int(np.median(body.select_cells(slice(_SAMPLED_ROWS)).measure_row_lengths()))
    names = [name for name in names if name is not None]
    if index is None:
        names = [""] * row_length
    elif len(names) == row_length + 1 and has_line_label(names):
        names = names[1:]
    elif len(names) == row_length - 1 and _has_unnamed_row_names(body, row_length):
        names = ["", *names]
    width = len(names)
    if not width:
        raise InputError(_("This table is empty; it needs rows of numbers."))
    _check_row_lengths(body, width)
    header = 0 if index is None else int(grid.row_numbers[index])
    skipped = np.setdiff1d(all_row_numbers, np.r_[body.row_numbers, header], assume_unique=True)
    layout = Layout(body.select_cells(columns=slice(width)), header, [name or "" for name in names], skipped)
    if index is None:
        return layout
    return _add_levels(layout, grid.select_cells(slice(max(0, start - _MAX_HEADER_LEVELS), start), slice(width)))


def _trim_columns(grid: Grid) -> Grid:
    """Remove the trailing columns that only skipped rows reached."""
    width = grid.shape[1]
    while width > 1 and grid.select_cells(columns=[width - 1]).flatten_cells().null_count == grid.shape[0]:
        width -= 1
    return grid.select_cells(columns=slice(width))


def _add_levels(layout: Layout, header_rows: Grid) -> Layout:
    """Find the other levels of the header. If its names are blank or repeat, the levels are joined."""
    levels: dict[int, list[str]] = {}
    for row, number in enumerate(header_rows.row_numbers.tolist()):
        first, *cells = header_rows.get_row(row)
        if number == layout.header:
            levels[number] = layout.names
        elif None not in cells and sum(bool((cell or "").strip("-=:")) for cell in cells) > 1:
            # A name that spans several columns is written only above the first.
            texts = [cell or "" for cell in cells]
            filled: Iterable[str] = accumulate(texts, lambda previous, cell: cell or previous)
            levels[number] = [first or "", *filled]
    names = layout.names
    if len(levels) > 1 and (len(set(names[1:])) < len(names) - 1 or not all(names[1:])):
        names = [_join_levels(parts) for parts in zip(*levels.values(), strict=True)]
        if layout.names.count(layout.names[0]) == 1 or not layout.names[0]:
            names[0] = layout.names[0]  # Its cells name the levels, and not the column.
    levels.pop(layout.header, None)
    return replace(layout, names=names, levels=levels)


def _join_levels(parts: tuple[str, ...]) -> str:
    """A name in a vertically merged cell appears at every level."""
    return parts[0] if len(set(parts)) == 1 and not parts[0].isdecimal() else " ".join(filter(None, parts))


def transpose_layout(layout: Layout, decimal: str) -> Layout:
    """Columns become rows. Row names become the header, and each level of the header a column."""
    grid = layout.body.transpose()
    check_shape(*grid.shape)
    if layout.header:
        grid = grid.prepend_columns({layout.header: layout.names, **layout.levels})
    if not _has_row_names(layout, decimal) or grid.shape[0] == 1:
        return Layout(grid, 0, [""] * grid.shape[1], layout.skipped_row_numbers)
    names = [name or "" for name in grid.get_row(0)]
    return Layout(grid.select_cells(slice(1, None)), int(grid.row_numbers[0]), names, layout.skipped_row_numbers)


def _has_row_names(layout: Layout, decimal: str) -> bool:
    """Whether the first column holds text, IDs or years rather than measurements."""
    column = layout.body.select_cells(columns=[0])
    first, name = read_numbers(column, decimal), layout.names[0]
    if first.is_text.mean() > 0.5 or (layout.header and is_id_name(name or "id")):
        return True
    values = first.values[0]
    if not layout.header or (values % 1 != 0).any() or len(np.unique(values)) < len(values):
        return False
    words, is_consecutive = normalise_name(name), len(values) >= 5 and (np.diff(values) == 1).all()
    if (
        is_consecutive
        or SERIAL_NAME.fullmatch(words)
        or any(unit.fullmatch(words) for unit, _low, _high in CALENDAR_FIELDS)
    ):
        return True
    other_values = read_numbers(layout.body.select_cells(slice(_SAMPLED_ROWS), slice(1, 99)), decimal).values
    return bool(2 * np.count_nonzero(other_values % 1 > 0) > other_values.size)


def _drop_repeated_headers(body: Grid, names: list[str | None]) -> Grid:
    """Concatenated files repeat their header."""
    matching_rows = np.arange(body.shape[0])
    for column, name in [(column, name) for column, name in enumerate(names) if name][:20]:
        matching_rows = matching_rows[
            to_numpy_mask(pc.equal(body.select_cells(matching_rows, [column]).flatten_cells(), name))
        ]
    if not any(re.search(r"[^\W\d]", name or "") for name in names):
        return body
    return body.select_cells(np.delete(np.arange(body.shape[0]), matching_rows))


def _has_unnamed_row_names(body: Grid, row_length: int) -> bool:
    """R and pandas write no name above the row names, so their header is one cell short."""
    top = body.select_cells(slice(_SAMPLED_ROWS))
    first, last = (top.select_cells(columns=[column]).flatten_cells().to_pylist() for column in (0, row_length - 1))
    if None in last or not any(last) or len(set(first)) < len(first):
        return False
    if all(cell and cell.isdecimal() and len(cell) < 10 for cell in first):
        # In a single column, 1,5 is more probably a decimal comma.
        return row_length > 2 or (first[0] in ("0", "1") and sorted(first, key=int) == first)
    return not any(_NUMBER.fullmatch(cell or "0") and not (cell or "").isdecimal() for cell in first)


def _check_row_lengths(body: Grid, width: int) -> None:
    """A separator within a cell moves every later value into the wrong column."""
    for block in body.select_cells(columns=slice(width, None)).split_blocks():
        non_blank = block.find_non_blank().any(axis=1)
        if non_blank.any():
            message = _(
                "Row {row} has more cells than the table has columns ({count}); "
                "check the separator and the header, or put quotes round a cell that holds it."
            )
            raise InputError(message.format(row=body.row_numbers[non_blank.argmax()], count=width))
