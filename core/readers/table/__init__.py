"""The table reader: CSV, TSV, space-separated text, workbooks and pasted cells."""

from .from_rows import build_table_from_rows
from .limits import TableTooLargeError
from .model import ENCODINGS, SEPARATORS, Column, Labels, Override, ParseNote, ReadOptions, Role, Table, format_list
from .select import Selection, Usage, select
from .write import write_csv

__all__ = [
    "ENCODINGS",
    "SEPARATORS",
    "Column",
    "Labels",
    "Override",
    "ParseNote",
    "ReadOptions",
    "Role",
    "Selection",
    "Table",
    "TableTooLargeError",
    "Usage",
    "build_table_from_rows",
    "format_list",
    "list_sheet_names",
    "read_table",
    "select",
    "write_csv",
]


def read_table(data: bytes, options: ReadOptions | None = None) -> Table:
    """Read a file's bytes, or pasted text as UTF-8. Raises InputError."""
    from .read import parse_table  # Deferred: importing Arrow and pandas would delay the first frame.

    return parse_table(data, options or ReadOptions())


def list_sheet_names(data: bytes) -> tuple[str, ...]:
    """Return a workbook's sheet names, visible ones first, or () for any other file. Raises InputError."""
    from . import workbook

    return workbook.list_sheet_names(data)
