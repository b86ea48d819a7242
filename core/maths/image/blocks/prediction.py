"""What the encoder and the decoder both derive from earlier numbers, so that the file need not hold it.

A plane is the coefficient of one basis block in every block, as rows × columns. Plane 0 is about the blocks' means.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ..picture import Floats
from .bitstream import Integers

PREDICTED_PLANE_COUNT = 6  # planes 1 to 6 are predicted from plane 0
NEIGHBOUR_COUNT = 8
WEIGHT_SCALE = 64  # prediction weights are whole multiples of its reciprocal
MIN_MEAN_STEP = 0.125  # keeps every residual of plane 0 within int16
CONTEXT_THRESHOLDS = (30, 75, 150, 270, 450, 750, 1200, 2000, 3200, 5000, 8000, 13000)
MEAN_CONTEXT = len(CONTEXT_THRESHOLDS) + 1  # of all of plane 0
CONTEXT_COUNT = MEAN_CONTEXT + 1

_ACTIVITY_BY_MAGNITUDE = np.rint(64 * np.arange(64) ** 0.75).astype(np.int16)
_CONTEXT_BY_SCORE = np.searchsorted(CONTEXT_THRESHOLDS, np.arange(2**15), "right").astype(np.uint8)

type _Region = tuple[slice, slice]


class ContextModel:
    """Classifies each block by the magnitudes of earlier planes, in it and in its neighbours.

    Coefficients of one context have about one distribution. All arithmetic is in integers, so it is exact anywhere.
    """

    def __init__(self, shape: tuple[int, ...]) -> None:
        self._padded_activity = np.zeros((shape[0] + 2, shape[1] + 2), np.int16)
        self._activity = np.zeros(shape, np.int16)
        self._plane_count = 0

    def compute_contexts(self, indices: NDArray[np.intp] | slice = slice(None)) -> NDArray[np.uint8]:
        """The contexts of the next plane, at `indices` into the flattened grid."""
        if not self._plane_count:
            return np.full(self._activity.size, MEAN_CONTEXT, np.uint8)[indices]
        padded = self._padded_activity
        padded[1:-1, 1:-1] = self._activity
        column_sums = padded[:-2] + padded[1:-1] + padded[2:]
        scores = column_sums[:, :-2] + column_sums[:, 1:-1] + column_sums[:, 2:] + 7 * self._activity
        return _CONTEXT_BY_SCORE.take(scores.ravel()[indices])

    def add_plane(self, plane: Integers) -> None:
        """Update the activity, a moving average of compressed magnitudes."""
        self._plane_count += 1
        divisor = min(4, 1 + self._plane_count // 2)
        indices = np.flatnonzero(plane != 0)
        self._activity *= divisor - 1
        self._activity.ravel()[indices] += _ACTIVITY_BY_MAGNITUDE.take(np.abs(plane.take(indices)), mode="clip")
        self._activity //= divisor


def interpolate_means(means: Floats, step: float) -> Iterator[tuple[_Region, Floats, float]]:
    """Visit plane 0 from coarse to fine, doubling its rows and its columns in turn.

    Yields a region of `means`, its prediction and its step. The caller fills the region before it continues.
    """
    level_count = 2 * (max(means.shape) - 1).bit_length()
    yield np.s_[:1, :1], np.zeros((1, 1), means.dtype), _compute_level_step(step, level_count)
    for level in reversed(range(level_count)):
        stride = 2 ** (level // 2)
        if level % 2:
            region, axis, known = np.s_[:: 2 * stride, stride :: 2 * stride], 1, means[:: 2 * stride, :: 2 * stride]
        else:
            region, axis, known = np.s_[stride :: 2 * stride, ::stride], 0, means[:: 2 * stride, ::stride]
        indices = np.arange(means[region].shape[axis])
        prediction = (known.take(indices, axis) + known.take(indices + 1, axis, mode="clip")) / 2
        yield region, prediction, _compute_level_step(step, level)


def compute_neighbour_differences(means: Floats) -> Floats:
    """Each of a block's neighbours in plane 0, less the block itself: 8 × blocks."""
    row_count, column_count = means.shape
    padded = np.pad(means, 1, "edge")
    offsets = [(row, column) for row in range(3) for column in range(3) if (row, column) != (1, 1)]
    return np.array([(padded[y : y + row_count, x : x + column_count] - means).ravel() for y, x in offsets])


def _compute_level_step(step: float, level: int) -> float:
    """An error at a coarse level spreads to many blocks, so its step is finer."""
    return max(MIN_MEAN_STEP, step * 0.8 ** max(0, level - 2))
