"""Block matrices to BlockFactors: faithfully at a rank, or for the fewest bytes at a given error."""

import math
from dataclasses import dataclass

import numpy as np

from ..picture import OPPONENT, CancellationCheck, Floats, Picture, ignore_cancellation
from ..rounding import estimate_step
from .bitstream import Integers
from .decomposition import BlockDecomposition
from .factors import BlockFactors, ChannelFactors, decode_basis
from .prediction import (
    CONTEXT_COUNT,
    NEIGHBOUR_COUNT,
    PREDICTED_PLANE_COUNT,
    WEIGHT_SCALE,
    ContextModel,
    compute_neighbour_differences,
    interpolate_means,
)
from .tiling import BLOCK_SIDE, BLOCK_SIZE, COSINE_BASIS, build_block_matrices, count_blocks

MIN_STEP, MAX_STEP = 0.125, 4096.0  # the first is lossless; at the second, next to nothing is kept
MIN_DEAD_ZONE_STEP = 1  # a finer step is for a nearly lossless file, which a dead zone would spoil
MAX_COEFFICIENT = 255 * BLOCK_SIDE * math.sqrt(3)
MAX_TRAINING_BLOCKS = 2**14
STRIP_BLOCK_COUNT = 2**11
BASIS_PRECISION = 0.25  # the integer scale of a basis vector, over the square root of its count of uses


@dataclass(frozen=True, eq=False)
class _RoundingRule:
    """All in steps. A magnitude is rounded down after its offset is added."""

    thresholds: Floats
    """For each context, the magnitude up to which a coefficient becomes zero."""
    offset: float
    mean_offset: float
    min_plane_energy: int
    """The last planes are dropped while their sum of squares is below this."""


_NEAREST = _RoundingRule(np.full(CONTEXT_COUNT, 0.5, np.float32), 0.5, 0.5, 1)
# A coefficient other than zero costs most bits where the blocks around it are smooth, so the dead zone is widest there.
_DEAD_ZONE = _RoundingRule(np.maximum(0.62, 1.05 - 0.065 * np.arange(CONTEXT_COUNT, dtype=np.float32)), 0.4, 0.35, 6)


class RankQuantiser:
    """Quantises `svd.rebuild(k)` with precise basis blocks, rounding each coefficient to the nearest step."""

    def __init__(
        self, svd: BlockDecomposition, k: int, check_cancelled: CancellationCheck = ignore_cancellation
    ) -> None:
        self._svd, self._k, self._check_cancelled = svd, k, check_cancelled
        self._matrices = build_block_matrices(svd.picture, svd.basis, check_cancelled)

    def estimate_step(self) -> float:
        """The first step to try."""
        spectrum, k = self._svd.spectrum, self._k
        number_count = sum(spectrum.allocate_ranks(k)) * self._matrices.shape[1]
        return estimate_step(self._svd.picture, k, float(spectrum.squared_error[k]), number_count)

    def quantise(self, step: float) -> BlockFactors:
        svd, picture, step = self._svd, self._svd.picture, _normalise_step(step)
        channels = []
        for matrix, vectors, sigma in zip(self._matrices, svd.select_vectors(self._k), svd.spectrum.sigma, strict=True):
            # A basis block's error is multiplied by its coefficients, which are at most σ and MAX_COEFFICIENT.
            scales = 8 * np.minimum(sigma[: len(vectors)], MAX_COEFFICIENT) / step
            integers = _quantise_basis(vectors @ COSINE_BASIS.T, scales)
            channels.append(_quantise_channel(matrix, picture, integers, step, _NEAREST, self._check_cancelled))
        return BlockFactors(picture.height, picture.width, svd.spectrum.pooled, step, channels, picture.alpha)


class RateQuantiser:
    """Quantises a picture for the fewest bytes at each error, in opponent colours. The step alone sets the ranks."""

    def __init__(self, picture: Picture, check_cancelled: CancellationCheck = ignore_cancellation) -> None:
        self._picture, self._check_cancelled = picture, check_cancelled
        colour_basis = OPPONENT if picture.channels == 3 else np.eye(1)
        self._matrices = build_block_matrices(picture, colour_basis, check_cancelled)
        self._bases = [_learn_basis(matrix) for matrix in self._matrices]

    def quantise(self, step: float) -> BlockFactors:
        picture, step = self._picture, _normalise_step(step)
        rule = _DEAD_ZONE if step >= MIN_DEAD_ZONE_STEP else _NEAREST
        channels = []
        for matrix, basis in zip(self._matrices, self._bases, strict=True):
            use_counts = np.count_nonzero(basis.magnitudes > 0.65 * step, axis=1) * basis.sampling_interval
            use_counts[0] = 0  # the constant block is exact at any scale
            integers = _quantise_basis(basis.vectors, BASIS_PRECISION * np.sqrt(use_counts))
            if rule is _DEAD_ZONE:
                # Rounding the basis moves energy into later planes, so the rank is judged on the rounded basis.
                peaks = np.abs(decode_basis(integers) @ basis.probe_blocks.T).max(axis=1)
                last_index = np.flatnonzero(peaks > step * rule.thresholds[0]).max(initial=PREDICTED_PLANE_COUNT)
                integers = integers[: last_index + 1]
            channels.append(_quantise_channel(matrix, picture, integers, step, rule, self._check_cancelled))
        return BlockFactors(picture.height, picture.width, picture.channels == 3, step, channels, picture.alpha)


