"""The lesson's URL parameters."""

import re
from dataclasses import dataclass

from ...errors import InputError
from ...framework import codecs
from ...framework.params import Codec, param
from ...readers.matrix import read_number
from ...rendering.context import Point
from ...runtime.sessions import Upload
from ...text import _
from .samples import SAMPLES

DEFAULT_RANKS = {"whole": 20, "blocks": 4}
VIEWS = ("compare", "zoom", "error", "layers", "sizes", "denoise")
MAX_PSNR, MAX_TARGET_BYTES = 1000, 10**12
MAX_NOISE, MAX_MAGNIFICATION = 100, 8
MAX_NINES = 5  # the energy slider counts nines: 1 is 90%, 2 is 99%, and its maximum is 100%


class ImageUpload(Upload, frozen=True):
    is_factor_file: bool = False


def _read_byte_count(text: str) -> int:
    """Accept `200000`, `200,000`, `200 kB` or `1.5 MB`."""
    number = re.sub(r"(bytes?|b)\Z|,(?=\d{3}\b)", "", text.strip().lower()).strip()
    scale = {"k": 10**3, "m": 10**6}.get(number[-1:], 1)
    count = int(read_number(number[:-1] if scale > 1 else number) * scale)
    if not 1 <= count <= MAX_TARGET_BYTES:
        raise InputError(_("Give a size of at least 1 byte, such as 200000 or 200 kB."))
    return count


@dataclass(frozen=True)
class State:
    rank: int | None = param("k", codecs.make_optional(codecs.create_integer_codec(1, 1_000_000)), "")
    energy: float | None = param("energy", codecs.make_optional(codecs.create_number_codec(0, 1)), "")
    psnr: float | None = param("psnr", codecs.make_optional(codecs.create_number_codec(0, MAX_PSNR)), "")
    max_bytes: int | None = param("bytes", codecs.make_optional(Codec(_read_byte_count, str)), "")
    """Of these four targets, the first that is set applies."""
    method: str = param("method", codecs.create_choice_codec(*DEFAULT_RANKS), "whole")
    sample: str = param("sample", codecs.create_choice_codec("", *SAMPLES), "")
    """Empty selects `upload` or, if there is none, the first sample."""
    colour: str = param("colour", codecs.create_choice_codec("rgb", "grey", "opponent"), "rgb")
    view: str = param("view", codecs.create_choice_codec(*VIEWS), "compare")
    shows_spectrum: bool = param("spectrum", codecs.BOOLEAN, "false")
    shown_file: str = param("show", codecs.create_choice_codec("png", "factors", "jpeg", "webp"), "png")
    """The download that is on screen. The PNG is the result itself."""
    noise: int = param("noise", codecs.create_integer_codec(1, MAX_NOISE), "25")
    magnification: int = param("magnify", codecs.create_integer_codec(1, MAX_MAGNIFICATION), "1")
    zoom_centre: Point = param("at", codecs.create_point_codec(limit=1), "0.5 0.5")
    """As fractions of the width and the height."""
    upload: ImageUpload | None = param("_upload", codecs.create_upload_codec(ImageUpload), "")
