"""Version 1 of the factor file: the layers of the whole-picture SVD."""

import zipfile

import numpy as np
from numpy.typing import NDArray

from ...maths.image.factors import Factors
from ...maths.image.picture import CancellationCheck, ignore_cancellation, iterate_strips
from ..image_limits import check_pixel_count
from .archive import check_format, open_archive, read_alpha, read_array, read_version, write_archive

VERSION = 1
ESCAPE = -128  # in `deltas`: take the next entry of `large` instead
MAX_LEVEL = 1e9  # no picture comes near; below it, nothing overflows


def write_factors(factors: Factors, check_cancelled: CancellationCheck = ignore_cancellation) -> bytes:
    return write_archive(_encode_arrays(factors, check_cancelled), check_cancelled)


def _encode_arrays(factors: Factors, check_cancelled: CancellationCheck = ignore_cancellation) -> dict[str, NDArray]:
    """Neighbouring entries are alike, so their differences are small and deflate well."""
    deltas = np.empty(factors.vectors.shape, np.int8)
    large: list[NDArray] = [np.empty(0, np.int32)]
    for rows in iterate_strips(len(deltas), 4 * factors.vectors.shape[1], check_cancelled):
        differences = np.diff(factors.vectors[rows].astype(np.int32), prepend=np.int32(0))
        escaped = np.abs(differences) > 127
        deltas[rows] = np.where(escaped, ESCAPE, differences)
        large.append(differences[escaped])
    arrays: dict[str, NDArray] = {
        "version": np.array(VERSION, np.int32),
        "size": np.array([factors.height, factors.width], np.int32),
        "colours": factors.colours,
        "deltas": deltas,
        "large": np.concatenate(large),
    }
    if factors.alpha is not None:
        arrays["alpha"] = factors.alpha
    return arrays


def read_factors(data: bytes) -> Factors:
    """Read a file of version 1 only; `open_factor_file` takes any. Raises InputError."""
    with open_archive(data) as archive:
        check_format(read_version(archive) == VERSION)
        return _read_layers(archive)


def _read_layers(archive: zipfile.ZipFile) -> Factors:
    height, width = read_array(archive, "size", np.int32, (2,)).tolist()
    check_format(height > 0 and width > 0)
    check_pixel_count(width, height)
    colours = read_array(archive, "colours", np.float32, (3 * min(height, width), 3), allow_smaller=True)
    layer_count, channels = colours.shape
    check_format(channels in (1, 3) and layer_count <= channels * min(height, width))
    deltas = read_array(archive, "deltas", np.int8, (layer_count, height + width))
    escaped = deltas == ESCAPE
    vectors = deltas.astype(np.int32)
    vectors[escaped] = read_array(archive, "large", np.int32, (int(escaped.sum()),))
    np.cumsum(vectors, axis=1, out=vectors)
    u_peak, v_peak = (
        np.maximum(np.maximum(part.max(axis=1), -part.min(axis=1).astype(float)), 1)
        for part in (vectors[:, :height], vectors[:, height:])
    )
    check_format(np.isfinite(colours).all() and (u_peak * v_peak @ np.abs(colours) < MAX_LEVEL).all())
    return Factors(height, vectors, colours, read_alpha(archive, height, width))
