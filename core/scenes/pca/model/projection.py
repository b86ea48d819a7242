"""What a scatter plot of scores draws: all rows, or a sample of them together with the extremes."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ....runtime import Context
from .analysis import PcaAnalysis, find_largest_indices

MAX_SAMPLED_ROWS = 2000
_EXTREME_COUNT = 100
_GRID_SIZES = {1: 200, 2: 32, 3: 10}  # cells along each axis, by axis count


@dataclass(frozen=True, eq=False)
class Projection:
    rows: np.ndarray
    """The indices in `selection.matrix` of the drawn rows."""
    scores: np.ndarray
    """Shape (len(rows), axis count)."""
    supplementary_rows: np.ndarray
    """The indices in the table of the drawn supplementary rows."""
    supplementary_scores: np.ndarray
    class_moments: dict[int, tuple[np.ndarray, np.ndarray]]
    """By class code, the mean and the covariance of the scores of all of its rows, if it has at least 3."""


def project_onto_components(analysis: PcaAnalysis, context: Context) -> Projection:
    def project() -> Projection:
        return project_rows(analysis, lambda matrix: analysis.pca.encode_rows(matrix, analysis.axes))

    return analysis.compute_result(context, ("projection", *analysis.axes, analysis.state.colour_number), project)


def project_rows(analysis: PcaAnalysis, encode: Callable[[np.ndarray], np.ndarray]) -> Projection:
    """`encode` maps rows of measurements to scores on one, two or three axes."""
    data, classes = analysis.data, analysis.classes
    scores = encode(data.selection.matrix)
    rows, moments = _choose_drawn_rows(scores), {}
    if classes:
        rows = np.union1d(rows, classes.first_rows)
        for code in range(len(classes.names)):
            if len(members := scores[classes.codes == code]) > 2:
                moments[code] = members.mean(axis=0), np.cov(members.T)
    extra_scores = encode(data.supplementary_matrix) if len(data.supplementary_rows) else scores[:0]
    extra = _choose_drawn_rows(extra_scores)
    return Projection(rows, scores[rows], data.supplementary_rows[extra], extra_scores[extra], moments)


def find_extreme_rows(scores: np.ndarray, count: int) -> np.ndarray:
    """Return the indices of the `count` rows furthest from the origin, and of those at each end of each axis."""
    furthest = find_largest_indices(np.linalg.norm(scores, axis=1), count)
    indices = np.concatenate([furthest, scores.argmax(axis=0), scores.argmin(axis=0)])
    return np.array(list(dict.fromkeys(indices.tolist())))


def _choose_drawn_rows(scores: np.ndarray) -> np.ndarray:
    """Return a fixed random sample, the extremes, and a row from each grid cell that would otherwise look empty."""
    row_count, axis_count = scores.shape
    if row_count <= MAX_SAMPLED_ROWS:
        return np.arange(row_count)
    sample = np.random.default_rng(0).choice(row_count, MAX_SAMPLED_ROWS, replace=False)
    deviations, ranges, size = scores.std(axis=0), np.ptp(scores, axis=0), _GRID_SIZES[axis_count]
    rows = np.union1d(sample, find_extreme_rows(scores, _EXTREME_COUNT))
    rows = np.union1d(rows, find_extreme_rows(scores / np.where(deviations > 0, deviations, 1), _EXTREME_COUNT))
    coordinates = ((scores - scores.min(axis=0)) * ((size - 0.01) / np.where(ranges > 0, ranges, 1))).astype(int)
    cells = coordinates @ size ** np.arange(axis_count)
    representatives = np.full(size**axis_count, -1)
    representatives[cells] = np.arange(row_count)
    representatives[cells[rows]] = -1
    return np.union1d(rows, representatives[representatives >= 0])
