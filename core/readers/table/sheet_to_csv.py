"""The subprocess of `workbook.py`. It imports nothing from this package, so that it starts quickly.

It reads a line of JSON and then a workbook. Given `[]` it writes the sheets' names, visible ones
first. Given a name and a limit on cells, it writes a line of JSON with the spans of that sheet's
hidden rows and columns, and then the sheet as CSV.
"""

import csv
import io
import json
import posixpath
import re
import sys
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TextIO
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, CellError, MergedCellsNotSupported, SheetVisibleEnum

EXIT_TOO_MANY_CELLS = 3
_AMBIGUOUS_DECIMAL = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")  # Appending 0 rules out a thousands separator.

type Row = list[str]
type Merge = tuple[tuple[int, int], tuple[int, int]]


@dataclass(frozen=True)
class Formatting:
    """What Calamine does not report. A span is a start and an exclusive end, counted from 0."""

    hidden_rows: list[tuple[int, int]] = field(default_factory=list)
    hidden_columns: list[tuple[int, int]] = field(default_factory=list)
    merges: list[Merge] = field(default_factory=list)


def main() -> None:
    arguments, data = json.loads(sys.stdin.buffer.readline()), sys.stdin.buffer.read()
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        with io.TextIOWrapper(sys.stdout.buffer, "utf-8", newline="") as output:
            if arguments:
                _write_sheet(workbook, data, output, *arguments)
            else:
                _write_names(workbook, output)
    except CalamineError as error:
        sys.exit(EXIT_TOO_MANY_CELLS if "limit exceeded" in str(error) else 1)


def _write_names(workbook: CalamineWorkbook, output: TextIO) -> None:
    sheets = sorted(workbook.sheets_metadata, key=lambda s: s.visible != SheetVisibleEnum.Visible)
    json.dump([sheet.name for sheet in sheets], output)


def _write_sheet(workbook: CalamineWorkbook, data: bytes, output: TextIO, name: str, max_cells: int) -> None:
    try:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
        merges = sheet.merged_cell_ranges
    except MergedCellsNotSupported:  # in an .ods file
        sheet, merges = workbook.get_sheet_by_name(name, load_merged_cells=False), []
    if (sheet.total_height + 1) * sheet.width > max_cells:
        sys.exit(EXIT_TOO_MANY_CELLS)
    formatting, first_column = _read_formatting(data, name), sheet.start[1] if sheet.start else 0
    hidden_columns = [(start - first_column, end - first_column) for start, end in formatting.hidden_columns]
    print(json.dumps([formatting.hidden_rows, hidden_columns]), file=output)
    if sheet.start:
        rows = ([*map(_format_cell, row)] for row in sheet.iter_rows(preserve_errors=True))
        csv.writer(output).writerows(_fill_merged_cells(rows, [*merges, *formatting.merges], first_column))


def _read_formatting(data: bytes, name: str) -> Formatting:
    if not data.startswith(b"PK"):
        return _read_xls_formatting(data, name)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "content.xml" in archive.namelist():
            return _read_ods_formatting(archive.read("content.xml"), name)
        if "xl/workbook.xml" in archive.namelist():
            return _read_xlsx_formatting(archive, name)
    return Formatting()


def _read_xls_formatting(data: bytes, name: str) -> Formatting:
    import xlrd  # type: ignore[import-untyped]

    book = xlrd.open_workbook(file_contents=data, formatting_info=True, on_demand=True, logfile=io.StringIO())
    sheet = book.sheet_by_name(name)
    rows, columns = (
        [(index, index + 1) for index, properties in mapping.items() if properties.hidden]
        for mapping in (sheet.rowinfo_map, sheet.colinfo_map)
    )
    return Formatting(rows, columns)


