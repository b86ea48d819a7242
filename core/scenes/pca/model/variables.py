"""The results for the variables (columns), whether they come from a table or from a typed covariance matrix."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ....maths.pca import PCA, correlate_with_scores
from ....runtime import Context
from ..state import MAX_AXES
from .analysis import PcaAnalysis, find_largest_indices


@dataclass(frozen=True, eq=False)
class Variables:
    pca: PCA
    names: Sequence[str]
    compute_covariance: Callable[[int], np.ndarray]
    """Returns the covariance matrix, as fitted, of the given number of leading columns."""
    supplementary_names: Sequence[str]
    supplementary_correlations: np.ndarray
    """Shape (min(component count, MAX_AXES), len(supplementary_names))."""


def describe_variables(analysis: PcaAnalysis, context: Context) -> Variables:
    pca, selection = analysis.pca, analysis.selection
    columns = list(analysis.data.supplementary_columns.values())

    def compute_covariance(column_count: int) -> np.ndarray:
        def multiply_columns() -> np.ndarray:
            Z = (selection.matrix[:, :column_count] - pca.mean[:column_count]) / pca.scale[:column_count]
            return Z.T @ Z / (len(Z) - 1)

        return analysis.compute_result(context, ("covariance", column_count), multiply_columns)

    def correlate_columns() -> np.ndarray:
        scores = pca.encode_rows(selection.matrix, slice(MAX_AXES))
        return np.transpose([correlate_with_scores(column.values[selection.rows], scores) for column in columns])

    correlations = np.empty((min(len(pca.variances), MAX_AXES), 0))
    if columns:
        correlations = analysis.compute_result(context, "supplementary correlations", correlate_columns)
    return Variables(pca, selection.names, compute_covariance, [column.name for column in columns], correlations)


def choose_arrows(analysis: PcaAnalysis, tips: np.ndarray, max_count: int) -> list[int]:
    """Return the indices of the fitted columns that get an arrow: the user's, or else the longest of `tips`."""
    numbers = analysis.data.column_numbers
    chosen = [index for index, number in enumerate(numbers) if number in analysis.state.arrow_columns]
    return chosen or find_largest_indices(np.linalg.norm(tips, axis=1), max_count).tolist()
