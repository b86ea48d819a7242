"""The search for the step at which a file just meets a target."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..picture import Picture
from .quantisation import MAX_STEP, MIN_STEP

TILE_SIDE = 64  # in pixels; a multiple of the block's side
SAMPLE_GRID_SIDE = 12  # in tiles
MAX_TRIAL_COUNT = 16
MIN_BRACKET_WIDTH = 0.002  # of log(step)


@dataclass(frozen=True, eq=False)
class Trial[T]:
    result: T
    margin: float
    """By how much `result` exceeds its target; negative if it misses."""


@dataclass(frozen=True)
class SearchPoint:
    step: float
    slope: float
    """Of the margin against log(step)."""


def search_step[T](
    run_trial: Callable[[float], Trial[T]], start: SearchPoint, tolerance: float
) -> tuple[Trial[T], SearchPoint]:
    """Find a trial whose margin is from 0 to `tolerance`, by the secant method within a bracket.

    If the margin jumps over that range, this returns the trial just before the jump. If no step meets the target, it
    returns the trial at the end of the range of steps, whose margin is negative.
    """
    direction = math.copysign(1, start.slope)  # the margin increases with the position, ±log(step)
    lowest, highest = sorted(direction * math.log(step) for step in (MIN_STEP, MAX_STEP))
    position, slope = direction * math.log(start.step), abs(start.slope)
    missed_position, met_position = -math.inf, math.inf
    best: Trial[T] | None = None
    previous: tuple[float, float] | None = None
    for trial_count in range(1, MAX_TRIAL_COUNT + 1):
        trial = run_trial(math.exp(direction * position))
        if trial.margin >= 0:
            best, met_position = trial, position
        else:
            missed_position = position
        if previous:
            secant = (trial.margin - previous[1]) / (position - previous[0])
            slope = min(4 * slope, max(slope / 4, secant))
        is_at_end = met_position <= lowest or missed_position >= highest
        if 0 <= trial.margin <= tolerance or is_at_end or met_position - missed_position < MIN_BRACKET_WIDTH:
            break
        previous = position, trial.margin
        position += math.copysign(max(MIN_BRACKET_WIDTH / 2, abs(tolerance / 2 - trial.margin) / slope), -trial.margin)
        is_bracketed = math.isfinite(met_position - missed_position)
        if is_bracketed and (trial_count > 4 or not missed_position < position < met_position):
            position = (missed_position + met_position) / 2
        is_last_chance = best is None and trial_count == MAX_TRIAL_COUNT - 1
        position = highest if is_last_chance else min(highest, max(lowest, position))
    step = math.exp(direction * (met_position if best else missed_position))
    return best or trial, SearchPoint(step, direction * slope)


def sample_tiles(picture: Picture) -> Picture | None:
    """A mosaic of tiles from all over `picture`, on which to search first; None if it would save little."""
    row_count, column_count = picture.height // TILE_SIDE, picture.width // TILE_SIDE
    tile_count = SAMPLE_GRID_SIDE**2
    if row_count * column_count < 4 * tile_count:
        return None
    # A Fibonacci lattice covers the picture more evenly than random tiles, and has no period to resonate with it.
    indices = np.arange(tile_count) + 0.5
    rows = (indices / tile_count * row_count).astype(int)
    columns = (indices * (5**0.5 - 1) / 2 % 1 * column_count).astype(int)
    covered = picture.pixels[: row_count * TILE_SIDE, : column_count * TILE_SIDE]
    tiles = covered.reshape(row_count, TILE_SIDE, column_count, TILE_SIDE, -1).swapaxes(1, 2)[rows, columns]
    grid = tiles.reshape(SAMPLE_GRID_SIDE, SAMPLE_GRID_SIDE, TILE_SIDE, TILE_SIDE, -1).swapaxes(1, 2)
    return Picture(grid.reshape(SAMPLE_GRID_SIDE * TILE_SIDE, SAMPLE_GRID_SIDE * TILE_SIDE, -1))