def _read_xlsx_formatting(archive: zipfile.ZipFile, name: str) -> Formatting:
    sheets = _list_elements(archive.read("xl/workbook.xml"), "sheet")
    relationship_id = next(sheet["id"] for sheet in sheets if sheet["name"] == name)
    relationships = _list_elements(archive.read("xl/_rels/workbook.xml.rels"), "Relationship")
    target = next(relationship["Target"] for relationship in relationships if relationship["Id"] == relationship_id)
    xml, formatting, row_number = archive.read(posixpath.join("xl", target).lstrip("/")), Formatting(), 0

    def handle_element(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row_number
        is_hidden = attributes.get("hidden") in ("1", "true")
        if tag == "row":
            row_number = int(attributes.get("r", row_number + 1))
            formatting.hidden_rows.extend([(row_number - 1, row_number)] * is_hidden)
        elif tag == "col" and is_hidden:
            formatting.hidden_columns.append((int(attributes["min"]) - 1, int(attributes["max"])))

    if re.search(rb"hidden=.[1t]", xml):
        _parse_xml(xml, {"row", "col"}, handle_element)
    return formatting


def _read_ods_formatting(xml: bytes, name: str) -> Formatting:
    formatting, is_in_sheet = Formatting(), False
    row, next_row, column = 0, 0, 0

    def handle_element(tag: str, attributes: dict[str, str]) -> None:
        nonlocal is_in_sheet, row, next_row, column
        is_hidden = attributes.get("visibility") in ("collapse", "filter")
        if tag == "table":
            is_in_sheet = attributes.get("name") == name
        elif is_in_sheet and tag == "table-row":
            row, next_row, column = next_row, next_row + int(attributes.get("number-rows-repeated", 1)), 0
            formatting.hidden_rows.extend([(row, next_row)] * is_hidden)
        elif is_in_sheet:
            start, column = column, column + int(attributes.get("number-columns-repeated", 1))
            formatting.hidden_columns.extend([(start, column)] * is_hidden)
            if (height := int(attributes.get("number-rows-spanned", 1))) > 1:
                formatting.merges.append(((row, start), (row + height - 1, start)))

    if b"rows-spanned" in xml or b"visibility" in xml:
        _parse_xml(xml, {"table", "table-row", "table-column", "table-cell", "covered-table-cell"}, handle_element)
    return formatting


def _list_elements(xml: bytes, tag: str) -> list[dict[str, str]]:
    elements: list[dict[str, str]] = []
    _parse_xml(xml, {tag}, lambda _tag, attributes: elements.append(attributes))
    return elements


def _parse_xml(xml: bytes, tags: set[str], handle_element: Callable[[str, dict[str, str]], None]) -> None:
    """Call `handle_element` for each element in `tags`, with namespace prefixes removed. No tree is built."""

    def handle_start(name: str, attributes: dict[str, str]) -> None:
        if (tag := name.rpartition(":")[2]) in tags:
            handle_element(tag, {key.rpartition(":")[2]: value for key, value in attributes.items()})

    parser = expat.ParserCreate()
    parser.StartElementHandler = handle_start
    parser.Parse(xml, True)


def _fill_merged_cells(rows: Iterable[Row], merges: Iterable[Merge], first_column: int) -> Iterator[Row]:
    """Copy the text of a vertically merged cell to each of its rows."""
    merges_by_top_row: dict[int, list[tuple[int, int]]] = {}
    for (top, left), (bottom, _right) in merges:
        merges_by_top_row.setdefault(top, []).append((left - first_column, bottom))
    active_merges: dict[int, tuple[str, int]] = {}
    for index, row in enumerate(rows):
        active_merges = {column: merge for column, merge in active_merges.items() if index <= merge[1]}
        for column, (text, _bottom) in active_merges.items():
            row[column] = text
        for column, bottom in merges_by_top_row.get(index, ()):
            if 0 <= column < len(row):
                active_merges[column] = row[column], bottom
        yield row


def _format_cell(cell: object) -> str:
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        return text + "0" if _AMBIGUOUS_DECIMAL.fullmatch(text) else text
    return cell.value if isinstance(cell, CellError) else str(cell)


if __name__ == "__main__":
    main()
