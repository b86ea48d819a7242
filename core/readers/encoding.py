"""Detects the encoding of a text file, and decodes it."""

import sys
from contextlib import suppress

from ..errors import InputError
from ..text import _

MAX_BYTES_PER_CHARACTER = 4
_CANDIDATE_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252"]


def detect_encoding(data: bytes) -> str | None:
    """Return a codec name, or None if `data` is not text."""
    import chardet

    result = chardet.detect(data, include_encodings=_CANDIDATE_ENCODINGS, max_bytes=sys.maxsize, compat_names=False)
    return "utf-8" if result["encoding"] in ("ascii", "utf-8-sig") else result["encoding"]


def decode_text(data: bytes) -> str:
    if encoding := detect_encoding(data):
        with suppress(UnicodeError):
            return data.decode(encoding).removeprefix("\ufeff")
    raise InputError(_("This file is not plain text; save it as .txt, or paste its text."))
