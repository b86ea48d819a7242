"""The leading singular triplets of wide matrices, by block Lanczos iteration on AAᵀ in float32.

Each step multiplies a block of vectors by AAᵀ and adds the result to an orthonormal basis. The eigenpairs of AAᵀ
restricted to that basis (Ritz pairs) converge to the largest σ² and their u, long before the basis is complete.
"""

from collections.abc import Callable
from concurrent.futures import Executor

import numpy as np

from .picture import CancellationCheck, Floats
from .spectrum import Spectrum, extrapolate_sigma

BLOCK_SIZE = 16
STEPS_PER_CHECK = 2  # a convergence check costs as much as a step
MAX_DIMENSION = 768  # of a basis; beyond this, or half the row count, the full decomposition is faster
MAX_PIXEL_ERROR = 0.5  # in levels, so that rounded pixels differ from those of a direct SVD by at most 1
ZERO_SIGMA_RATIO = 1e-6  # of the Frobenius norm: the rounding noise of float32


class KrylovSpace:
    """A growing orthonormal basis Q (as rows) for one matrix A, and its Ritz pairs in descending order."""

    def __init__(self, matrix: Floats, check_cancelled: CancellationCheck) -> None:
        self._matrix, self._check_cancelled = matrix, check_cancelled
        self.max_dimension = min(MAX_DIMENSION, len(matrix) // 2)
        self.energy = float(np.einsum("ij,ij->", matrix, matrix, dtype=float))
        self._basis: Floats = np.empty((0, len(matrix)), np.float32)
        self._images: Floats = np.empty((0, matrix.shape[1]))  # QA
        self._gram: Floats = np.empty((0, 0))  # the lower triangle of QAAᵀQᵀ
        self._residual: Floats = np.random.default_rng(0).standard_normal((BLOCK_SIZE, len(matrix)), np.float32)
        self._coordinates: Floats = np.empty((0, 0))  # of the Ritz vectors in the basis, as rows
        self.sigma: Floats = np.empty(0)
        self._residual_norms: Floats = np.empty(0)

    def extend_basis(self, step_count: int) -> None:
        """Take `step_count` steps, then update the Ritz pairs in float64."""
        for _ in range(step_count):
            self._check_cancelled()
            self._take_step()
        values, vectors = np.linalg.eigh(self._gram)
        self._coordinates = vectors.T[::-1]
        self.sigma = np.sqrt(np.where(values > ZERO_SIGMA_RATIO**2 * self.energy, values, 0))[::-1]
        # Only the last block's product with AAᵀ has a component outside the basis.
        last, residual = self._coordinates[:, -BLOCK_SIZE:], self._residual.astype(float)
        self._residual_norms = np.sqrt(np.abs(((last @ (residual @ residual.T)) * last).sum(axis=1)))

    def compute_vectors(self, count: int) -> Floats:
        return self._coordinates[:count].astype(np.float32) @ self._basis

    def has_converged(self, rank: int, min_kept_sigma: float) -> bool:
        """Whether the first `rank` layers are within MAX_PIXEL_ERROR, and no other σ can exceed `min_kept_sigma`."""
        if rank + BLOCK_SIZE > len(self.sigma):
            return False
        sigma, values = self.sigma[:rank], self.sigma[: rank + BLOCK_SIZE] ** 2
        max_dropped_value = values[rank] and values[rank] + self._residual_norms[rank]
        # A block finds at most BLOCK_SIZE copies of a repeated σ, so more may be missing.
        is_repeated = values[BLOCK_SIZE - 1 : -1] > (1 - 1e-5) * values[:rank]
        if max_dropped_value >= min_kept_sigma**2 or is_repeated.any():
            return False
        # Davis and Kahan: a vector's angle to the true subspace is at most its residual over its gap.
        errors = sigma * self._residual_norms[:rank] / (sigma**2 - max_dropped_value)
        v = self._coordinates[:rank] @ self._images / sigma[:, None]
        peaks = np.abs(self.compute_vectors(rank)).max(axis=1) + np.abs(v).max(axis=1)
        return float(errors @ peaks) < MAX_PIXEL_ERROR

    def _take_step(self) -> None:
        block = self._residual
        for _ in range(2):  # once is not enough for a block that is mostly rounding noise
            block = np.linalg.qr(self._remove_basis(block).T).Q.T
        images = block @ self._matrix
        self._basis, self._images = np.vstack([self._basis, block]), np.vstack([self._images, images])
        self._gram = np.vstack([np.pad(self._gram, [(0, 0), (0, BLOCK_SIZE)]), images @ self._images.T])
        self._residual = self._remove_basis(images @ self._matrix.T)

    def _remove_basis(self, block: Floats) -> Floats:
        return block - (block @ self._basis.T) @ self._basis


def solve_leading(
    spaces: list[KrylovSpace], max_rank: int, pooled: bool, select_rank: Callable[[Spectrum], int], executor: Executor
) -> tuple[Spectrum, list[Floats]] | None:
    """The spectrum and each matrix's vectors u, up to the rank that `select_rank` picks from the spectrum.

    The σ beyond that rank are extrapolated, with the exact sum of squares. Returns None if the bases
    would outgrow their `max_dimension`.
    """

    def build_spectrum(known_counts: list[int]) -> Spectrum:
        pairs = zip(spaces, known_counts, strict=True)
        return Spectrum(np.array([extrapolate_sigma(s.sigma[:n], s.energy, max_rank) for s, n in pairs]), pooled)

    pending, step_count = spaces, 2 * STEPS_PER_CHECK
    while pending:
        if any(len(space.sigma) + step_count * BLOCK_SIZE > space.max_dimension for space in pending):
            return None
        list(executor.map(KrylovSpace.extend_basis, pending, [step_count] * len(pending)))
        # The smallest Ritz values are far below the true σ, and would spoil the extrapolation.
        spectrum, step_count = build_spectrum([len(space.sigma) // 2 for space in spaces]), STEPS_PER_CHECK
        ranks = spectrum.allocate_ranks(select_rank(spectrum))
        if 3 * max(ranks) > spaces[0].max_dimension:
            return None
        cuts = [float(sigma[:rank].min(initial=np.inf)) for sigma, rank in zip(spectrum.sigma, ranks, strict=True)]
        pending = [
            space
            for space, rank, cut in zip(spaces, ranks, cuts, strict=True)
            if 2 * rank >= len(space.sigma) or not space.has_converged(rank, min(cuts) if pooled else cut)
        ]
    vectors = [space.compute_vectors(max(1, rank)) for space, rank in zip(spaces, ranks, strict=True)]
    return build_spectrum([rank + 1 for rank in ranks]), vectors
