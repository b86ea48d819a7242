"""PSNR against file size for each codec, measured on real files of the picture."""

import numpy as np

from ....maths.image.decomposition import decompose, decompose_leading
from ....maths.image.gram import MAX_NUMPY_ROWS
from ....maths.image.lossy import LossyEncoder
from ....maths.image.picture import CancellationCheck, Picture
from ....readers.factor_file import encode_at_rank, encode_blocks_at_step
from .files import FileSize
from .store import ImageStore

CODECS = ("blocks", "jpeg", "whole", "webp")
BLOCK_STEPS = (120, 60, 30, 15, 8)
QUALITIES = (5, 20, 50, 80, 92)
RANK_COUNT, MAX_ITERATED_RANK = 6, 150


def measure_curve(store: ImageStore, codec: str, check_cancelled: CancellationCheck) -> list[FileSize]:
    """In order of size. Transparency is left out, since a JPEG cannot hold it."""
    picture = Picture(store.load_picture().clean.pixels)
    if codec == "blocks":
        block_files = (encode_blocks_at_step(picture, step, check_cancelled) for step in BLOCK_STEPS)
        return [FileSize(len(file.data), file.psnr) for file in block_files]
    if codec == "whole":
        return _measure_whole_curve(picture, check_cancelled)
    encoder = LossyEncoder(codec, picture, picture, check_cancelled)
    return [FileSize(len(file.data), file.psnr) for file in map(encoder.encode_at_quality, QUALITIES)]


def _measure_whole_curve(picture: Picture, check_cancelled: CancellationCheck) -> list[FileSize]:
    """In brightness plus colour, which gives the smaller files."""
    short_side = min(picture.height, picture.width)
    svd, max_rank = None, max(1, short_side // 2)
    if short_side > 2 * MAX_NUMPY_ROWS:
        max_rank = min(MAX_ITERATED_RANK, short_side // 16) // (2 if picture.channels == 3 else 1)
        svd = decompose_leading(picture, lambda _spectrum: max_rank, pooled=True, check_cancelled=check_cancelled)
    svd = svd or decompose(picture, pooled=True)
    ranks = np.unique(np.geomspace(min(3, max_rank), max_rank, RANK_COUNT).round().astype(int)).tolist()
    files = (encode_at_rank(svd, rank, check_cancelled) for rank in ranks)
    return [FileSize(len(file.data), file.psnr) for file in files]
