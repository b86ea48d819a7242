"""The exact result for one target. It holds only screen-sized pictures, so that a class's results fit the cache."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from uuid import uuid4

from ....maths.image.blocks import BlockDecomposition
from ....maths.image.decomposition import Decomposition, decompose_leading
from ....maths.image.picture import CancellationCheck, Picture, compute_error_map, compute_psnr, shrink_picture
from ....maths.image.search import find_first
from ....maths.image.spectrum import Spectrum
from ....readers.factor_file import (
    EncodedFile,
    encode_at_rank,
    encode_blocks_to_psnr,
    encode_blocks_within_bytes,
    open_factor_file,
)
from .analysis import PreprocessedPicture
from .settings import Target
from .source import SCREEN_SIDE
from .store import ImageStore


@dataclass(frozen=True, eq=False)
class Rendition:
    """A full-size picture, reduced to what a frame shows."""

    screen: Picture
    error_map: Picture
    psnr: float
    id: str = field(default_factory=lambda: uuid4().hex)


@dataclass(frozen=True, eq=False)
class SavedFile:
    data: bytes
    psnr: float
    """Of the picture that the file opens as, in dB."""


@dataclass(frozen=True, eq=False)
class Result:
    target: Target
    rank: int
    channel_ranks: list[int]
    energy: float
    rendition: Rendition
    leading: Decomposition | None = None
    """The triplets up to `rank`, if they were found without the full SVD. Its picture is a placeholder."""
    factor_file: SavedFile | None = None
    """The file that the search found, if the target needs encoding."""


def compute_leading_result(store: ImageStore, target: Target, check_cancelled: CancellationCheck) -> Result | None:
    """None if the target needs the full SVD."""

    def select_rank(spectrum: Spectrum) -> int:
        return target.select_rank(spectrum, store.source.size)

    preprocessed = store.load_picture()
    svd = decompose_leading(
        preprocessed.picture, select_rank, pooled=store.options.pooled, check_cancelled=check_cancelled
    )
    if svd is None:
        return None
    result = _rebuild_result(store, target, svd, select_rank(svd.spectrum), preprocessed, check_cancelled)
    return replace(result, leading=replace(svd, picture=result.rendition.screen))


def compute_result(store: ImageStore, target: Target, check_cancelled: CancellationCheck) -> Result:
    """From the full SVD."""
    analysis = store.require_analysis()
    svd, preprocessed = analysis.svd, analysis.preprocessed
    rank = target.select_rank(svd.spectrum, store.options.get_matrix_shape(store.source.size))
    if not target.needs_encoding:
        return _rebuild_result(store, target, svd, rank, preprocessed, check_cancelled)
    if isinstance(svd, BlockDecomposition):
        return _search_block_file(store, target, svd.spectrum, preprocessed, check_cancelled)

    @cache
    def encode_rank(k: int) -> SavedFile:
        file = encode_at_rank(svd, k, check_cancelled, original=preprocessed.factor_file)
        return SavedFile(file.data, file.psnr)

    rank = _search_rank(target, encode_rank, rank, max_rank=svd.spectrum.rank_for(1))
    result = _rebuild_result(store, target, svd, rank, preprocessed, check_cancelled)
    return replace(result, factor_file=encode_rank(rank))


def load_svd(store: ImageStore, result: Result) -> Decomposition | BlockDecomposition:
    """A decomposition that is valid up to `result.rank`."""
    if result.leading:
        return replace(result.leading, picture=store.load_picture().picture)
    return store.require_analysis().svd


def load_result_picture(store: ImageStore, result: Result, check_cancelled: CancellationCheck) -> Picture:
    def rebuild_picture() -> Picture:
        if result.factor_file and store.options.uses_blocks:
            return replace(open_factor_file(result.factor_file.data, check_cancelled).picture, unrounded=None)
        return load_svd(store, result).rebuild(result.rank, check_cancelled)

    return store.memoise("result", result.target, rebuild_picture)


def build_rendition(picture: Picture, reference: Picture) -> Rendition:
    error_map = shrink_picture(compute_error_map(picture, reference), SCREEN_SIDE)
    return Rendition(shrink_picture(picture, SCREEN_SIDE), error_map, compute_psnr(picture.pixels, reference.pixels))


def _rebuild_result(
    store: ImageStore,
    target: Target,
    svd: Decomposition | BlockDecomposition,
    rank: int,
    preprocessed: PreprocessedPicture,
    check_cancelled: CancellationCheck,
) -> Result:
    picture = store.memoise("result", target, lambda: svd.rebuild(rank, check_cancelled))
    rendition = build_rendition(picture, preprocessed.clean)
    return Result(target, rank, svd.spectrum.allocate_ranks(rank), float(svd.spectrum.energy[rank]), rendition)


def _search_rank(target: Target, encode_rank: Callable[[int], SavedFile], guess: int, max_rank: int) -> int:
    """The least rank that reaches a PSNR, or the greatest within a size; otherwise the nearest."""
    if target.kind == "psnr":
        return min(max_rank, find_first(lambda k: encode_rank(k).psnr >= target.value, 1, max_rank, guess))
    for _ in range(2):  # the size is nearly proportional to the rank
        guess = max(1, min(max_rank, int(guess * target.value / len(encode_rank(guess).data))))
    return max(1, find_first(lambda k: len(encode_rank(k).data) > target.value, 1, max_rank, guess) - 1)


def _search_block_file(
    store: ImageStore,
    target: Target,
    spectrum: Spectrum,
    preprocessed: PreprocessedPicture,
    check_cancelled: CancellationCheck,
) -> Result:
    """The codec chooses the ranks and the rounding together, so the result is the file's own picture."""
    picture, original = preprocessed.picture, preprocessed.factor_file
    file: EncodedFile
    if target.kind == "psnr":
        file = encode_blocks_to_psnr(picture, target.value, check_cancelled, original=original)
    else:
        file = encode_blocks_within_bytes(picture, int(target.value), check_cancelled, original=original)
    rendition = build_rendition(store.memoise("result", target, lambda: file.picture), picture)
    squared_error = picture.pixels.size * 255**2 * 10 ** (-rendition.psnr / 10)
    energy = max(0.0, 1 - squared_error / float(spectrum.squared_error[0] or 1))
    rank = max(1, -(-sum(file.channel_ranks) // picture.channels))
    return Result(target, rank, file.channel_ranks, energy, rendition, factor_file=SavedFile(file.data, file.psnr))
