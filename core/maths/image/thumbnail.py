"""The picture of any rank at screen size, in a few milliseconds.

Downsampling is linear, so downsampling the vectors downsamples every layer. Partial sums are stored
as checkpoints, and a frame adds layers to the nearest one or subtracts them. Everything is stored in
16 bits, which is accurate to about one level.
"""

from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .decomposition import Decomposition, transpose_to_wide
from .gram import StepContext
from .picture import (
    Floats,
    Picture,
    compute_error_map,
    convert_to_planar,
    iterate_strips,
    mix_channels,
    round_to_pixels,
    shrink_picture,
    unmix_channels,
)
from .spectrum import Spectrum

MAX_CHECKPOINT_INTERVAL = 256  # layers


@dataclass(frozen=True, eq=False)
class ChannelFactors:
    """Layer i is the outer product of left[i] and right[i]; one of the two carries σ."""

    left: Floats
    right: Floats
    checkpoints: dict[int, NDArray[np.int16]]

    def render_matrix(self, rank: int, out: Floats) -> None:
        nearest = min([0, *self.checkpoints], key=lambda kept: abs(kept - rank))
        between = slice(min(rank, nearest), max(rank, nearest))
        np.matmul(self.left[between].T, self.right[between], out=out, dtype=np.float32)
        if nearest:
            (np.add if rank >= nearest else np.subtract)(self.checkpoints[nearest], out, out=out)


@dataclass(frozen=True, eq=False)
class ThumbnailFactors:
    picture: Picture
    """The downsampled original."""
    channels: list[ChannelFactors]
    basis: Floats
    spectrum: Spectrum

    def render_picture(self, k: int) -> Picture:
        matrices = np.empty((len(self.channels), self.picture.height, self.picture.width), np.float32)
        for channel, rank, matrix in zip(self.channels, self.spectrum.allocate_ranks(k), matrices, strict=True):
            channel.render_matrix(rank, matrix)
        return Picture(round_to_pixels(unmix_channels(matrices, self.basis)), self.picture.alpha)

    def render_errors(self, k: int) -> Picture:
        return compute_error_map(self.render_picture(k), self.picture)


def build_thumbnail_factors(svd: Decomposition, side: int, step_context: StepContext = nullcontext) -> ThumbnailFactors:
    thumbnail = shrink_picture(svd.picture, side)
    height, width = thumbnail.height, thumbnail.width
    short_side, long_side = sorted((height, width))
    levels = transpose_to_wide(svd.picture.levels)

    def build_channel(weights: Floats, vectors: Floats) -> ChannelFactors:
        with step_context():
            rows = iterate_strips(*levels.shape[:2])
            downsampled = np.vstack(
                [_downsample_rows(mix_channels(levels[strip], weights), long_side) for strip in rows]
            )
            factors = _downsample_rows(vectors, short_side), vectors @ downsampled
            left, right = factors[::-1] if svd.is_tall else factors
            return ChannelFactors(left.astype(np.float16), right.astype(np.float16), _compute_checkpoints(left, right))

    with ThreadPoolExecutor(len(svd.basis)) as executor:
        channels = list(executor.map(build_channel, svd.basis, svd.vectors))
    # With the same memory layout as a rendered picture, its error map is five times faster.
    return ThumbnailFactors(convert_to_planar(thumbnail), channels, svd.basis, svd.spectrum)


def _downsample_rows(matrix: Floats, width: int) -> Floats:
    if matrix.shape[1] == width:
        return matrix
    image = Image.fromarray(np.ascontiguousarray(matrix))
    return np.asarray(image.resize((width, len(matrix)), Image.Resampling.HAMMING))


def _compute_checkpoints(left: Floats, right: Floats) -> dict[int, NDArray[np.int16]]:
    checkpoints, total = {}, np.zeros((left.shape[1], right.shape[1]), np.float32)
    interval = min(MAX_CHECKPOINT_INTERVAL, max(MAX_CHECKPOINT_INTERVAL // 4, len(left) // 5))
    for start in range(0, len(left) - interval // 2, interval):
        stop = min(start + interval, len(left))
        total += left[start:stop].T @ right[start:stop]
        checkpoints[stop] = np.rint(total).astype(np.int16)
    return checkpoints
