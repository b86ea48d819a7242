"""TIFFs of high depth, which Pillow refuses, truncates to 8 bits or shows as negatives."""

import io
import math
from dataclasses import dataclass

import numpy as np
import tifffile
from tifffile import EXTRASAMPLE, PHOTOMETRIC, SAMPLEFORMAT

from ...errors import InputError
from ...text import _
from ..image_limits import check_decoded_byte_count, check_pixel_count
from .high_depth import Samples

_CHANNEL_COUNTS = {PHOTOMETRIC.MINISWHITE: 1, PHOTOMETRIC.MINISBLACK: 1, PHOTOMETRIC.RGB: 3}
_REAL_FORMATS = (SAMPLEFORMAT.UINT, SAMPLEFORMAT.INT, SAMPLEFORMAT.IEEEFP)


@dataclass(frozen=True, eq=False)
class TiffImage:
    samples: Samples
    icc_profile: bytes | None
    orientation: int


def read_tiff(data: bytes) -> TiffImage:
    """Read the first page, if it is grey or RGB. Raises InputError at any other layout, and many errors at damage."""
    with tifffile.TiffFile(io.BytesIO(data)) as file:
        page = file.pages.first
        check_pixel_count(page.imagewidth, page.imagelength)
        if max(map(sum, zip(page.dataoffsets, page.databytecounts, strict=True))) > len(data):
            raise EOFError
        _check_layout(page)
        check_decoded_byte_count(max(page.nbytes, math.prod(page.chunks) * page.nbytes // page.size))
        # The axes are: planar samples, depth, height, width, interleaved samples.
        values = np.moveaxis(page.asarray(squeeze=False, maxworkers=1)[:, 0], 0, -1)
        values = values.reshape(page.imagelength, page.imagewidth, page.samplesperpixel)
        return TiffImage(_split_samples(values, page), page.iccprofile, page.tags.valueof("Orientation", 1))


def _check_layout(page: tifffile.TiffPage) -> None:
    if page.compression not in tifffile.TIFF.DECOMPRESSORS:
        feature = f"Compression = {_get_tag_name(page.compression)}"
    elif page.photometric not in _CHANNEL_COUNTS:
        feature = f"PhotometricInterpretation = {_get_tag_name(page.photometric)}, BitsPerSample = {page.bitspersample}"
    elif page.sampleformat not in _REAL_FORMATS or page.dtype is None:
        feature = f"SampleFormat = {_get_tag_name(page.sampleformat)}, BitsPerSample = {page.bitspersample}"
    else:
        return
    message = _("This kind of TIFF ({feature}) is not supported; save it as a grey or RGB TIFF, or as a PNG.")
    raise InputError(message.format(feature=feature))


def _get_tag_name(value: int) -> str:
    return str(getattr(value, "name", value))


def _split_samples(values: np.ndarray, page: tifffile.TiffPage) -> Samples:
    channel_count = _CHANNEL_COUNTS[PHOTOMETRIC(page.photometric)]
    if values.shape[2] < channel_count:
        raise ValueError(f"an RGB page has {values.shape[2]} samples for each pixel")
    maximum = 1 if page.sampleformat == SAMPLEFORMAT.IEEEFP else 2 ** min(16, page.bitspersample) - 1
    colour, alpha = values[..., :channel_count], None
    if page.extrasamples and page.extrasamples[0] != EXTRASAMPLE.UNSPECIFIED:
        alpha = values[..., channel_count]
        if page.extrasamples[0] == EXTRASAMPLE.ASSOCALPHA:
            opacity = (alpha[..., None] / np.float32(maximum)).clip(max=1)
            colour = np.divide(colour, opacity, out=np.zeros(colour.shape, np.float32), where=opacity > 0)
            colour = colour.clip(max=max(maximum, np.nanmax(values)))
    return Samples(colour, alpha, maximum, page.photometric == PHOTOMETRIC.MINISWHITE)
