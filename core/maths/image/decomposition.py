"""The SVD of a picture's channels, through the Gram matrix of the short side.

Each channel is transposed, if necessary, into a wide matrix A. The eigenvectors of AAᵀ are the columns of U
and its eigenvalues are σ². That is four times faster than a direct SVD, and V need not be kept:
the rank-k picture is the projection UₖUₖᵀA.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from ..floats import normalise_signs
from .gram import MAX_NUMPY_ROWS, StepContext, solve_gram
from .lanczos import KrylovSpace, solve_leading
from .lapack import limit_to_one_thread
from .picture import (
    OPPONENT,
    CancellationCheck,
    Floats,
    Picture,
    copy_channels,
    ignore_cancellation,
    iterate_strips,
    mix_channels,
    round_to_pixels,
    unmix_channels,
)
from .spectrum import Spectrum


@dataclass(frozen=True, eq=False)
class Decomposition:
    picture: Picture
    basis: Floats
    """Orthonormal, channels × channels. Row i holds the colour weights of matrix i."""
    spectrum: Spectrum
    vectors: list[Floats]
    """For each matrix, the singular vectors of its short side, one row for each layer."""

    @property
    def is_tall(self) -> bool:
        return self.picture.height > self.picture.width

    def compute_layers(
        self, channel: int, layer_slice: slice, check_cancelled: CancellationCheck = ignore_cancellation
    ) -> tuple[Floats, Floats]:
        """The unit vectors u (layers × height) and v (layers × width) of the layers in `layer_slice`."""
        levels = transpose_to_wide(self.picture.levels)
        short_vectors = self.vectors[channel][layer_slice]
        long_vectors = np.empty((len(short_vectors), levels.shape[1]), np.float32)
        for columns in iterate_strips(levels.shape[1], len(levels), check_cancelled):
            long_vectors[:, columns] = short_vectors @ mix_channels(levels[:, columns], self.basis[channel])
        sigma = self.spectrum.sigma[channel, layer_slice, None]
        long_vectors /= np.where(sigma > 0, sigma, np.inf)
        return (long_vectors, short_vectors) if self.is_tall else (short_vectors, long_vectors)

    def rebuild(self, k: int, check_cancelled: CancellationCheck = ignore_cancellation) -> Picture:
        """The rank-k picture at full size, rounded and clipped."""
        if not self.spectrum.squared_error[k]:
            return self.picture
        levels = transpose_to_wide(self.picture.levels)
        pixels = np.empty_like(self.picture.pixels)
        ranks = self.spectrum.allocate_ranks(k)
        for columns in iterate_strips(levels.shape[1], len(levels), check_cancelled):
            matrices = [
                _project_onto_layers(mix_channels(levels[:, columns], weights), vectors, rank)
                for weights, vectors, rank in zip(self.basis, self.vectors, ranks, strict=True)
            ]
            part = round_to_pixels(unmix_channels(np.stack(matrices), self.basis))
            copy_channels(part, transpose_to_wide(pixels)[:, columns])
        return Picture(pixels, self.picture.alpha)


def decompose(picture: Picture, *, pooled: bool = False, step_context: StepContext = nullcontext) -> Decomposition:
    """The SVD of each channel: R, G and B or, if `pooled`, brightness and two opponent colours."""
    pooled, basis = _choose_basis(picture, pooled)
    solve = partial(solve_gram, transpose_to_wide(picture.levels), step_context=step_context)
    is_large = min(picture.height, picture.width) > MAX_NUMPY_ROWS
    with limit_to_one_thread() if is_large else nullcontext(), ThreadPoolExecutor(len(basis)) as executor:
        solutions = [(values, normalise_signs(vectors)) for values, vectors in executor.map(solve, basis)]
    sigma = np.sqrt(np.clip([values for values, _ in solutions], 0, None))
    # Squaring leaves rounding noise of about √ε σ₁, where an exactly low-rank picture has zeros.
    sigma[sigma**2 <= 4 * np.sqrt(sigma.shape[1]) * np.finfo(float).eps * sigma.max() ** 2] = 0
    return Decomposition(picture, basis, Spectrum(sigma, pooled), [vectors for _, vectors in solutions])


def decompose_leading(
    picture: Picture,
    select_rank: Callable[[Spectrum], int],
    *,
    pooled: bool = False,
    check_cancelled: CancellationCheck = ignore_cancellation,
) -> Decomposition | None:
    """Like `decompose`, but valid only up to the rank that `select_rank` picks. Later σ are estimates.

    Returns None if that rank is too high, or its σ too close to the next, for iteration to be faster.
    """
    pooled, basis = _choose_basis(picture, pooled)
    levels = transpose_to_wide(picture.levels)
    with ThreadPoolExecutor(len(basis)) as executor:
        spaces = list(executor.map(lambda weights: KrylovSpace(mix_channels(levels, weights), check_cancelled), basis))
        solution = solve_leading(spaces, len(levels), pooled, select_rank, executor)
    if solution is None:
        return None
    return Decomposition(picture, basis, solution[0], [normalise_signs(vectors) for vectors in solution[1]])


def _choose_basis(picture: Picture, pooled: bool) -> tuple[bool, Floats]:
    """A grey picture has one matrix, and so nothing to pool."""
    return (True, OPPONENT) if pooled and picture.channels == 3 else (False, np.eye(picture.channels))


def transpose_to_wide(levels: NDArray) -> NDArray:
    """A view with no more rows than columns."""
    return levels.swapaxes(0, 1) if levels.shape[0] > levels.shape[1] else levels


def _project_onto_layers(matrix: Floats, vectors: Floats, rank: int) -> Floats:
    """UₖUₖᵀA, or A less the other layers if those are fewer."""
    if 2 * rank <= len(matrix) or len(vectors) < len(matrix):
        return vectors[:rank].T @ (vectors[:rank] @ matrix)
    return matrix - vectors[rank:].T @ (vectors[rank:] @ matrix)
