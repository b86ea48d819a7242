"""A parsed table, and the key under which results derived from it are cached."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from ...readers.table import ENCODINGS, SEPARATORS, ReadOptions, Role, Table, read_table
from ...runtime import Context
from ...runtime.cache import compute_cached
from ...runtime.jobs import Lane, choose_lane
from ...runtime.sessions import Upload


class TableUpload(Upload, frozen=True):
    """An uploaded table and how to read it. A lesson's State holds it as a private parameter."""

    options: ReadOptions = ReadOptions()
    roles: tuple[tuple[str, Role], ...] = ()
    """The roles that the user chose, by column name."""
    preview_page: Annotated[int, Meta(ge=0, le=10**5)] = 0

    def __post_init__(self) -> None:
        options = self.options
        if not (
            options.encoding in (None, *ENCODINGS)
            and options.separator in (None, *SEPARATORS)
            and options.decimal in (None, ".", ",")
            and 0 <= (options.header or 0) <= 10**8
        ):
            raise ValueError(f"invalid table options: {options}")


@dataclass(frozen=True, eq=False)
class TableSource:
    name: str
    table: Table
    key: Hashable
    """Differs whenever the table does."""
    upload: TableUpload | None = None
    """None for a sample."""

    def compute_result[T](self, context: Context, key: Hashable, function: Callable[[], T]) -> T:
        """Return `function()`, cached under this table and `key`. A large table uses a job."""
        upload_id = self.upload.id if self.upload else None
        if (lane := choose_lane(self.table.nbytes)) is Lane.LIGHT:
            return compute_cached((self.key, key), function, upload_id)
        return context.run_job((self.key, key), function, lane, upload_id)


def load_table(upload: TableUpload, context: Context) -> TableSource:
    """Parse an upload, through the cache. Raises InputError, or JobPending while it is parsed."""
    data, key = context.runtime.sessions.read_upload(upload), ("table", upload.id, upload.options)
    lane = choose_lane(len(data))
    table = context.run_job(key, lambda: read_table(data, upload.options), lane, upload.id)
    if upload.roles:
        table = table.assign_roles(dict(upload.roles))
        for column in table.columns:
            if column.load_text and column.rule_name is None and column.role in (Role.CLASS, Role.NAME):
                # The column memoises its text, which is slow to load.
                context.run_job((key, "text", column.name), column.load_text, lane, upload.id)
    return TableSource(upload.display_name, table, (key, upload.roles), upload)
