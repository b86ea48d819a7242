"""Upload or paste a table, and change how it is read, without losing the last valid one."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from msgspec import structs

from ...errors import InputError
from ...framework import codecs
from ...framework.events import Event, FileUploaded, Press, RecoverableInputError, SetValue
from ...framework.params import param
from ...readers.table import Override, ReadOptions, Role, Table, TableTooLargeError, read_table
from ...rendering.buttons import Button, FileInput, PasteInput
from ...rendering.context import Component
from ...rendering.layout import Note
from ...runtime import Context, Runtime
from ...runtime.jobs import Job, Lane
from ...runtime.sessions import MissingUploadError
from ...text import _
from .source import TableSource, TableUpload, load_table

_FILE_TYPES = ".csv,.tsv,.txt,.tab,.dat,.data,.xlsx,.xlsm,.xlsb,.xls,.ods"
_PRELOAD_DELAY_SECONDS = 0.7
_UPLOAD_CODEC = codecs.create_upload_codec(TableUpload)


@dataclass(frozen=True)
class TableState:
    """The base class of the State of a lesson that takes a table."""

    upload: TableUpload | None = param("_upload", _UPLOAD_CODEC, "")
    draft: TableUpload | None = param("_draft", _UPLOAD_CODEC, "")
    """A refused upload, kept so that its options can be corrected."""


def build_upload_controls(state: TableState) -> list[Component]:
    return [FileInput("table", _("Upload a CSV or Excel table"), _FILE_TYPES), *build_draft_controls(state)]


def build_draft_controls(state: TableState) -> list[Component]:
    if not state.draft:
        return []
    message = _("“{name}” is not in use. You can change how it is read, further down.")
    return [Note(message.format(name=state.draft.display_name)), Button("discard-draft", _("Forget it"))]


def build_paste_control() -> Component:
    return PasteInput("cells", _("Or paste cells"))


def handle_table_event[State: TableState](
    state: State, event: Event, context: Context, adopt: Callable[[TableSource], State]
) -> State | None:
    """Handle an upload, or a control of the parse report. Return None for any other event.

    `adopt` returns the lesson's state for a newly parsed table, or raises InputError to refuse it.
    This function then sets that state's `upload` and `draft`.
    """
    match event:
        case FileUploaded(upload=file):
            options = ReadOptions(encoding=None if file.name else "utf-8")
            candidate = TableUpload(file.id, file.name, file.size, options)
        case Press(name="discard-draft"):
            return replace(state, draft=None)
        case SetValue(name="table-option" | "table-role" | "table-page"):
            if (current := state.draft or state.upload) is None:
                raise InputError(_("That table is no longer in memory; upload it again."))
            candidate = _apply_setting(current, event, context)
        case _:
            return None
    try:
        return replace(adopt(load_table(candidate, context)), upload=candidate, draft=None)
    except InputError as error:
        if not candidate.size or isinstance(error, TableTooLargeError | MissingUploadError):
            raise
        raise RecoverableInputError(str(error), replace(state, draft=candidate)) from None


def read_role_choice(table: Table, event: SetValue) -> dict[str, Role]:
    """The column name and the role that a "table-role" event chooses."""
    column = table.columns[event.get_index(len(table.columns))]
    return {column.name: Role(codecs.create_choice_codec(*Role).read(event.value))}


def preload_table_reader(runtime: Runtime) -> None:
    """Import the reader's libraries, which takes most of a second, after the first picture."""

    def preload(_job: Job) -> None:
        time.sleep(_PRELOAD_DELAY_SECONDS)
        while runtime.jobs.motion_in_progress:  # an import holds the GIL, and would delay frames
            time.sleep(_PRELOAD_DELAY_SECONDS)
        read_table(b"a,b\n1,2\n3,4")

    runtime.start_job("preload table reader", lambda: Job(preload, Lane.LIGHT), None)


OPTION_NAMES = ("sheet", "encoding", "separator", "decimal", "header", "transpose", "add-override", "remove-override")
"""The `index` of a "table-option" control refers to this list."""


def _apply_setting(upload: TableUpload, event: SetValue, context: Context) -> TableUpload:
    if event.name == "table-page":
        page = codecs.create_integer_codec(0, 10**5).read(event.value)
        return structs.replace(upload, preview_page=page)
    if event.name == "table-role":
        roles = dict(upload.roles) | read_role_choice(load_table(upload, context).table, event)
        return structs.replace(upload, roles=tuple(roles.items()))
    name = OPTION_NAMES[event.get_index(len(OPTION_NAMES))]
    options = _replace_option(upload.options, name, event.value)
    try:
        changed = TableUpload(upload.id, upload.name, upload.size, options, upload.roles)
    except ValueError:
        raise InputError(_("This lesson has no such setting.")) from None
    return _rename_roles(upload, changed, context) if upload.roles and name in ("header", "encoding") else changed


def _rename_roles(previous: TableUpload, changed: TableUpload, context: Context) -> TableUpload:
    """Roles are stored by column name. Where a setting renames the columns, they follow by position."""
    roles = dict(previous.roles)
    with suppress(InputError):
        old_columns, new_columns = (load_table(upload, context).table.columns for upload in (previous, changed))
        by_number = {column.source_number: roles.pop(column.name) for column in old_columns if column.name in roles}
        roles |= {
            column.name: by_number[column.source_number] for column in new_columns if column.source_number in by_number
        }
    return structs.replace(changed, roles=tuple(roles.items()))


def _replace_option(options: ReadOptions, name: str, text: str) -> ReadOptions:
    match name:
        case "sheet":
            return ReadOptions(sheet=text)
        case "header":
            return replace(options, header=codecs.create_integer_codec(0, 10**8).read(text))
        case "transpose":
            return replace(options, transpose=codecs.BOOLEAN.read(text))
        case "add-override" | "remove-override":
            override = {Override(codecs.create_choice_codec(*Override).read(text))}
            overrides = {*options.overrides} | override if name == "add-override" else {*options.overrides} - override
            return replace(options, overrides=tuple(sorted(overrides)))
    return replace(options, **{name: text})  # type: ignore[arg-type]
