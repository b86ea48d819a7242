"""The CSV downloads, at full precision."""

import numpy as np

from ....framework.lesson import File
from ....readers.table import Role, write_csv
from ....runtime import Context
from ....text import _
from ..model.analysis import analyse_table
from ..model.covariance import analyse_covariance
from ..model.result_tables import build_row_table, build_variable_table, format_component_name
from ..model.variables import describe_variables
from ..state import ROW_TABLES, State


def export_scores(state: State, context: Context) -> File:
    """Supplementary rows follow the fitted ones."""
    analysis = analyse_table(state, context, complete=True)
    table, data = analysis.source.table, analysis.data
    rows = np.concatenate([data.selection.rows, data.supplementary_rows])
    labels = [column for column in table.columns if column.role in (Role.NAME, Role.CLASS)]
    header = [_("Source column") if table.options.transpose else _("Source row"), *(column.name for column in labels)]
    texts = [map(str, table.source_rows[rows].tolist()), *(column.get_labels().get_texts(rows) for column in labels)]
    scores = analysis.pca.encode_rows(data.selection.matrix)
    if len(data.supplementary_rows):
        header.append(_("Role"))
        texts.append([_("fitted")] * len(scores) + [_("supplementary")] * len(data.supplementary_rows))
        scores = np.vstack([scores, analysis.pca.encode_rows(data.supplementary_matrix)])
    header += map(format_component_name, range(analysis.rank))
    return File("pca-scores.csv", write_csv(header, texts, scores, table.options.decimal or "."))


def export_table(name: str, state: State, context: Context) -> File:
    """`name` is one of RESULT_TABLES or ROW_TABLES."""
    if state.active_view == "covariance" and name not in ROW_TABLES:
        table, decimal = build_variable_table(name, analyse_covariance(state).variables), None
    else:
        analysis = analyse_table(state, context, complete=name != "covariance")
        decimal = analysis.source.table.options.decimal
        if name in ROW_TABLES:
            table = build_row_table(name, analysis)
        else:
            table = build_variable_table(name, describe_variables(analysis, context))
    header = [table.row_heading, *table.column_names]
    return File(f"pca-{name}.csv", write_csv(header, [table.row_names], table.values, decimal or "."))
