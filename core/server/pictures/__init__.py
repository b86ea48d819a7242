"""Turns the pictures that the browser captures into files. Their bytes are untrusted."""

import hashlib

from ...framework.lesson import File
from ...runtime import Context
from ...runtime.jobs import choose_lane

PICTURE_DOWNLOADS = ("picture.png", "picture.svg", "picture.pdf", "picture.gif")


def build_picture_file(download_name: str, stem: str, capture: bytes, context: Context) -> File:
    """`capture` is an SVG for a vector format, a PNG for a PNG, and several PNGs for a GIF."""
    from . import bitmap, vector  # their libraries would delay the first page

    extension = download_name.partition(".")[2]
    encode = {
        "png": bitmap.encode_print_png,
        "gif": bitmap.encode_gif,
        "svg": vector.encode_svg,
        "pdf": vector.encode_pdf,
    }[extension]
    key = (download_name, hashlib.sha256(capture).digest())
    data = context.run_job(key, lambda: encode(capture), choose_lane(len(capture)))
    return File(f"{stem}.{extension}", data)
