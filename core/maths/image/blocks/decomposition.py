"""The SVD of each channel's block matrix A, blocks × 64, through the Gram matrix AᵀA."""

from dataclasses import dataclass

import numpy as np

from ...floats import normalise_signs
from ..picture import (
    OPPONENT,
    CancellationCheck,
    Floats,
    Picture,
    Pixels,
    copy_channels,
    create_planar_pixels,
    ignore_cancellation,
)
from ..spectrum import Spectrum
from .tiling import BLOCK_SIDE, BLOCK_SIZE, convert_blocks_to_pixels, iterate_block_strips, split_blocks


@dataclass(frozen=True, eq=False)
class BlockDecomposition:
    """As in the whole-picture SVD, each channel is one matrix and the mean is not removed. Ranks run to 64."""

    picture: Picture
    basis: Floats
    """Orthonormal, channels × channels. Row i holds the colour weights of matrix i."""
    spectrum: Spectrum
    vectors: Floats
    """The right singular vectors, channels × 64 × 64. `vectors[c, i].reshape(8, 8)` is basis block i of matrix c."""

    def rebuild(self, k: int, check_cancelled: CancellationCheck = ignore_cancellation) -> Picture:
        """The rank-k picture at full size, rounded and clipped."""
        return self._project_picture(self.picture, k, np.empty_like(self.picture.pixels), check_cancelled)

    def rebuild_crop(self, k: int, box: tuple[int, int, int, int]) -> Picture:
        """The pixels of `rebuild(k)` in `box` (left, top, right, bottom), in time proportional to its area."""
        left, top, right, bottom = box
        aligned_box = (
            left - left % BLOCK_SIDE,
            top - top % BLOCK_SIDE,
            right + -right % BLOCK_SIDE,
            bottom + -bottom % BLOCK_SIDE,
        )
        region = _slice_picture(self.picture, aligned_box)
        aligned = self._project_picture(region, k, create_planar_pixels(*region.pixels.shape))
        x, y = left % BLOCK_SIDE, top % BLOCK_SIDE
        return _slice_picture(aligned, (x, y, x + right - left, y + bottom - top))

    def _project_picture(
        self, picture: Picture, k: int, pixels: Pixels, check_cancelled: CancellationCheck = ignore_cancellation
    ) -> Picture:
        """Write AVₖVₖᵀ to `pixels`: the blocks of `picture`, projected onto the basis blocks of rank k."""
        if not self.spectrum.squared_error[k]:
            return picture
        kept_vectors = self.select_vectors(k)
        projections = np.array([vectors.T @ vectors for vectors in kept_vectors], np.float32)
        for rows, _blocks in iterate_block_strips(picture.height, picture.width, check_cancelled):
            strip = picture.levels[rows]
            matrices = split_blocks(strip, self.basis) @ projections
            copy_channels(convert_blocks_to_pixels(matrices, self.basis, len(strip), picture.width), pixels[rows])
        return Picture(pixels, picture.alpha)

    def select_vectors(self, k: int) -> list[Floats]:
        """For each matrix, the rows of `vectors` that rank k keeps."""
        return [vectors[:rank] for vectors, rank in zip(self.vectors, self.spectrum.allocate_ranks(k), strict=True)]


def decompose_blocks(
    picture: Picture, *, pooled: bool = False, check_cancelled: CancellationCheck = ignore_cancellation
) -> BlockDecomposition:
    """The block SVD of each channel: R, G and B or, if `pooled`, brightness and two opponent colours."""
    pooled = pooled and picture.channels == 3
    basis = OPPONENT if pooled else np.eye(picture.channels)
    grams = np.zeros((picture.channels, BLOCK_SIZE, BLOCK_SIZE))
    for rows, _blocks in iterate_block_strips(picture.height, picture.width, check_cancelled):
        for gram, matrix in zip(grams, split_blocks(picture.levels[rows], basis, np.float64), strict=True):
            gram += matrix.T @ matrix
    eigenvalues, eigenvectors = np.linalg.eigh(grams)
    squares = eigenvalues[:, ::-1]
    # Squaring leaves rounding noise of about √ε σ₁, where an exactly low-rank matrix has zeros.
    sigma = np.sqrt(np.where(squares > BLOCK_SIZE * np.finfo(float).eps * squares.max(), squares, 0))
    vectors = np.array([normalise_signs(columns.T[::-1]) for columns in eigenvectors])
    return BlockDecomposition(picture, basis, Spectrum(sigma, pooled), vectors)


def _slice_picture(picture: Picture, box: tuple[int, int, int, int]) -> Picture:
    left, top, right, bottom = box
    region = np.s_[top:bottom, left:right]
    alpha = None if picture.alpha is None else picture.alpha[region]
    return Picture(picture.pixels[region], alpha, None if picture.unrounded is None else picture.unrounded[region])
