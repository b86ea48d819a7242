"""Samples of more than 8 bits, to 8 bits."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ...maths.image.picture import Pixels, iterate_strips

MIN_VISIBLE_FRACTION = 1 / 16  # instruments store up to 12 bits in 16, which would look black

type ValueRange = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Samples:
    colour: NDArray
    """Height × width × (1 or 3), of any real type."""
    alpha: NDArray | None
    maximum: float
    """The format's full scale."""
    is_inverted: bool = False
    """Whether zero is white."""


def convert_to_8_bits(samples: Samples) -> tuple[Image.Image, ValueRange | None]:
    """Scale by the format's range or, if that would hide the picture, by its own range, shared by the channels.

    The second result is that range, if it was used: the values that became black and white.
    """
    low, high = _find_finite_range(samples.colour)
    min_visible = MIN_VISIBLE_FRACTION * samples.maximum
    is_stretched = low < high and (low < 0 or not min_visible <= high <= samples.maximum)
    value_range = (low, high) if is_stretched else (0, samples.maximum)
    black, white = value_range[::-1] if samples.is_inverted else value_range
    pixels = _scale_values(samples.colour, black, white, low)
    image = Image.fromarray(pixels[..., 0] if pixels.shape[2] == 1 else pixels)
    if samples.alpha is not None:
        alpha_high = _find_finite_range(samples.alpha)[1]
        opaque = alpha_high if is_stretched and 0 < alpha_high < min_visible else samples.maximum
        image.putalpha(Image.fromarray(_scale_values(samples.alpha, 0, opaque, 0)))
    return image, (black, white) if is_stretched else None


def _find_finite_range(values: NDArray) -> ValueRange:
    is_finite = np.isfinite(values)
    if not is_finite.any():
        return 0, 0
    finite_values = values if is_finite.all() else values[is_finite]
    return float(finite_values.min()), float(finite_values.max())


def _scale_values(values: NDArray, black: float, white: float, missing_value: float) -> Pixels:
    pixels = np.empty(values.shape, np.uint8)
    scale = max(abs(black), abs(white))  # dividing by it first keeps the extremes of float64 from overflowing
    for rows in iterate_strips(*values.shape[:2]):
        strip = np.where(np.isfinite(values[rows]), values[rows], np.float64(missing_value))
        fractions = strip.clip(min(black, white), max(black, white)) / scale - black / scale
        pixels[rows] = np.rint(fractions * (255 / (white / scale - black / scale)))
    return pixels
