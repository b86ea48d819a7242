"""Image bytes in; the picture that an image viewer would show, or an InputError, out."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from ...maths.image.picture import Picture, Pixels, convert_to_pixels
from ..image_limits import check_byte_count
from .cicp import convert_colour_space, find_colour_space
from .decoding import decode_image
from .icc import convert_to_srgb


@dataclass(frozen=True)
class DecodedImage:
    picture: Picture
    stretched_range: tuple[float, float] | None = None  # the values that became black and white


def read_image(data: bytes) -> DecodedImage:
    """Decode to upright 8-bit sRGB, with one channel if the picture is grey. Raises InputError."""
    check_byte_count(len(data))
    image, stretched_range = decode_image(data)
    profile, colour_space = image.info.get("icc_profile"), find_colour_space(image, data)
    alpha = None
    if image.has_transparency_data:
        image = image.convert("LA" if image.mode in ("1", "L", "LA") else "RGBA")
        alpha = np.asarray(image.getchannel("A"))
    image = (
        convert_colour_space(image.convert("RGB"), colour_space) if colour_space else convert_to_srgb(image, profile)
    )
    if alpha is not None:
        # The colour of a transparent pixel is often black, and would bleed out at a low rank.
        image.paste("white", mask=Image.fromarray(alpha == 0))
        alpha = alpha if alpha.min() < 255 else None
    return DecodedImage(Picture(_collapse_grey_channels(convert_to_pixels(image)), alpha), stretched_range)


def _collapse_grey_channels(pixels: Pixels) -> Pixels:
    # A sparse sample rejects nearly every colour photo without a full scan.
    grey = all((part[..., 1:] == part[..., :1]).all() for part in (pixels[::16, ::16], pixels))
    return np.ascontiguousarray(pixels[..., :1]) if grey else pixels
