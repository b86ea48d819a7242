"""Image bytes to an upright Pillow image of 8 bits, still in its own colour space."""

import io
from contextlib import suppress
from functools import cache

import numpy as np
from PIL import ExifTags, Image, ImageOps, TiffImagePlugin, UnidentifiedImageError

from ...errors import InputError
from ...text import _
from ..image_limits import check_pixel_count, create_pixel_limit_error
from .high_depth import MIN_VISIBLE_FRACTION, Samples, ValueRange, convert_to_8_bits

FORMATS = ["JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF", "GIF", "BMP"]
TIFF_SIGNATURES = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
PNG_BIT_DEPTH_OFFSET = 24
MAX_16_BIT = 2**16 - 1


def decode_image(data: bytes) -> tuple[Image.Image, ValueRange | None]:
    """The image and, if its range was stretched, the values that became black and white. Raises InputError."""
    try:
        image, stretched_range = _decode_pixels(data)
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise create_pixel_limit_error() from None
    except Exception as error:  # decoders raise errors of many kinds at damaged data
        if isinstance(error, UnidentifiedImageError) and not _has_image_signature(data):
            message = _("This file is not an image; choose a JPEG, PNG, WebP, AVIF, HEIC, TIFF, GIF or BMP.")
        else:
            message = _("This image is truncated or damaged; save or copy it again.")
        raise InputError(message) from error
    with suppress(Exception):  # damaged metadata does not affect the pixels
        ImageOps.exif_transpose(image, in_place=True)
    return image, stretched_range


def _decode_pixels(data: bytes) -> tuple[Image.Image, ValueRange | None]:
    _register_heif()
    try:
        image = Image.open(io.BytesIO(data), formats=FORMATS)
    except UnidentifiedImageError:
        if data.startswith(TIFF_SIGNATURES):
            return _decode_tiff(data)
        raise
    check_pixel_count(*image.size)
    if isinstance(image, TiffImagePlugin.TiffImageFile) and _is_high_depth_tiff(image):
        return _decode_tiff(data)
    if image.format == "HEIF" and _has_truncated_box(data):
        raise EOFError  # libheif would paint the missing tiles green
    image.load()
    if (samples := _read_16_bit_samples(image, data)) is None:
        return image, None
    converted, stretched_range = convert_to_8_bits(samples)
    converted.format = image.format
    converted.info = {key: value for key, value in image.info.items() if key != "transparency"}
    return converted, stretched_range


def _is_high_depth_tiff(image: TiffImagePlugin.TiffImageFile) -> bool:
    return image.mode != "CMYK" and max(image.tag_v2.get(ExifTags.Base.BitsPerSample, (1,))) > 8


def _decode_tiff(data: bytes) -> tuple[Image.Image, ValueRange | None]:
    from .tiff import read_tiff  # tifffile is slow to import, and seldom needed

    tiff = read_tiff(data)
    image, stretched_range = convert_to_8_bits(tiff.samples)
    image.info["icc_profile"] = tiff.icc_profile
    image.getexif()[ExifTags.Base.Orientation] = tiff.orientation
    return image, stretched_range


def _read_16_bit_samples(image: Image.Image, data: bytes) -> Samples | None:
    """None if the 8 bits of the loaded `image` are enough."""
    if image.mode.startswith("I;16"):
        grey, transparent_value = np.asarray(image), image.info.get("transparency")
        alpha = None if transparent_value is None else (grey != transparent_value) * np.uint16(MAX_16_BIT)
        return Samples(grey[..., None], alpha, MAX_16_BIT)
    if image.format != "PNG" or data[PNG_BIT_DEPTH_OFFSET] != 16:
        return None
    # Of colour, and of grey with alpha, Pillow keeps only the high byte, which cannot match a transparent colour.
    is_visible = np.asarray(image)[..., :3].max() >= 256 * MIN_VISIBLE_FRACTION
    if is_visible and "transparency" not in image.info:
        return None
    from imagecodecs import png_decode

    values = png_decode(data)
    if values.shape[2] == 3:
        return Samples(values, None, MAX_16_BIT)
    return Samples(values[..., :-1], values[..., -1], MAX_16_BIT)


def _has_truncated_box(data: bytes) -> bool:
    """A HEIF file is a sequence of boxes, each of which starts with its length and its type."""
    start = 0
    while (length := int.from_bytes(data[start : start + 4])) and start + 8 <= len(data):
        box_type = data[start + 4 : start + 8]
        start += max(8, int.from_bytes(data[start + 8 : start + 16]) if length == 1 else length)
        if box_type == b"mdat" and start > len(data):  # some cameras add bytes that are no box
            return True
    return False


@cache
def _register_heif() -> None:
    import pillow_heif

    pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


def _has_image_signature(data: bytes) -> bool:
    signatures = (b"\xff\xd8\xff", b"\x89PNG", b"GIF8", *TIFF_SIGNATURES)
    return data.startswith(signatures) or data[8:12] in (b"WEBP", b"avif", b"heic", b"mif1")
