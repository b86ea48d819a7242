"""The pipeline from a file's bytes to a Table."""

from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow.compute as pc

from ...errors import InputError
from ...numbers import serialise_number
from ...text import N_, _
from .body import find_summary_rows, read_texts, read_values
from .cells import read_numbers
from .columns import Body, build_columns
from .delimited import read_delimited
from .grid import Grid, to_numpy_mask
from .layout import Layout, find_layout, transpose_layout
from .limits import check_bytes
from .model import PREVIEW_ROWS, Labels, Override, ParseNote, ReadOptions, Reversal, Table, format_list, report_decision
from .workbook import list_sheet_names, read_sheet

_MAX_SHEETS_SCANNED = 20
_MAX_COLUMNS_BEFORE_TRANSPOSING = 20


def parse_table(data: bytes, requested: ReadOptions) -> Table:
    check_bytes(len(data))
    sheets = list_sheet_names(data)
    layout, options, notes = _read_layout(data, requested, sheets)
    grid = layout.body
    values, kinds = read_values(grid, options.decimal or ".", force_decimal=bool(requested.decimal))
    if (is_summary := find_summary_rows(grid, values, kinds)).any():
        notes.append(_report_summary_rows(grid, is_summary, options))
        if Override.KEEP_SUMMARY_ROWS not in options.overrides:
            grid = grid.select_cells(~is_summary)
            values, kinds = values.compress(~is_summary, axis=1), kinds.compress(~is_summary, axis=1)
    rows = range(min(PREVIEW_ROWS, grid.shape[0]))
    preview = tuple(tuple((cell or "")[:80] for cell in grid.get_row(row)) for row in rows)
    reload_texts = partial(_reload_texts, data, requested, sheets, grid.row_numbers)
    body = Body(
        layout.names,
        values,
        kinds,
        preview,
        grid.row_numbers,
        grid.column_numbers,
        bool(layout.header),
        partial(read_texts, grid),
        reload_texts,
    )
    columns, column_notes = build_columns(body, options.overrides, options.transpose and bool(options.header))
    return Table(columns, values, grid.row_numbers, preview, options, sheets, (*notes, *column_notes))


def _reload_texts(
    data: bytes, requested: ReadOptions, sheets: tuple[str, ...], row_numbers: np.ndarray, index: int
) -> Labels:
    """Split the file again. Its bytes are in memory anyway, whereas its cells would double a Table's size."""
    body = _read_layout(data, requested, sheets)[0].body
    return read_texts(body.select_cells(np.isin(body.row_numbers, row_numbers)), index)


def _read_layout(
    data: bytes, requested: ReadOptions, sheets: tuple[str, ...]
) -> tuple[Layout, ReadOptions, list[ParseNote]]:
    grid, options, notes = _read_grid(data, requested, sheets)
    decimal, decimal_notes = (options.decimal, []) if options.decimal else _detect_decimal(grid, options)
    layout = find_layout(grid, options.header, decimal)
    options = replace(options, decimal=decimal, header=layout.header)
    notes += [*decimal_notes, *layout.generate_notes(is_header_detected=requested.header is None)]
    if options.transpose:
        leading_columns = layout.body.select_cells(columns=slice(_MAX_COLUMNS_BEFORE_TRANSPOSING))
        if (is_summary := find_summary_rows(layout.body, *read_values(leading_columns, decimal, False))).any():
            notes.append(_report_summary_rows(layout.body, is_summary, options))
            if Override.KEEP_SUMMARY_ROWS not in options.overrides:
                layout = replace(layout, body=layout.body.select_cells(~is_summary))
        layout = transpose_layout(layout, decimal)
    return layout, options, notes


def _report_summary_rows(body: Grid, is_summary: np.ndarray, options: ReadOptions) -> ParseNote:
    labels = body.select_cells(is_summary, [0]).flatten_cells().to_pylist()
    numbers = body.row_numbers[is_summary].tolist()
    rows = [f"{number} ({label[:20]})" if label else str(number) for number, label in zip(numbers, labels, strict=True)]
    applied = (N_("Rows left out as totals or statistics: {rows}."), N_("Use these rows"))
    overridden = (N_("Rows in use that look like totals or statistics: {rows}."), N_("Leave them out"))
    fields = {"rows": format_list(rows)}
    return report_decision(Override.KEEP_SUMMARY_ROWS, options.overrides, applied, overridden, fields)


def _read_grid(
    data: bytes, requested: ReadOptions, sheets: tuple[str, ...]
) -> tuple[Grid, ReadOptions, list[ParseNote]]:
    """Read the requested sheet, or else the first with the highest `_score_grid`."""
    notes: list[ParseNote] = []
    if sheets:
        best_score = -1
        for name in [requested.sheet] if requested.sheet in sheets else sheets[:_MAX_SHEETS_SCANNED]:
            sheet = read_sheet(data, requested, name)
            if (score := _score_grid(sheet[0])) > best_score:
                best_score, (grid, options, notes) = score, sheet
            if best_score == 2:
                break
    elif data:
        grid, options = read_delimited(data, requested)
    if not data or not all(grid.shape):
        raise InputError(_("This table is empty; it needs rows of numbers."))
    return grid, options, notes


def _score_grid(grid: Grid) -> int:
    """Score 1 for having a numeric column, plus 1 for having several rows and columns."""
    if not all(grid.shape):
        return 0
    counts = np.isfinite(read_numbers(_sample_grid(grid), ".").values).sum(axis=1)
    return int(counts.max() > 1) + (min(grid.shape) > 1)


def _detect_decimal(grid: Grid, options: ReadOptions) -> tuple[str, list[ParseNote]]:
    """Return the majority decimal mark, with a note if it rests on ambiguous cells such as 1,234."""
    sample = _sample_grid(grid)
    numbers = read_numbers(sample, decimal="")
    decimal_votes = numbers.decimal_votes
    if options.sheet:  # Native numeric cells give no evidence about the decimal mark of text cells.
        decimal_votes = decimal_votes * to_numpy_mask(pc.match_substring(sample.flatten_cells(), ",")).reshape(
            decimal_votes.shape
        )
    if vote_total := decimal_votes.sum():
        return "." if vote_total > 0 else ",", []
    if not numbers.is_ambiguous.any():
        return ".", []
    column, row = np.argwhere(numbers.is_ambiguous)[0]
    cell = sample.select_cells([int(row)], [int(column)])
    text = cell.get_row(0)[0] or ""
    if options.separator == "," and "." in text:
        return ".", []
    decimal = "," if options.separator == ";" and "," in text else "."
    message = N_("“{cell}” in row {row} was read as {value}; if not, change the decimal mark.")
    value = serialise_number(read_numbers(cell, decimal).values[0, 0])
    reversal = Reversal(N_("Use the other decimal mark"), "decimal", "." if decimal == "," else ",")
    return decimal, [ParseNote(message, {"cell": text, "row": cell.row_numbers[0], "value": value}, reversal)]


def _sample_grid(grid: Grid) -> Grid:
    height, width = grid.shape
    return grid.select_cells(slice(None, None, height // 100 + 1), slice(None, None, width // 100 + 1))
