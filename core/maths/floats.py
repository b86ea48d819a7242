"""Floating-point conventions: one array type, one tolerance and one sign rule."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

RELATIVE_TOLERANCE = 1e-9
"""A length or difference below this fraction of its operands is treated as rounding error."""


def compute_leading_signs(vectors: NDArray[np.floating]) -> Array:
    """Return the sign (±1, shape (k,)) of the largest-magnitude entry in each row of `vectors` (k, n).

    Of entries that tie within RELATIVE_TOLERANCE, the first decides. A zero row has sign 1.
    """
    # Two reductions avoid allocating abs(vectors); only tied rows are copied.
    positive, negative = vectors.max(axis=1), -vectors.min(axis=1)
    is_negative = negative > positive
    threshold = np.maximum(positive, negative) * (1 - RELATIVE_TOLERANCE)
    is_tied = (np.minimum(positive, negative) >= threshold) & (threshold > 0)
    tied_rows, tied_threshold = vectors[is_tied], threshold[is_tied, None]
    is_negative[is_tied] = (tied_rows <= -tied_threshold).argmax(axis=1) < (tied_rows >= tied_threshold).argmax(axis=1)
    return np.where(is_negative, -1.0, 1.0)


def normalise_signs[T: np.floating](vectors: NDArray[T]) -> NDArray[T]:
    """Negate rows of `vectors` (k, n) in place, so that the largest-magnitude entry of each is positive."""
    np.negative(vectors, out=vectors, where=compute_leading_signs(vectors)[:, None] < 0)
    return vectors
