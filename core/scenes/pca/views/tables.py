"""The "Tables" tab: the numbers that a report quotes."""

from dataclasses import replace

import numpy as np

from ....framework.lesson import Scene
from ....numbers import format_count, format_fixed, format_number, format_percent
from ....rendering.buttons import DownloadButton
from ....rendering.context import Component
from ....rendering.controls import Choice
from ....rendering.layout import Column, Note
from ....rendering.palette import get_heat_colour
from ....rendering.table import Cell, Table
from ....runtime import Context
from ....text import _, get_language
from ..content import TABLE_DESCRIPTIONS
from ..model.analysis import analyse_table
from ..model.result_tables import ResultTable, build_row_table, build_variable_table
from ..model.variables import describe_variables
from ..state import ROW_TABLES, State
from .controls import build_table_scene

_MAX_ROWS, _MAX_COLUMNS = 60, 20


def build_scene(state: State, context: Context) -> Scene:
    analysis, name = analyse_table(state, context), state.result_table
    if name in ROW_TABLES:
        result = analysis.compute_result(
            context, (name, get_language()), lambda: build_row_table(name, analysis, _MAX_ROWS + 1)
        )
    else:
        result = build_variable_table(name, describe_variables(analysis, context), _MAX_ROWS + 1)
    stage: list[Component] = [replace(build_result_table(name, result), large=len(result.column_names) <= 6)]
    if len(result.row_names) > _MAX_ROWS or len(result.column_names) > _MAX_COLUMNS or analysis.pca.omitted_variance:
        message = _("At most {rows} rows and {columns} columns are shown. The CSV has the rest.")
        stage.append(Note(message.format(rows=format_count(_MAX_ROWS), columns=format_count(_MAX_COLUMNS))))
    options = {key: _(description.title) for key, description in TABLE_DESCRIPTIONS.items()}
    controls: list[Component] = [
        Choice("table", _("Results"), name, options),
        DownloadButton(name, _("Download this table (CSV)")),
    ]
    return build_table_scene(analysis, context, [Column(stage)], _(TABLE_DESCRIPTIONS[name].summary), controls)


def build_result_table(name: str, result: ResultTable) -> Table:
    values = result.values[:_MAX_ROWS, :_MAX_COLUMNS]
    magnitude = float(np.abs(values).max()) or 1
    rows = [[_build_cell(name, value, index, magnitude) for index, value in enumerate(row)] for row in values.tolist()]
    return Table(
        _(TABLE_DESCRIPTIONS[name].title),
        rows,
        columns=[heading[:40] for heading in result.column_names[:_MAX_COLUMNS]],
        row_names=[heading[:60] for heading in result.row_names[:_MAX_ROWS]],
    )


def _build_cell(table_name: str, value: float, column_index: int, magnitude: float) -> Cell:
    match table_name:
        case "eigenvalues":
            return Cell(format_number(value, 5) if column_index < 2 else format_percent(value, 4))
        case "covariance":
            text = format_number(value, 5, scale=magnitude)
        case "contributions" | "row-contributions":
            text = format_fixed(100 * value) + "%"
        case _:
            text = format_fixed(value, 4)
    return Cell(text, tint=get_heat_colour(value / magnitude))
