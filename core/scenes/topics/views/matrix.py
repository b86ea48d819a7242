"""The matrix tab: A or its rank-k approximation, beside the singular values."""

import numpy as np

from ....framework.lesson import Scene
from ....numbers import format_count, format_fixed, format_subscript
from ....rendering.axes import Axis
from ....rendering.controls import Choice
from ....rendering.layout import Column
from ....rendering.marks import Dots, Handle, Path
from ....rendering.palette import EIGEN, MUTED, get_heat_colour
from ....rendering.plane import Chart
from ....rendering.table import Cell, Table
from ....rendering.viewport import Mark
from ....runtime import Context
from ....text import _
from ..content import summarise_matrix
from ..model import Search
from .controls import assemble_scene

_MAX_ROWS, _MAX_COLUMNS = 40, 13
_VISIBLE_ROWS = 20


def build_scene(search: Search, context: Context) -> Scene:
    summary = summarise_matrix(search)
    # Rows that are scrolled out of view would only lower the frame rate of a drag.
    table = _build_matrix_table(search, _VISIBLE_ROWS if context.moving else _MAX_ROWS)
    options = {"false": "A", "true": _("{name}, of rank k").format(name="A" + format_subscript(search.k))}
    selector = Choice("rebuilt", _("Matrix"), str(search.state.show_reconstruction).lower(), options)
    return assemble_scene(
        search, context, [Column([table], weight=2.9), _build_spectrum(search, summary)], summary, selector
    )


def _build_matrix_table(search: Search, max_rows: int) -> Table:
    """Rows start with the query's terms and end with rare terms. Columns are the top-ranked documents."""
    index, in_query = search.index, search.query_counts > 0
    common = search.collection.common_terms
    others = common[~in_query[common]][:_MAX_ROWS]
    is_rare = np.count_nonzero(index.A[others], axis=1) < 2
    others = others[np.lexsort([others, is_rare])]
    rows = np.concatenate([np.flatnonzero(in_query), others])[:max_rows]
    columns = np.sort(search.ranking[:_MAX_COLUMNS])
    A = index.A[np.ix_(rows, columns)]
    values = index.reconstruct_rows(search.k, rows)[:, columns] if search.state.show_reconstruction else A
    max_magnitude = np.abs(values).max() or 1
    cells = [
        [_build_cell(value, max_magnitude, bool(in_query[row])) for value in row_values]
        for row, row_values in zip(rows, values.tolist(), strict=True)
    ]
    name = "A" + format_subscript(search.k) * search.state.show_reconstruction
    terms, documents = map(format_count, index.A.shape)
    title = (
        _("{name}: {terms} words × {documents} documents")
        if len(index.A) <= _MAX_ROWS and len(columns) == index.A.shape[1]
        else _("Part of {name}, which has {terms} words × {documents} documents")
    )
    return Table(
        title.format(name=name, terms=terms, documents=documents),
        cells,
        columns=[search.get_document_name(j) for j in columns],
        row_names=[search.corpus.words[row][:20] for row in rows],
    )


def _build_cell(value: float, max_magnitude: float, in_query: bool) -> Cell:
    text = format_fixed(value).removesuffix(".00")
    if text == "0":
        return Cell(text, dimmed=not in_query, highlighted=in_query)
    return Cell(text, tint=get_heat_colour(value / max_magnitude), highlighted=in_query)


def _build_spectrum(search: Search, description: str) -> Chart:
    σ, k = search.index.singular_values[: search.index.topic_count], search.k
    points = np.column_stack([np.arange(1, len(σ) + 1), σ])
    stems = np.stack([points * [1, 0], points], axis=1)
    marks: list[Mark] = [
        Path(stems[:k], EIGEN[0], width=3),
        Path(stems[k:], MUTED, width=1.5, opacity=0.6),
        Dots(points[:k], EIGEN[0]),
        Dots(points[k:], MUTED, radius=3, hollow=True),
        Handle("rank", points[k - 1], EIGEN[0], _("The last topic kept")),
    ]
    x_axis = Axis(0, len(σ) + 1, _("Topic"), integer_ticks=True)
    y_axis = Axis(0, 1.1 * σ[0], "σ")
    return Chart("spectrum", description, marks, x_axis, y_axis, title=_("Singular values"))
