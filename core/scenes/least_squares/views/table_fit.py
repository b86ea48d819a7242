"""Regression of one column of a table on others."""

import numpy as np

from ....components.tables.parse_report import build_parse_notes, build_parse_report
from ....components.tables.samples import SAMPLES
from ....components.tables.upload import build_paste_control, build_upload_controls
from ....framework.lesson import Scene
from ....maths.floats import Array
from ....maths.polynomial_fit import PolynomialFit
from ....numbers import format_count, format_number
from ....rendering.axes import Axis
from ....rendering.context import Component
from ....rendering.controls import Choice, Toggle
from ....rendering.layout import Collapsible, Column, Note, Readout, Row
from ....rendering.marks import Dots, Line
from ....rendering.palette import BLUE, RESIDUAL
from ....rendering.plane import Chart
from ....rendering.table import Table
from ....rendering.viewport import Mark
from ....runtime import Context
from ....text import _
from ..content import summarise_table_fit
from ..model import SAMPLE_NAME, TableFit, fit_table, load_source
from ..state import State
from .controls import build_degree_slider
from .marks import SOLUTION_COLOUR, PolynomialGraph

_MAX_DRAWN_ROWS = 2000
_MAX_EXPANDED_TERMS = 12
_COEFFICIENT_DIGITS = 10


def build_scene(state: State, context: Context) -> Scene:
    source = load_source(state, context)
    table_fit, uploaded = fit_table(source, state, context), source.upload is not None
    controls: list[Component] = [*build_upload_controls(state), build_paste_control()]
    if state.upload:
        controls.append(Toggle("sample", _("Show the sample instead"), state.show_sample))
    controls += [
        *_build_model_controls(state, table_fit),
        *_build_readouts(table_fit),
        *build_parse_notes(source.table, roles=False, selection=table_fit.usage),
    ]
    if not uploaded:
        controls.append(Note(_(SAMPLES[SAMPLE_NAME].credit)))
    coefficients = [[format_number(value, _COEFFICIENT_DIGITS)] for value in table_fit.fit.display_coefficients]
    coefficient_table = Table(_("Coefficients"), coefficients, row_names=table_fit.terms)
    details: list[Component] = (
        [coefficient_table, _build_residual_chart(table_fit)]
        if len(coefficients) <= _MAX_EXPANDED_TERMS
        else [coefficient_table]
    )
    return Scene(
        [_build_fit_chart(table_fit), Column(details)],
        summarise_table_fit(table_fit),
        controls,
        below=build_parse_report(state, source, context, roles=False),
        uploaded=uploaded,
    )


def _build_model_controls(state: State, table_fit: TableFit) -> list[Component]:
    names = {str(number): name for number, name in table_fit.names.items()}
    toggles = [
        Toggle("predictor", name, number in table_fit.predictors, index=number - 1)
        for number, name in table_fit.names.items()
        if number != table_fit.response
    ]
    controls: list[Component] = [
        Choice("y", _("Column to predict"), str(table_fit.response), names, menu=True),
        Collapsible(_("Columns to predict from"), [Row(toggles)], open=len(toggles) <= _MAX_EXPANDED_TERMS),
    ]
    if len(table_fit.predictors) == 1:
        controls.append(build_degree_slider(state))
    if table_fit.degree == 1:
        controls.append(Toggle("intercept", _("Add an intercept"), state.intercept))
    return controls


def _build_readouts(table_fit: TableFit) -> list[Component]:
    residual_norm = format_number(table_fit.fit.residual_norm, 6, scale=np.linalg.norm(table_fit.observed).item())
    controls: list[Component] = [
        Readout(_("Rows fitted"), format_count(len(table_fit.observed))),
        Readout(_("Rank of A"), f"{table_fit.fit.rank} / {len(table_fit.terms)}"),
        Readout(_("Its miss, ‖b − Ax̂‖"), residual_norm, RESIDUAL),
    ]
    if table_fit.dropped_row_count:
        note = _("Rows left out for a gap in these columns: {count}.")
        controls.append(Note(note.format(count=format_count(table_fit.dropped_row_count))))
    if len(table_fit.observed) > _MAX_DRAWN_ROWS:
        note = _("All the rows are fitted, and {count} of them are drawn.")
        controls.append(Note(note.format(count=format_count(_MAX_DRAWN_ROWS))))
    return controls


def _build_fit_chart(table_fit: TableFit) -> Chart:
    name = table_fit.names[table_fit.response]
    if isinstance(table_fit.fit, PolynomialFit):
        x, label = table_fit.first_predictor, table_fit.names[table_fit.predictors[0]]
        line: Mark = PolynomialGraph(table_fit.fit.curve)
    else:
        x, label = table_fit.observed - table_fit.fit.residuals, _("Fitted value")
        line = Line((1, 1), SOLUTION_COLOUR, through=(x[0], x[0]), width=3)
    title = _("The rows and the fit")
    marks = [_build_sampled_dots(x, table_fit.observed), line]
    x_axis, y_axis = _build_axis(x, label), _build_axis(table_fit.observed, name)
    return Chart("fit", title, marks, x_axis, y_axis, title=title, weight=1.5)


def _build_residual_chart(table_fit: TableFit) -> Chart:
    residuals, title = table_fit.fit.residuals, _("Residuals: a pattern means a poor model")
    x = table_fit.observed - residuals
    # The lower limit keeps rounding error from being magnified into a pattern.
    y_limit = 1.1 * max(np.abs(residuals).max(), 1e-9 * np.abs(table_fit.observed).max())
    marks = [_build_sampled_dots(x, residuals), Line((1, 0), SOLUTION_COLOUR, through=(x[0], 0))]
    y_axis = Axis(-y_limit, y_limit, format_tick=format_number)
    return Chart("residuals", title, marks, _build_axis(x, _("Fitted value")), y_axis, title=title)


def _build_sampled_dots(x: Array, y: Array) -> Mark:
    indices = np.random.default_rng(0).choice(len(x), min(len(x), _MAX_DRAWN_ROWS), replace=False)
    return Dots(np.column_stack([x[indices], y[indices]]), BLUE, radius=3, opacity=0.65)


def _build_axis(values: Array, label: str) -> Axis:
    margin = 0.05 * np.ptp(values)
    return Axis(values.min() - margin, values.max() + margin, label)
