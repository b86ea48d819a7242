"""How finely factors are rounded, so that a file opens as the rank-k picture that was saved."""

import math

import numpy as np

from .picture import Picture, iterate_strips

ADDED_ERROR_FRACTION = 0.1  # rounding adds at most this fraction to the squared truncation error: 0.4 dB
MIN_RMS_ERROR = 0.07  # in levels; any finer is lost when the pixels are rounded
LOSSLESS_STEP = 0.2  # rounding errors can accumulate in one pixel, and this keeps it under half a level
PEAK_TO_RMS = 6  # the usual ratio of the largest rounding error in a photo to the root mean square
MIN_TOLERANCE, MAX_TOLERANCE = 1, 8  # in levels
RANKS_PER_LEVEL = 4  # the tolerance grows by one level for this many ranks


def compute_tolerance(k: int) -> int:
    """The most levels by which rounding may change a pixel at rank k.

    The errors of a few layers form stripes, which show at a lower contrast than the grain that many layers leave.
    """
    return min(MAX_TOLERANCE, MIN_TOLERANCE + k // RANKS_PER_LEVEL)


def estimate_step(picture: Picture, k: int, squared_error: float, number_count: int) -> float:
    """A step for `number_count` numbers that usually meets the tolerance, given the truncation's `squared_error`."""
    level_count = picture.pixels.size
    rms_error = max(MIN_RMS_ERROR, math.sqrt(ADDED_ERROR_FRACTION * squared_error / level_count))
    rms_error = min(rms_error, compute_tolerance(k) / PEAK_TO_RMS)
    step = rms_error * math.sqrt(12 * level_count / max(1, number_count))  # rounding errs by step²/12 on average
    return step if squared_error or picture.unrounded is not None else min(step, LOSSLESS_STEP)


def measure_peak_error(first: Picture, second: Picture) -> int:
    """The largest absolute difference between two pictures of one shape, in levels."""
    strips = ((first.pixels[rows], second.pixels[rows]) for rows in iterate_strips(first.height, first.width))
    return max(int((np.maximum(a, b) - np.minimum(a, b)).max()) for a, b in strips)