@dataclass(frozen=True, eq=False)
class _LearnedBasis:
    vectors: Floats
    """64 × 64, in the coordinates of `COSINE_BASIS`."""
    probe_blocks: Floats
    """The blocks that have each vector's largest coefficient in some strip of the picture: blocks × 64."""
    magnitudes: Floats
    """Of the coefficients of one block in every `sampling_interval`: 64 × blocks."""
    sampling_interval: int


def _learn_basis(matrix: Floats) -> _LearnedBasis:
    """The constant block, then the right singular vectors of the centred blocks and their mirror images.

    With the mirror images, each vector is even or odd along both axes. Three quarters of its cosine coordinates are
    then zero, and the coefficients are sparser: files are about 5% smaller than with the plain SVD.
    """
    sampling_interval = len(matrix) // MAX_TRAINING_BLOCKS | 1
    sample = matrix[::sampling_interval] @ COSINE_BASIS.T
    vertical, horizontal = np.divmod(np.arange(1, BLOCK_SIZE), BLOCK_SIDE)
    parities = 2 * (vertical % 2) + horizontal % 2
    gram = sample[:, 1:].T @ sample[:, 1:] * np.equal.outer(parities, parities)
    vectors = np.eye(BLOCK_SIZE)
    vectors[1:, 1:] = np.linalg.eigh(gram).eigenvectors.T[::-1]
    blocks = (vectors @ COSINE_BASIS).astype(np.float32)
    strips = np.array_split(matrix, 1 + len(matrix) // STRIP_BLOCK_COUNT)
    probes = np.vstack([strip[np.abs(blocks @ strip.T).argmax(axis=1)] for strip in strips])
    return _LearnedBasis(vectors, probes, np.abs(vectors @ sample.T).astype(np.float32), sampling_interval)


def _quantise_basis(vectors: Floats, scales: Floats) -> Integers:
    """Round each vector with its largest entry at its scale, or more if the vectors need it to stay independent."""
    integers = np.empty(vectors.shape, np.int32)
    complement = np.eye(BLOCK_SIZE)  # projects onto what the vectors so far do not span
    for index, vector in enumerate(vectors):
        direction = complement @ vector
        if direction @ direction < 1e-6:  # rounding turned an earlier vector into this one
            direction = complement[np.diag(complement).argmax()].copy()
        direction *= max(1, scales[index]) / np.abs(direction).max()
        while True:
            rounded = _round_magnitudes(direction, 0.4)
            remainder = complement @ rounded
            if remainder @ remainder > 0.1 * (rounded @ rounded):
                break
            direction *= 2
        integers[index] = rounded
        complement -= np.outer(remainder, remainder) / (remainder @ remainder)
    return integers


def _quantise_channel(
    matrix: Floats,
    picture: Picture,
    vectors: Integers,
    step: float,
    rule: _RoundingRule,
    check_cancelled: CancellationCheck,
) -> ChannelFactors:
    shape = count_blocks(picture.height, picture.width)
    planes = np.zeros((len(vectors), *shape), np.int16)
    if not len(vectors):
        return ChannelFactors(vectors, np.empty((0, NEIGHBOUR_COUNT), np.int32), planes)
    coefficients = decode_basis(vectors) / np.float32(step) @ matrix.T  # in steps

    exact_means, means = coefficients[0].reshape(shape) * step, np.empty(shape, np.float32)
    for region, prediction, level_step in interpolate_means(means, step):
        residuals = _round_magnitudes((exact_means[region] - prediction) / level_step, rule.mean_offset)
        planes[0][region] = residuals
        means[region] = prediction + residuals * level_step

    differences = compute_neighbour_differences(means / step)
    predicted = coefficients[1 : 1 + PREDICTED_PLANE_COUNT]
    weights = _fit_weights(differences, predicted)
    predicted -= (weights / WEIGHT_SCALE).astype(np.float32) @ differences

    rank = 2 + int(np.flatnonzero(weights.any(axis=1)).max(initial=-1))
    model = ContextModel(shape)
    for index in range(1, len(planes)):
        check_cancelled()
        model.add_plane(planes[index - 1])
        magnitudes = np.abs(coefficients[index])
        indices = np.flatnonzero(magnitudes > rule.thresholds.min())
        indices = indices[magnitudes[indices] > rule.thresholds.take(model.compute_contexts(indices))]
        values = _round_magnitudes(coefficients[index].take(indices), rule.offset)
        planes[index].ravel()[indices] = values.clip(-(2**15) + 1, 2**15 - 1)
        if values @ values >= rule.min_plane_energy:
            rank = max(rank, index + 1)
    return ChannelFactors(vectors[:rank], weights[: rank - 1], planes[:rank])


def _fit_weights(differences: Floats, planes: Floats) -> Integers:
    """Ridge regression of `planes` on `differences`, weighted so that a few edges do not outweigh the smooth areas."""
    weighted = differences / np.sqrt(1 + np.einsum("ij,ij->j", differences, differences))
    gram = (weighted @ differences.T).astype(float)
    gram += (10 + 1e-5 * np.trace(gram)) * np.eye(NEIGHBOUR_COUNT)
    weights = np.linalg.solve(gram, weighted @ planes.T).T
    return np.rint(WEIGHT_SCALE * weights.clip(-1, 1)).astype(np.int32)


def _round_magnitudes(values: Floats, offset: float) -> Floats:
    return np.trunc(values + np.copysign(offset, values))


def _normalise_step(step: float) -> float:
    return float(np.float32(min(MAX_STEP, max(MIN_STEP, step))))
