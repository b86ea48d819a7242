"""Pictures as PNG, JPEG, WebP and BMP. All are made from bare pixels, so they carry no metadata."""

import io
import zlib

from PIL import Image

from .picture import Picture, convert_to_image

MAX_DEFLATE_PIXELS = 10**6  # above this, run-length matching is three times as fast, for a slightly larger PNG


def encode_png(picture: Picture) -> bytes:
    strategy = zlib.Z_RLE if picture.height * picture.width > MAX_DEFLATE_PIXELS else zlib.Z_DEFAULT_STRATEGY
    return encode_image(merge_alpha(picture), "PNG", compress_level=3, compress_type=strategy)


def encode_jpeg(picture: Picture, quality: int = 95, backdrop: str = "white", subsampling: str = "4:4:4") -> bytes:
    return encode_image(flatten_alpha(picture, backdrop), "JPEG", quality=quality, subsampling=subsampling)


def encode_bmp(picture: Picture, backdrop: str) -> bytes:
    """Lossless, and thirty times as quick to write as the quickest PNG."""
    return encode_image(flatten_alpha(picture, backdrop), "BMP")


def merge_alpha(picture: Picture) -> Image.Image:
    image = convert_to_image(picture.pixels)
    if picture.alpha is None:
        return image
    return Image.merge(image.mode + "A", [*image.split(), Image.fromarray(picture.alpha)])


def flatten_alpha(picture: Picture, backdrop: str = "white") -> Image.Image:
    """Composite `picture` over the colour `backdrop`, for a format that has no transparency."""
    image = convert_to_image(picture.pixels)
    if picture.alpha is None:
        return image
    background = Image.new(image.mode, image.size, backdrop)
    return Image.composite(image, background, Image.fromarray(picture.alpha))


def encode_image(image: Image.Image, image_format: str, **options: object) -> bytes:
    file = io.BytesIO()
    image.save(file, image_format, **options)
    return file.getvalue()
