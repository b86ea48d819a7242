"""All the eigenvalues and eigenvectors of AAᵀ, for a wide matrix A: its σ² and its vectors u.

For a large matrix the steps of `eigh` run separately and in place. That needs half the memory, can be cancelled in
between, and lets the last step be in float32.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager

import numpy as np
from numpy.typing import NDArray

from .lapack import call_blas, call_lapack
from .picture import Floats, mix_channels

# Each step of a large matrix runs inside one of these, which may block, or raise to cancel it.
type StepContext = Callable[[], AbstractContextManager[object]]

MAX_NUMPY_ROWS = 700  # up to this size, NumPy finishes sooner than SciPy can be imported
BLOCK_COLUMNS = 192  # converted to floats at once: enough for BLAS, and few enough to stay in the cache
WORKSPACE_COLUMNS = 64  # for LAPACK's blocked algorithms

_WORKSPACE_LOCK = threading.Lock()  # `dstedc` runs for one matrix at a time, to bound memory


def solve_gram(levels: NDArray, weights: Floats, step_context: StepContext) -> tuple[Floats, Floats]:
    """The eigenvalues in descending order, and the eigenvectors as rows, for A = mix_channels(levels, weights).

    Small σ need float64; for 8-bit pixels, float32 suffices for u.
    """
    n = len(levels)
    if n <= MAX_NUMPY_ROWS:
        gram: Floats = np.zeros((n, n))
        for block in _iterate_blocks(levels, weights):
            gram += block @ block.T
        values, vectors = np.linalg.eigh(gram)
        return values[::-1], np.ascontiguousarray(vectors.T[::-1], np.float32)
    with step_context():
        reflections = _compute_gram(levels, weights)
    with step_context():
        bands, scales, work = np.zeros((2, n)), np.zeros(n), np.empty(WORKSPACE_COLUMNS * n)
        call_lapack("dsytrd", "L", n, reflections, n, *bands, scales, work, len(work))
        reflections = reflections.astype(np.float32)
    with _WORKSPACE_LOCK, step_context():
        rows: Floats = np.ascontiguousarray(_solve_tridiagonal(bands)[::-1], np.float32)
    with step_context():
        space = np.empty(WORKSPACE_COLUMNS * (n + 2 * WORKSPACE_COLUMNS), np.float32)
        q = reflections, n, scales.astype(np.float32)
        call_lapack("sormtr", "L", "L", "N", n, n, *q, rows, n, space, len(space))
    return bands[0, ::-1], rows


def _iterate_blocks(levels: NDArray, weights: Floats) -> Iterator[Floats]:
    step = max(BLOCK_COLUMNS, BLOCK_COLUMNS**2 // len(levels))
    for start in range(0, levels.shape[1], step):
        yield mix_channels(levels[:, start : start + step], weights, np.float64)


def _compute_gram(levels: NDArray, weights: Floats) -> Floats:
    """The triangle of AAᵀ that Fortran calls lower."""
    n = len(levels)
    gram = np.zeros((n, n))
    for block in _iterate_blocks(levels, weights):
        layout, stride = ("T", block.shape[1]) if block.flags.c_contiguous else ("N", n)
        call_blas("dsyrk", "L", layout, n, block.shape[1], 1.0, block, stride, 1.0, gram, n)
    return gram


def _solve_tridiagonal(bands: Floats) -> Floats:
    """Return the eigenvectors as rows, and overwrite the diagonal `bands[0]` with the ascending eigenvalues."""
    n = bands.shape[1]
    rows, work, integers = np.empty((n, n)), np.empty(n * n + 4 * n + 1), np.empty(5 * n + 3, np.intc)
    call_lapack("dstedc", "I", n, *bands, rows, n, work, len(work), integers, len(integers))
    return rows
