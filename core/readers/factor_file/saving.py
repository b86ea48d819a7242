"""Pictures to factor files: at a rank, to a PSNR, or within a byte count."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ...maths.image.blocks import BlockDecomposition
from ...maths.image.blocks.factors import BlockFactors, expand_block_factors
from ...maths.image.blocks.quantisation import RankQuantiser, RateQuantiser
from ...maths.image.blocks.search import SearchPoint, Trial, sample_tiles, search_step
from ...maths.image.decomposition import Decomposition
from ...maths.image.factors import Factors, estimate_factor_step, expand_factors, quantise_factors
from ...maths.image.picture import CancellationCheck, Picture, compute_psnr, ignore_cancellation
from ...maths.image.rounding import compute_tolerance, measure_peak_error
from .opening import OpenedFile
from .version_1 import write_factors
from .version_2 import write_block_file

MAX_ATTEMPT_COUNT = 8  # of steps, for a file at a rank
LOSSLESS_PSNR = 140.0  # stands for infinity: one wrong level in the largest picture gives 131 dB
PSNR_SLOPE, LOG_SIZE_SLOPE = 6.0, 1.0  # typical changes for each unit of log(step)
# A search ends this close to its target: in dB, and in log(bytes). A picture large enough to sample gets the second.
PSNR_TOLERANCES, LOG_SIZE_TOLERANCES = (0.01, 0.08), (0.003, 0.02)


@dataclass(frozen=True, eq=False)
class EncodedFile:
    data: bytes
    """The file. Its true size is `len(data)`."""
    picture: Picture
    """What the file opens as."""
    psnr: float
    """Of `picture` against the picture that was encoded, in dB; infinite if they are equal."""
    channel_ranks: list[int]
    """How many layers, or basis blocks, the file holds for each matrix."""
    is_target_met: bool = True
    """If False, this is the nearest file to the target: report its `psnr` or `len(data)`."""


def encode_at_rank(
    svd: Decomposition | BlockDecomposition,
    k: int,
    check_cancelled: CancellationCheck = ignore_cancellation,
    *,
    original: OpenedFile | None = None,
) -> EncodedFile:
    """The file that opens as `svd.rebuild(k)`, to within `compute_tolerance(k)` levels in every pixel.

    If the picture came from a factor file, pass that as `original`. A rank that keeps all of it then gives the same
    bytes, and a lower rank of the same method and colour mode gives no more bytes, if need be with coarser rounding.
    """
    expected = svd.rebuild(k, check_cancelled)
    if original and not _is_same_picture(original.picture, svd.picture):
        original = None  # it has been turned grey, or had noise added
    if original and measure_peak_error(original.picture, expected) <= 1:
        return _reuse_file(original)
    quantise: Callable[[float], Factors | BlockFactors]
    if isinstance(svd, BlockDecomposition):
        quantiser = RankQuantiser(svd, k, check_cancelled)
        method, step, quantise = "blocks", quantiser.estimate_step(), quantiser.quantise
    else:
        method, step = "whole", estimate_factor_step(svd, k)
        quantise = lambda step: quantise_factors(svd, k, check_cancelled, step=step)  # noqa: E731

    is_lossless = not svd.spectrum.squared_error[k] and svd.picture.unrounded is None
    tolerance = 0 if is_lossless else compute_tolerance(k)
    for _attempt in range(MAX_ATTEMPT_COUNT):
        factors = quantise(step)
        picture = _expand_any_factors(factors, check_cancelled)
        if (peak_error := measure_peak_error(picture, expected)) <= tolerance:
            break
        step *= 0.9 * (tolerance + 0.5) / (peak_error + 0.5)
    data = _write_any_factors(factors, check_cancelled)

    is_same_mode = original and (original.method, original.colour == "opponent") == (method, svd.spectrum.pooled)
    if original and is_same_mode and len(data) > len(original.data):
        if method == "blocks":
            file = encode_blocks_within_bytes(expected, len(original.data), check_cancelled)
            return replace(file, psnr=compute_psnr(file.picture.pixels, svd.picture.pixels), is_target_met=True)
        data, factors = _coarsen_to_fit(quantise, step, len(original.data), check_cancelled)
        picture = _expand_any_factors(factors, check_cancelled)
    ranks = factors.ranks if isinstance(factors, BlockFactors) else svd.spectrum.allocate_ranks(k)
    return EncodedFile(data, picture, compute_psnr(picture.pixels, svd.picture.pixels), ranks)


def encode_blocks_at_step(
    picture: Picture, step: float, check_cancelled: CancellationCheck = ignore_cancellation
) -> EncodedFile:
    """One point of the curve of PSNR against bytes. On a photo, steps of 6 to 200 give about 45 to 24 dB."""
    factors = RateQuantiser(picture, check_cancelled).quantise(step)
    return _describe_block_file(write_block_file(factors, check_cancelled), factors, picture, check_cancelled)


def encode_blocks_to_psnr(
    picture: Picture,
    psnr: float,
    check_cancelled: CancellationCheck = ignore_cancellation,
    *,
    original: OpenedFile | None = None,
) -> EncodedFile:
    """The smallest block file that reaches `psnr` dB, which may be infinite. It chooses its own colours and ranks.

    If the picture came from a factor file, pass that as `original`: it is returned unless the new file is smaller.
    """

    def run_trial(source: Picture, quantiser: RateQuantiser, step: float) -> Trial[tuple[BlockFactors, Picture, float]]:
        factors = quantiser.quantise(step)
        decoded = expand_block_factors(factors, check_cancelled)
        actual_psnr = compute_psnr(decoded.pixels, source.pixels)
        return Trial((factors, decoded, actual_psnr), min(actual_psnr, LOSSLESS_PSNR) - min(psnr, LOSSLESS_PSNR))

    start = SearchPoint(min(500, max(0.5, 40 * math.exp((32 - psnr) / PSNR_SLOPE))), -PSNR_SLOPE)
    trial = _search_picture(picture, run_trial, start, PSNR_TOLERANCES, check_cancelled)
    factors, decoded, actual_psnr = trial.result
    data = write_block_file(factors, check_cancelled)
    if original and len(original.data) <= len(data) and _is_same_picture(original.picture, picture):
        return _reuse_file(original)
    return EncodedFile(data, decoded, actual_psnr, factors.ranks, trial.margin >= 0)


def encode_blocks_within_bytes(
    picture: Picture,
    max_bytes: int,
    check_cancelled: CancellationCheck = ignore_cancellation,
    *,
    original: OpenedFile | None = None,
) -> EncodedFile:
    """The block file of highest PSNR within `max_bytes`, or else the smallest, with `is_target_met` False.

    If the picture came from a factor file, pass that as `original`: it is returned if it fits.
    """
    if original and len(original.data) <= max_bytes and _is_same_picture(original.picture, picture):
        return _reuse_file(original)

    def run_trial(source: Picture, quantiser: RateQuantiser, step: float) -> Trial[tuple[BlockFactors, bytes]]:
        factors = quantiser.quantise(step)
        data = write_block_file(factors, check_cancelled)
        sampled_fraction = source.pixels.size / picture.pixels.size
        return Trial((factors, data), math.log(max(1, max_bytes) * sampled_fraction / len(data)))

    trial = _search_picture(picture, run_trial, SearchPoint(20, LOG_SIZE_SLOPE), LOG_SIZE_TOLERANCES, check_cancelled)
    factors, data = trial.result
    file = _describe_block_file(data, factors, picture, check_cancelled)
    return replace(file, is_target_met=len(data) <= max_bytes)


def _search_picture[T](
    picture: Picture,
    run_trial: Callable[[Picture, RateQuantiser, float], Trial[T]],
    start: SearchPoint,
    tolerances: tuple[float, float],
    check_cancelled: CancellationCheck,
) -> Trial[T]:
    """Search a sample of a large picture first, so that only two or three trials are at full size."""

    def search(source: Picture, start: SearchPoint, tolerance: float) -> tuple[Trial[T], SearchPoint]:
        return search_step(partial(run_trial, source, RateQuantiser(source, check_cancelled)), start, tolerance)

    if sample := sample_tiles(picture):
        return search(picture, search(sample, start, 2 * tolerances[1])[1], tolerances[1])[0]
    return search(picture, start, tolerances[0])[0]


def _coarsen_to_fit[T: Factors | BlockFactors](
    quantise: Callable[[float], T], step: float, max_bytes: int, check_cancelled: CancellationCheck
) -> tuple[bytes, T]:
    def run_trial(step: float) -> Trial[tuple[bytes, T]]:
        factors = quantise(step)
        data = _write_any_factors(factors, check_cancelled)
        return Trial((data, factors), math.log(max_bytes / len(data)))

    return search_step(run_trial, SearchPoint(step, LOG_SIZE_SLOPE / 4), LOG_SIZE_TOLERANCES[1])[0].result


def _expand_any_factors(factors: Factors | BlockFactors, check_cancelled: CancellationCheck) -> Picture:
    if isinstance(factors, BlockFactors):
        return expand_block_factors(factors, check_cancelled)
    return expand_factors(factors, check_cancelled)


def _write_any_factors(factors: Factors | BlockFactors, check_cancelled: CancellationCheck) -> bytes:
    if isinstance(factors, BlockFactors):
        return write_block_file(factors, check_cancelled)
    return write_factors(factors, check_cancelled)


def _describe_block_file(
    data: bytes, factors: BlockFactors, source: Picture, check_cancelled: CancellationCheck
) -> EncodedFile:
    picture = expand_block_factors(factors, check_cancelled)
    return EncodedFile(data, picture, compute_psnr(picture.pixels, source.pixels), factors.ranks)


def _reuse_file(original: OpenedFile) -> EncodedFile:
    return EncodedFile(original.data, original.picture, math.inf, original.channel_ranks)


def _is_same_picture(first: Picture, second: Picture) -> bool:
    return first is second or np.array_equal(first.pixels, second.pixels)
