"""Size limits for tables."""

from ...errors import InputError
from ...limits import MAX_BYTES
from ...numbers import format_bytes, format_count
from ...text import _

MAX_CELLS = 25 * 10**6
MAX_COLUMNS = 100_000


class TableTooLargeError(InputError):
    """The table exceeds a size limit, whatever the read options."""


def check_bytes(count: int) -> None:
    if count > MAX_BYTES:
        message = _("This table is larger than the limit of {limit}; a workbook counts unpacked.")
        raise TableTooLargeError(message.format(limit=format_bytes(MAX_BYTES)))


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise create_cell_limit_error()


def create_cell_limit_error() -> TableTooLargeError:
    message = _("This table has more than the limit of {limit} cells; keep fewer rows.")
    return TableTooLargeError(message.format(limit=format_count(MAX_CELLS)))


def check_shape(height: int, width: int) -> None:
    check_cells(height * width)
    if width > MAX_COLUMNS:
        message = _("This table has more than the limit of {limit} columns; keep fewer of them.")
        raise TableTooLargeError(message.format(limit=format_count(MAX_COLUMNS)))
