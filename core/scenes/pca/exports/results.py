"""Download numbers: the results, at full precision."""

import numpy as np

from ....errors import InputError
from ....runtime import Context
from ..model.analysis import PcaAnalysis, analyse_table
from ..model.cloud import fit_cloud
from ..model.comparison import compare_with_lda
from ..model.covariance import analyse_covariance
from ..model.variables import Variables, describe_variables
from ..state import MAX_AXES, POINT_VIEWS, State

# Of one derived matrix. The loadings are always complete.
_MAX_ENTRIES = 10**6


def export_results(state: State, context: Context) -> dict[str, object]:
    if state.view in POINT_VIEWS:
        cloud = fit_cloud(state)
        return {"rows_used": len(cloud.X), "mean": cloud.mean} | _export_variables(cloud.variables)
    if state.active_view == "covariance":
        return _export_variables(analyse_covariance(state).variables)
    analysis = analyse_table(state, context, complete=True)
    selection, variables = analysis.selection, describe_variables(analysis, context)
    results: dict[str, object] = {
        "source": analysis.file_name,
        "rows_used": len(selection.rows),
        "rows_dropped": selection.dropped_row_count,
        "gaps_filled": selection.imputed_cell_count,
        "classes": analysis.classes.row_counts if analysis.classes else {},
        "components_kept": analysis.component_count,
        "mean": analysis.pca.mean,
        **_export_variables(variables),
    }
    if variables.supplementary_names:
        correlations = variables.supplementary_correlations
        results["supplementary_columns"] = {"names": variables.supplementary_names, "correlations": correlations}
    if len(rows := analysis.data.supplementary_rows):
        scores = analysis.pca.encode_rows(analysis.data.supplementary_matrix)
        results["supplementary_rows"] = {"names": analysis.source.table.get_row_names(rows), "scores": scores}
    return results | {"lda": _export_lda(analysis, context)} if state.view == "lda" else results


def _export_variables(variables: Variables) -> dict[str, object]:
    pca, column_count = variables.pca, len(variables.names)
    components = slice(None if pca.components.size <= _MAX_ENTRIES else MAX_AXES)
    correlations = pca.compute_correlations(components)
    return {
        "columns": variables.names,
        "scale": pca.scale,
        "variance_share": pca.variance_ratios,
        "cumulative_share": pca.cumulative_ratios,
        "variances": pca.variances,
        "standard_deviations": np.sqrt(pca.variances),
        "loadings": pca.components,
        "correlations": correlations,
        "contributions": pca.components[components] ** 2,
        "cos2": correlations**2,
        "covariance": variables.compute_covariance(column_count) if column_count**2 <= _MAX_ENTRIES else None,
    }


def _export_lda(analysis: PcaAnalysis, context: Context) -> dict[str, object] | None:
    try:
        comparison = compare_with_lda(analysis, context)
    except InputError:
        return None
    return {
        "eigenvalues": comparison.lda.eigenvalues,
        "shares": comparison.lda.variance_ratios,
        "directions": comparison.lda.directions,
        "rows": comparison.row_count,
        "correct": comparison.correct_by_lda,
    }
