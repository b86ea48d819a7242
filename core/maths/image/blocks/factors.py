"""Basis blocks and coefficients quantised to integers: the content of a version 2 factor file."""

from dataclasses import dataclass

import numpy as np

from ..picture import (
    OPPONENT,
    CancellationCheck,
    Floats,
    Picture,
    Pixels,
    copy_channels,
    ignore_cancellation,
    unmix_channels,
)
from .bitstream import Integers
from .prediction import WEIGHT_SCALE, compute_neighbour_differences, interpolate_means
from .tiling import BLOCK_SIZE, COSINE_BASIS, convert_blocks_to_pixels, iterate_block_strips, join_blocks


@dataclass(frozen=True, eq=False)
class ChannelFactors:
    vectors: Integers
    """Rank × 64, in the coordinates of `COSINE_BASIS`. Orthonormalised in order, they are the basis blocks."""
    weights: Integers
    """For each predicted plane, the weights of `compute_neighbour_differences`."""
    planes: Integers
    """Rank × rows × columns: each coefficient less its prediction, in steps."""


@dataclass(frozen=True, eq=False)
class BlockFactors:
    height: int
    width: int
    is_opponent: bool
    step: float
    """Exactly representable as a float32."""
    channels: list[ChannelFactors]
    alpha: Pixels | None = None

    @property
    def ranks(self) -> list[int]:
        return [len(channel.vectors) for channel in self.channels]


def decode_basis(vectors: Integers) -> Floats:
    """The orthonormal basis blocks, rank × 64, of `ChannelFactors.vectors`."""
    q, r = np.linalg.qr(vectors.T.astype(float))
    return ((q * np.copysign(1, np.diag(r))).T @ COSINE_BASIS).astype(np.float32)


def expand_block_factors(
    factors: BlockFactors, check_cancelled: CancellationCheck = ignore_cancellation, *, keep_unrounded: bool = False
) -> Picture:
    shape = factors.height, factors.width, len(factors.channels)
    colour_basis = OPPONENT if factors.is_opponent else np.eye(shape[2])
    pixels = np.empty(shape, np.uint8)
    unrounded = np.empty(shape, np.float32) if keep_unrounded else None
    decoded_channels = [
        (index, channel.planes.reshape(len(channel.planes), -1), decode_basis(channel.vectors), leading_planes)
        for index, channel in enumerate(factors.channels)
        if (leading_planes := _decode_leading_planes(channel, factors.step)) is not None
    ]
    for rows, blocks in iterate_block_strips(factors.height, factors.width, check_cancelled):
        matrices = np.zeros((shape[2], blocks.stop - blocks.start, BLOCK_SIZE), np.float32)
        for index, planes, basis, leading_planes in decoded_channels:
            coefficients = planes[:, blocks] * np.float32(factors.step)
            coefficients[: len(leading_planes)] = leading_planes[:, blocks]
            np.matmul(coefficients.T, basis, out=matrices[index])
        size = len(pixels[rows]), factors.width
        if unrounded is not None:
            copy_channels(join_blocks(unmix_channels(matrices, colour_basis), *size), unrounded[rows])
        copy_channels(convert_blocks_to_pixels(matrices, colour_basis, *size), pixels[rows])
    return Picture(pixels, factors.alpha, unrounded)


def _decode_leading_planes(channel: ChannelFactors, step: float) -> Floats | None:
    """The coefficients of plane 0 and of the planes predicted from it, planes × blocks; None at rank 0."""
    if not len(channel.planes):
        return None
    residuals = channel.planes[0]
    means = np.empty(residuals.shape, np.float32)
    for region, prediction, level_step in interpolate_means(means, step):
        means[region] = prediction + residuals[region] * np.float32(level_step)
    predicted = (channel.weights / WEIGHT_SCALE).astype(np.float32) @ compute_neighbour_differences(means)
    predicted += channel.planes[1 : 1 + len(predicted)].reshape(predicted.shape) * np.float32(step)
    return np.vstack([means.ravel(), predicted])
