"""What a captured picture may contain, and the errors for one that does not comply."""

import io
from collections.abc import Generator
from contextlib import contextmanager

from PIL import Image

from ...errors import InputError
from ...text import _

MAX_PIXELS = 40 * 10**6
"""More than a square of 50 cm at 300 dpi, which is the largest size that the Export menu accepts."""


def create_invalid_picture_error() -> InputError:
    return InputError(_("The browser sent a picture that cannot be saved: reload the page and try again."))


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise InputError(_("The picture is too large to save: choose a smaller size or a single panel."))


@contextmanager
def open_bitmap(data: bytes, formats: tuple[str, ...] = ("PNG",)) -> Generator[Image.Image]:
    """Open an image of at most MAX_PIXELS without decoding it. A decoding error becomes an InputError."""
    try:
        with Image.open(io.BytesIO(data), formats=formats) as image:
            check_size(image.width * image.height, MAX_PIXELS)
            yield image
    except (OSError, SyntaxError, Image.DecompressionBombError) as error:
        raise create_invalid_picture_error() from error
