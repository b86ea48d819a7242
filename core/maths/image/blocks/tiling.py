"""A picture to matrices with one 8×8 block in each row, and back."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ....errors import InputError
from ....numbers import format_count
from ....text import _
from ..picture import CancellationCheck, Floats, Picture, Pixels, ignore_cancellation, iterate_strips, unmix_channels

BLOCK_SIDE = 8
BLOCK_SIZE = BLOCK_SIDE**2
MAX_SIDE = 1_000_000  # in pixels; bounds the memory of one row of blocks, and the padding of a thin picture


def _build_cosine_basis() -> Floats:
    frequencies = np.arange(BLOCK_SIDE)
    cosines = np.cos(np.outer(frequencies, frequencies + 0.5) * np.pi / BLOCK_SIDE)
    cosines /= np.linalg.norm(cosines, axis=1, keepdims=True)
    return np.kron(cosines, cosines)


COSINE_BASIS = _build_cosine_basis()
"""JPEG's orthonormal basis, 64 × 64. Row 8i + j is the block of vertical frequency i and horizontal frequency j."""


def count_blocks(height: int, width: int) -> tuple[int, int]:
    """The rows and columns of the grid of blocks that covers a picture. Raises InputError past `MAX_SIDE`."""
    if max(height, width) > MAX_SIDE:
        message = _("The SVD of blocks takes pictures up to {limit} pixels long; use the whole-picture SVD.")
        raise InputError(message.format(limit=format_count(MAX_SIDE)))
    return -(-height // BLOCK_SIDE), -(-width // BLOCK_SIDE)


def iterate_block_strips(
    height: int, width: int, check_cancelled: CancellationCheck = ignore_cancellation
) -> Iterator[tuple[slice, slice]]:
    """Strips that fit the CPU's cache, each as a slice of pixel rows and a slice of block indices."""
    row_count, column_count = count_blocks(height, width)
    for rows in iterate_strips(row_count, 8 * BLOCK_SIZE * column_count, check_cancelled):
        yield (
            slice(rows.start * BLOCK_SIDE, rows.stop * BLOCK_SIDE),
            slice(rows.start * column_count, min(rows.stop, row_count) * column_count),
        )


def split_blocks(levels: NDArray, colour_basis: Floats, dtype: type = np.float32) -> Floats:
    """Height × width × channels `levels` to channels × blocks × 64. Partial blocks repeat their last pixels."""
    height, width, channels = levels.shape
    row_count, column_count = count_blocks(height, width)
    if height % BLOCK_SIDE or width % BLOCK_SIDE:
        levels = np.pad(levels, [(0, -height % BLOCK_SIDE), (0, -width % BLOCK_SIDE), (0, 0)], "edge")
    blocks = _transpose_block_rows(np.stack(np.unstack(levels, axis=-1)), BLOCK_SIDE, column_count)
    return unmix_channels(blocks.reshape(channels, row_count * column_count, -1).astype(dtype), colour_basis.T)


def build_block_matrices(
    picture: Picture, colour_basis: Floats, check_cancelled: CancellationCheck = ignore_cancellation
) -> Floats:
    """`split_blocks` of a whole picture, without temporaries of its size."""
    row_count, column_count = count_blocks(picture.height, picture.width)
    matrices = np.empty((picture.channels, row_count * column_count, BLOCK_SIZE), np.float32)
    for rows, blocks in iterate_block_strips(picture.height, picture.width, check_cancelled):
        matrices[:, blocks] = split_blocks(picture.levels[rows], colour_basis)
    return matrices


def join_blocks(blocks: NDArray, height: int, width: int) -> NDArray:
    """Channels × blocks × 64 to height × width × channels, as a view of one plane for each channel."""
    row_count, column_count = count_blocks(height, width)
    planes = _transpose_block_rows(blocks, column_count, BLOCK_SIDE).reshape(len(blocks), row_count * BLOCK_SIDE, -1)
    return np.moveaxis(planes[:, :height, :width], 0, -1)


def convert_blocks_to_pixels(matrices: Floats, colour_basis: Floats, height: int, width: int) -> Pixels:
    """Invert `split_blocks` for an orthonormal `colour_basis`, and round and clip. May overwrite `matrices`."""
    return join_blocks(round_levels(unmix_channels(matrices, colour_basis)).astype(np.uint8), height, width)


def _transpose_block_rows(values: NDArray, row_count: int, column_count: int) -> NDArray:
    """Transpose each consecutive `row_count` × `column_count` matrix whose elements are runs of eight `values`."""
    # Copying a run as one element is several times faster than copying its values.
    runs = np.ascontiguousarray(values).view(f"V{BLOCK_SIDE * values.itemsize}").reshape(-1, row_count, column_count)
    return np.ascontiguousarray(runs.mT).view(values.dtype)


def round_levels(levels: Floats) -> Floats:
    """Round and clip `levels` to whole numbers from 0 to 255, overwriting them."""
    return np.clip(np.rint(levels, out=levels), 0, 255, out=levels)
