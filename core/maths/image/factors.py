"""Layers of the whole-picture SVD quantised to integers: the content of a version 1 factor file."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .decomposition import Decomposition
from .picture import CancellationCheck, Floats, Picture, Pixels, ignore_cancellation, iterate_strips, round_to_pixels
from .rounding import estimate_step

BATCH_SIZE = 128  # layers that exist as floats at once


@dataclass(frozen=True, eq=False)
class Factors:
    """Layer i adds outer(u, v) × colours[i] to the picture, where vectors[i] is u followed by v."""

    height: int
    vectors: NDArray[np.signedinteger]
    colours: Floats
    alpha: Pixels | None = None

    @property
    def width(self) -> int:
        return self.vectors.shape[1] - self.height


def estimate_factor_step(svd: Decomposition, k: int) -> float:
    """The first step to try for rank k."""
    picture = svd.picture
    number_count = sum(svd.spectrum.allocate_ranks(k)) * (picture.height + picture.width)
    return estimate_step(picture, k, float(svd.spectrum.squared_error[k]), number_count)


def quantise_factors(
    svd: Decomposition, k: int, check_cancelled: CancellationCheck = ignore_cancellation, *, step: float | None = None
) -> Factors:
    """Round σu and σv of every layer with one `step`, so that each entry adds the same error."""
    picture, ranks = svd.picture, svd.spectrum.allocate_ranks(k)
    step = step or estimate_factor_step(svd, k)
    vectors = np.empty((sum(ranks), picture.height + picture.width), np.int16)
    colours = np.empty((sum(ranks), picture.channels), np.float32)
    offset = 0
    for channel, rank in enumerate(ranks):
        for start in range(0, rank, BATCH_SIZE):
            batch = slice(start, min(rank, start + BATCH_SIZE))
            unit_vectors = np.hstack(svd.compute_layers(channel, batch, check_cancelled))
            sigma = svd.spectrum.sigma[channel, batch, None]
            # For any step, a layer gets several quantisation levels, and stays within int16.
            max_scale = np.iinfo(np.int16).max / np.abs(unit_vectors).max(axis=1, keepdims=True)
            scale = np.clip(sigma / step, np.sqrt(unit_vectors.shape[1]), max_scale).astype(np.float32)
            vectors[offset : offset + len(unit_vectors)] = np.rint(unit_vectors * scale)
            colours[offset : offset + len(unit_vectors)] = sigma / scale**2 * svd.basis[channel]
            offset += len(unit_vectors)
    return Factors(picture.height, vectors, colours, picture.alpha)


def expand_factors(
    factors: Factors, check_cancelled: CancellationCheck = ignore_cancellation, *, keep_unrounded: bool = False
) -> Picture:
    shape = factors.height, factors.width, factors.colours.shape[1]
    pixels = np.empty(shape, np.uint8)
    unrounded = np.empty(shape, np.float32) if keep_unrounded else None
    for channel, weights in enumerate(factors.colours.T):
        layer_indices = np.flatnonzero(weights)
        u = factors.vectors[:, : factors.height]
        v = factors.vectors[layer_indices, factors.height :].astype(np.float32)
        v *= weights[layer_indices, None]
        for rows in iterate_strips(factors.height, factors.width, check_cancelled):
            levels = u[layer_indices, rows].T.astype(np.float32) @ v
            if unrounded is not None:
                unrounded[rows, :, channel] = levels
            pixels[rows, :, channel] = round_to_pixels(levels[None])[..., 0]
        del v  # before the next channel's is made
    return Picture(pixels, factors.alpha, unrounded)
