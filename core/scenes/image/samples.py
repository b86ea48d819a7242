"""Built-in pictures, each chosen for what its spectrum teaches."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ...maths.image.picture import Picture, convert_to_pixels
from ...paths import ASSETS
from ...readers.image import read_image
from ...text import N_

TEXT = """\
Every picture is a table of numbers.
Every table is a sum of simple layers.
Each layer is one column times one row.
The first layers find the lines of text.
The later ones must spell each letter,
and letters have curves and slants
that no column times a row can draw.
How many layers until you can read this?"""


@dataclass(frozen=True)
class Sample:
    label: str
    make: Callable[[], Picture]


def _load_photo(name: str) -> Picture:
    return read_image((ASSETS / "samples" / "images" / f"{name}.webp").read_bytes()).picture


def _draw_flag(degrees: float) -> Picture:
    """The Swedish flag's cross, rotated by `degrees`. At 0 it has two distinct rows, so rank 2."""
    y, x = np.mgrid[-200:200, -240:400] + 0.5
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    distance_from_cross = np.minimum(np.abs(cos * x + sin * y), np.abs(cos * y - sin * x))
    yellow_and_blue = np.array([[254, 204, 2], [0, 106, 167]], np.uint8)
    return Picture(yellow_and_blue[np.digitize(distance_from_cross, [40])])


def _draw_text() -> Picture:
    page = Image.new("L", (600, 400), "white")
    font = ImageFont.load_default(29)
    ImageDraw.Draw(page).multiline_text((28, 24), TEXT, fill="black", font=font, spacing=17)
    return Picture(convert_to_pixels(page))


def _generate_noise() -> Picture:
    levels = np.random.default_rng(1).normal(128, 40, (400, 600, 1))
    return Picture(levels.round().clip(0, 255).astype(np.uint8))


SAMPLES = {
    "coffee": Sample(N_("Coffee"), partial(_load_photo, "coffee")),
    "cat": Sample(N_("Cat"), partial(_load_photo, "chelsea")),
    "camera": Sample(N_("Photographer"), partial(_load_photo, "camera")),
    "flag": Sample(N_("Flag"), partial(_draw_flag, 0)),
    "turned-flag": Sample(N_("Flag turned 45°"), partial(_draw_flag, 45)),
    "text": Sample(N_("Text"), _draw_text),
    "noise": Sample(N_("Noise"), _generate_noise),
}
