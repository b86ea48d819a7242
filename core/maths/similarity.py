"""Cosine similarity, and ranking by score."""

import numpy as np

from .floats import RELATIVE_TOLERANCE


def compute_cosines(rows: np.ndarray, vector: np.ndarray) -> np.ndarray:
    """Shape (n,), for `rows` (n, d) and `vector` (d,). The cosine is 0 where either norm is negligible."""
    norms = np.linalg.norm(rows, axis=1) * np.linalg.norm(vector)
    nonzero = norms > RELATIVE_TOLERANCE * norms.max()
    return np.divide(rows @ vector, norms, out=np.zeros(len(rows)), where=nonzero).clip(-1, 1)


def argsort_descending(scores: np.ndarray) -> np.ndarray:
    """A stable sort, in which scores that agree to 9 decimal places are equal."""
    return np.argsort(-scores.round(9), kind="stable")
