"""A Jupyter notebook that repeats the page's analysis with pandas, NumPy and Plotly."""

import orjson

from ....framework.lesson import File
from ....readers.table import Column
from ....runtime import Context
from ....text import _
from ..model.analysis import PcaAnalysis, analyse_table
from ..model.variables import choose_arrows
from ..state import State
from ..views.biplot import MAX_ARROWS
from .python_source import build_fit_source, build_preprocessing_source, build_reading_source

_SUMMARY_SOURCE = """\
names = [f"PC{number}" for number in range(1, len(variances) + 1)]
shares = variances / variances.sum()
pd.DataFrame({"eigenvalue": variances, "share": shares, "cumulative share": shares.cumsum()}, names)"""


def export_notebook(state: State, context: Context) -> File:
    analysis = analyse_table(state, context)
    name_column = analysis.source.table.get_name_column()
    label_columns = filter(None, [name_column, analysis.colour_column])
    fit_source = build_fit_source(centre=True, scale=state.scale, rank=analysis.rank, flipped=state.flipped)
    # Markdown cells hold none of the user's text, which they would interpret.
    introduction = _("Keep this notebook in the same folder as your table. It needs pandas, NumPy and Plotly.")
    cells = [
        ("markdown", f"# {_('Principal component analysis')}\n\n{introduction}"),
        ("code", build_reading_source(analysis, context, label_columns)),
        ("markdown", f"## {_('Prepare the measurements')}"),
        ("code", build_preprocessing_source(analysis)),
        ("markdown", f"## {_('Fit the components')}"),
        ("code", fit_source),
        ("code", _SUMMARY_SOURCE),
        ("code", "pd.DataFrame(loadings.T, fitted.columns, names)"),
        *(("code", source) for source in _list_supplementary_sources(analysis)),
        ("markdown", f"## {_('Plot the scores')}"),
        ("code", _build_plot_source(analysis, name_column)),
    ]
    notebook = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}},
        "cells": [_build_cell(index, kind, source) for index, (kind, source) in enumerate(cells)],
    }
    return File("pca.ipynb", orjson.dumps(notebook, option=orjson.OPT_INDENT_2))


def _build_cell(index: int, kind: str, source: str) -> dict[str, object]:
    cell: dict[str, object] = {"id": f"cell-{index}", "cell_type": kind, "metadata": {}}
    cell["source"] = source.splitlines(keepends=True)
    return cell | {"execution_count": None, "outputs": []} if kind == "code" else cell


def _list_supplementary_sources(analysis: PcaAnalysis) -> list[str]:
    sources = []
    if len(analysis.data.supplementary_rows):
        sources.append(
            "supplementary_scores = (measurements.loc[supplementary_rows].to_numpy() - mean) / scale @ loadings.T\n"
            "pd.DataFrame(supplementary_scores, supplementary_rows, names)"
        )
    if names := [column.name for column in analysis.data.supplementary_columns.values()]:
        sources.append(
            f"supplementary_correlations = table.loc[fitted.index, {names!r}].apply(\n"
            "    pd.DataFrame(scores, fitted.index, names).corrwith\n"
            ")\nsupplementary_correlations"
        )
    return sources


def _build_plot_source(analysis: PcaAnalysis, name_column: Column | None) -> str:
    state, axes, colour_column = analysis.state, analysis.axes, analysis.colour_column
    lines = [
        "from html import escape\n\nimport plotly.express as px\n",
        f"axes = {axes}",
        "points = pd.DataFrame(scores, fitted.index, names)",
    ]
    name_source = f"cells[{name_column.source_number}].fillna('').map(escape)" if name_column else "points.index"
    lines.append(f"points['name'] = {name_source}")
    arguments = [f"{axis}=names[axes[{index}]]" for index, axis in enumerate("xyz"[: len(axes)])]
    if colour_column:
        cells = f"cells[[{colour_column.source_number}]]"
        decimal = analysis.source.table.options.decimal or "."
        values = f"{cells}.fillna('').map(escape)" if analysis.classes else f"parse_numbers({cells}, {decimal!r})"
        lines.append(f"points['colour'] = {values}")
        arguments.append("color='colour'")
    if state.labels == "extremes":
        lines.append("points['label'] = points['name'].loc[points.iloc[:, axes].pow(2).sum(axis=1).nlargest(8).index]")
    if state.labels != "none":
        arguments.append("text='label'" if state.labels == "extremes" else "text='name'")
    lines += [
        "labels = {name: f'{name} ({share:.1%})' for name, share in zip(names, shares)}",
        f"labels['colour'] = escape({colour_column.name if colour_column else ''!r})",
        f"title = escape({state.title or _('PCA scores')!r}, quote=False)",
        f"figure = px.scatter{'_3d' * (len(axes) == 3)}(\n"
        f"    points, {', '.join(arguments)}, hover_name='name', labels=labels, title=title\n)",
        "figure.update_traces(textposition='top center')",
    ]
    if len(analysis.data.supplementary_rows):
        coordinates = ", ".join(f"{a}=supplementary_scores[:, axes[{i}]]" for i, a in enumerate("xyz"[: len(axes)]))
        style = f"mode='markers', marker_symbol='x', name={_('supplementary')!r}"
        lines.append(f"figure.add_scatter{'3d' * (len(axes) == 3)}({coordinates}, {style})")
    if len(axes) == 2:
        lines.append("figure.update_yaxes(scaleanchor='x')")
    if len(axes) == 2 and state.show_arrows:
        lines += [
            "tips = loadings[axes].T * 0.8 * abs(scores[:, axes]).max() / abs(loadings[axes]).max()",
            f"for index in {choose_arrows(analysis, analysis.pca.components[axes].T, MAX_ARROWS)}:",
            "    x, y = tips[index]",
            "    figure.add_annotation(x=x, y=y, ax=0, ay=0, axref='x', ayref='y', arrowhead=2, text='')",
            "    figure.add_annotation(x=x, y=y, text=escape(fitted.columns[index]), showarrow=False, yshift=10)",
        ]
    return "\n".join([*lines, "figure"])
