"""Colour spaces that a file describes with an ICC profile."""

import io
from contextlib import suppress

import numpy as np
from PIL import Image, ImageCms

from ...maths.image.picture import convert_to_pixels


def convert_to_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Mode L or RGB, with no alpha."""
    grey = image.mode in ("1", "L", "LA")
    output_mode = "L" if grey else "RGB"
    if image.mode not in (output_mode, "CMYK"):
        image = image.convert(output_mode)
    if profile:
        # Like a viewer, ignore a profile that is damaged or meant for other channels.
        with suppress(ImageCms.PyCMSError, OSError, TypeError):
            source, srgb = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            transform = ImageCms.buildTransform(source, srgb, image.mode, "RGB")
            if image.mode == "CMYK" or _is_colour_changing(transform, output_mode):
                image = transform.apply(image)
    return image if image.mode == output_mode else image.convert(output_mode)


def _is_colour_changing(transform: ImageCms.ImageCmsTransform, mode: str) -> bool:
    """Most profiles are sRGB by another name, and applying one would only add rounding."""
    grid = np.mgrid[0:256:17, 0:256:17, 0:256:17].reshape(3, 256, 16).T.astype(np.uint8)
    swatches = Image.fromarray(grid).convert(mode)
    change = convert_to_pixels(transform.apply(swatches)).astype(int) - convert_to_pixels(swatches)
    return bool(np.abs(change).max() > 1)
