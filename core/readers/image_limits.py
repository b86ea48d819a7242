"""How large a picture may be, in any format."""

from ..errors import InputError
from ..limits import MAX_BYTES
from ..numbers import format_count
from ..text import _

MAX_PIXELS = 65_000_000
MAX_DECODED_BYTES = 800_000_000  # holds the largest picture as three channels of float32


def check_byte_count(count: int) -> None:
    if count > MAX_BYTES:
        message = _("This file is over the limit of {limit} MB; save a smaller copy.")
        raise InputError(message.format(limit=MAX_BYTES // 10**6))


def check_pixel_count(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise create_pixel_limit_error(f"{format_count(width)} × {format_count(height)}")


def check_decoded_byte_count(count: int) -> None:
    if count > MAX_DECODED_BYTES:
        message = _("This picture is over the limit of {limit} MB when decompressed; save a copy with fewer bits.")
        raise InputError(message.format(limit=MAX_DECODED_BYTES // 10**6))


def create_pixel_limit_error(size: str | None = None) -> InputError:
    message = (
        _("This picture is {size} pixels, over the limit of {limit} MP; save a smaller copy.")
        if size
        else _("This picture is over the limit of {limit} MP; save a smaller copy.")
    )
    return InputError(message.format(size=size, limit=MAX_PIXELS // 10**6))
