"""The tables of a report. The page shows the start of each, and its CSV holds all of it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ....errors import InputError
from ....maths.pca import iterate_shifted_blocks
from ....numbers import format_count
from ....text import _
from ..state import MAX_AXES
from .analysis import PcaAnalysis
from .variables import Variables

MAX_COVARIANCE_SIZE = 2000


@dataclass(frozen=True, eq=False)
class ResultTable:
    row_heading: str
    row_names: Sequence[str]
    column_names: Sequence[str]
    values: np.ndarray
    """Shape (len(row_names), len(column_names)). Shares are fractions."""


def format_component_name(index: int) -> str:
    return _("PC{number}").format(number=index + 1)


def build_variable_table(name: str, variables: Variables, max_size: int | None = None) -> ResultTable:
    """`name` is one of RESULT_TABLES. `max_size` limits the component count, and the covariance matrix's size."""
    pca, names = variables.pca, list(variables.names)
    if name == "covariance":
        names = names[:max_size]
        if len(names) > MAX_COVARIANCE_SIZE:
            message = _("The covariance matrix is given for up to {limit} columns, but this table has {count}.")
            raise InputError(message.format(limit=format_count(MAX_COVARIANCE_SIZE), count=format_count(len(names))))
        return ResultTable(_("Column"), names, names, variables.compute_covariance(len(names)))
    if name == "eigenvalues":
        values = np.column_stack([pca.variances, np.sqrt(pca.variances), pca.variance_ratios, pca.cumulative_ratios])
        headings = [_("Eigenvalue"), _("Standard deviation"), _("Share"), _("Cumulative share")]
        return ResultTable(_("Component"), _list_component_names(len(values[:max_size])), headings, values[:max_size])
    values = pca.components[:max_size]
    if name in ("correlations", "cos2"):
        values = pca.compute_correlations(slice(max_size))
        if variables.supplementary_names:
            values = np.hstack([values[:MAX_AXES], variables.supplementary_correlations[:max_size]])
            names += map(_mark_supplementary, variables.supplementary_names)
    values = values**2 if name in ("contributions", "cos2") else values
    return ResultTable(_("Column"), names, _list_component_names(len(values)), values.T)


def build_row_table(name: str, analysis: PcaAnalysis, max_size: int | None = None) -> ResultTable:
    """`name` is one of ROW_TABLES. `max_size` limits the component count, and the row count of each kind."""
    pca, data = analysis.pca, analysis.data
    matrix = data.selection.matrix[:max_size]
    names = analysis.get_row_names(np.arange(len(matrix)))
    if name == "row-contributions":
        sums_of_squares = (len(data.selection.rows) - 1) * pca.variances[:max_size]
        values = pca.encode_rows(matrix, slice(max_size)) ** 2 / sums_of_squares
    else:
        matrix = np.vstack([matrix, data.supplementary_matrix[:max_size]])
        names += map(_mark_supplementary, analysis.source.table.get_row_names(data.supplementary_rows[:max_size]))
        blocks = iterate_shifted_blocks(matrix, pca.mean)
        norms = np.concatenate([((block / pca.scale) ** 2).sum(axis=1, keepdims=True) for block in blocks])
        values = pca.encode_rows(matrix, slice(max_size)) ** 2 / np.where(norms > 0, norms, 1)
    return ResultTable(_("Row"), names, _list_component_names(values.shape[1]), values)


def _list_component_names(count: int) -> list[str]:
    return [format_component_name(index) for index in range(count)]


def _mark_supplementary(name: str) -> str:
    return _("{name} (supplementary)").format(name=name)
