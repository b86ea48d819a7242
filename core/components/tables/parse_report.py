"""Shows how a table was parsed, with a control to override each detected option."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice

import numpy as np

from ...errors import InputError
from ...numbers import format_count
from ...readers import table as reader
from ...readers.table import ENCODINGS, SEPARATORS, Role
from ...rendering.context import Component
from ...rendering.controls import Choice, Toggle
from ...rendering.layout import Heading, Note, Row
from ...rendering.table import Table
from ...runtime import Context
from ...runtime.jobs import Lane
from ...text import N_, _
from .source import TableSource, TableUpload, load_table
from .upload import OPTION_NAMES, TableState

COLUMNS_PER_PAGE = 80
_MAX_LISTED, _MAX_NOTES, _MAX_NAME_LENGTH = 6, 12, 30
_ROLE_LABELS = {
    Role.NUMBER: N_("Measurement"),
    Role.CLASS: N_("Class"),
    Role.NAME: N_("Name or ID"),
    Role.IGNORED: N_("Left out"),
}


def build_parse_report(
    state: TableState, source: TableSource | None, context: Context, roles: bool = True
) -> list[Component]:
    """For a Scene's `below`: the report on the draft if there is one, and otherwise on `source`.

    A lesson that selects columns by other means passes `roles=False`.
    """
    upload: TableUpload | None
    if state.draft:
        upload, name = state.draft, state.draft.display_name
        table, sheets = _inspect_draft(state.draft, context)
    elif source:
        upload, name, table, sheets = source.upload, source.name, source.table, source.table.sheets
    else:
        return []
    components: list[Component] = [Heading(_("How “{name}” was read").format(name=name))]
    if upload:
        components.append(Row(list(_build_settings(upload, table, sheets))))
    if table:
        components.append(_build_preview(table, upload.preview_page if upload else 0, roles))
    return components


def build_parse_notes(
    table: reader.Table, roles: bool = True, *, selection: reader.Selection | reader.Usage | None = None
) -> list[Component]:
    """For the side column: the rows and columns in use, then each doubtful decision with its reversal.

    Pass the `selection` that is plotted, so that the first line counts the rows that were dropped for gaps.
    """
    used_names = selection.names if selection else tuple(column.name for column in table.filter_columns(Role.NUMBER))
    used = set(used_names)
    excluded = {
        index: column for index, column in enumerate(table.columns) if column.reason and column.name not in used
    }
    line = _("In use: {rows} of {total} rows, with the columns {columns}.").format(
        rows=format_count(len(selection.rows if selection else table)),
        total=format_count(len(table)),
        columns=reader.format_list([name[:_MAX_NAME_LENGTH] for name in used_names]),
    )
    if excluded:
        listed = [f"{column.name[:_MAX_NAME_LENGTH]} ({column.reason})" for column in excluded.values()]
        line = _("{usage} Left out: {columns}.").format(usage=line, columns=reader.format_list(listed))
    components: list[Component] = [Note(line)]
    doubtful = (item for item in excluded.items() if _can_be_measurement(item[1]))
    if roles and (buttons := [_build_role_reversal(*item) for item in islice(doubtful, _MAX_LISTED)]):
        components.append(Row(buttons))
    strays = [column.non_numeric_note for column in table.columns if column.non_numeric_note]
    components += [Note(str(note), strong=True) for note in strays[:_MAX_LISTED]]
    if len(strays) > _MAX_LISTED:
        message = _("Further columns with words among their numbers: {count}.")
        components.append(Note(message.format(count=format_count(len(strays) - _MAX_LISTED))))
    for note in table.notes[:_MAX_NOTES]:
        components.append(Note(str(note)))
        if reversal := note.reversal:
            index = OPTION_NAMES.index(reversal.option)
            components.append(Choice("table-option", "", "", {reversal.value: _(reversal.label)}, index=index))
    return components


def _can_be_measurement(column: reader.Column) -> bool:
    return column.rule_name != "constant" and (column.is_numeric or not np.isnan(column.values).all())


def _build_role_reversal(index: int, column: reader.Column) -> Choice:
    label = _("Use “{column}”").format(column=column.name[:_MAX_NAME_LENGTH])
    return Choice("table-role", "", "", {Role.NUMBER.value: label}, index=index)


def _inspect_draft(draft: TableUpload, context: Context) -> tuple[reader.Table | None, tuple[str, ...]]:
    """Return the table, if it parses, and the sheet names, since another sheet may parse."""
    with suppress(InputError):
        table = load_table(draft, context).table
        return table, table.sheets
    with suppress(InputError):
        data, key = context.runtime.sessions.read_upload(draft), ("sheets", draft.id)
        return None, context.run_job(key, lambda: reader.list_sheet_names(data), Lane.LIGHT, draft.id)
    return None, ()


def _build_settings(upload: TableUpload, table: reader.Table | None, sheets: tuple[str, ...]) -> Iterator[Component]:
    options = table.options if table else upload.options
    if sheets:
        yield _build_menu("sheet", _("Sheet"), options.sheet, {name: name for name in sheets})
    else:
        separators = {separator: _(name) for separator, name in SEPARATORS.items()}
        yield _build_menu("encoding", _("Encoding"), options.encoding, ENCODINGS)
        yield _build_menu("separator", _("Separator"), options.separator, separators)
    yield _build_menu("decimal", _("Decimal mark"), options.decimal, {".": "1.5", ",": "1,5"})
    rows = sorted({*range(1, 51), options.header or 1})
    headers = {"0": _("No header")} | {str(row): _("Row {row}").format(row=row) for row in rows}
    yield _build_menu("header", _("Header"), options.header, headers)
    if table and (column_count := len(table.columns)) > COLUMNS_PER_PAGE:
        starts = enumerate(range(0, column_count, COLUMNS_PER_PAGE))
        pages = {str(page): f"{start + 1}–{min(start + COLUMNS_PER_PAGE, column_count)}" for page, start in starts}
        yield Choice("table-page", _("Columns shown"), str(upload.preview_page), pages, menu=True)
    index = OPTION_NAMES.index("transpose")
    yield Toggle("table-option", _("Swap rows and columns"), options.transpose, index=index)


def _build_menu(option: str, label: str, value: object, choices: Mapping[str, str]) -> Choice:
    if value is None:
        value, choices = "", {"": _("Detected"), **choices}
    index = OPTION_NAMES.index(option)
    return Choice("table-option", label, str(value), choices, menu=True, index=index)


def _build_preview(table: reader.Table, page: int, roles: bool) -> Table:
    column_slice = slice(page * COLUMNS_PER_PAGE, (page + 1) * COLUMNS_PER_PAGE)
    columns = table.columns[column_slice]
    size = _("{rows} × {columns}: the first rows")
    title = size.format(rows=format_count(len(table)), columns=format_count(len(table.columns)))
    rows = [row[column_slice] for row in table.preview]
    numbers = [str(number) for number in table.source_rows[: len(rows)]]
    if not roles:
        return Table(title, rows, columns=[column.name for column in columns], row_names=numbers)
    names = {role.value: _(name) for role, name in _ROLE_LABELS.items()}
    menus = [
        Choice("table-role", column.name, column.role.value, names, menu=True, index=index)
        for index, column in enumerate(columns, column_slice.start)
    ]
    return Table(title, [menus, *rows], row_names=[_("Role"), *numbers])
