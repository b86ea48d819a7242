"""The "Rebuild" tab: rows reconstructed from their first k scores, and the largest errors."""

import numpy as np

from ....framework.lesson import Scene
from ....numbers import format_number
from ....rendering.axes import Axis
from ....rendering.context import Component
from ....rendering.controls import Slider
from ....rendering.layout import Column
from ....rendering.marks import Dots, Line
from ....rendering.palette import BLUE, MUTED
from ....rendering.plane import Chart
from ....rendering.table import Table
from ....runtime import Context
from ....text import _
from ..content import summarise_reconstruction
from ..model.analysis import PcaAnalysis, analyse_table, find_worst_rows
from ..state import State
from .controls import build_table_scene
from .digits import build_component_figure, build_reconstruction_figure
from .scree import build_scree_chart, build_variance_slider

_MAX_DOTS = 1500


def build_scene(state: State, context: Context) -> Scene:
    analysis = analyse_table(state, context)
    worst_rows, distances = find_worst_rows(analysis, context)
    summary = summarise_reconstruction(analysis, worst_rows)
    is_exact = analysis.component_count == analysis.rank
    error_tables = [] if is_exact else [_build_error_table(analysis, worst_rows, distances)]
    scree_chart = build_scree_chart(analysis.pca, analysis.component_count)
    panels: list[Component]
    if state.data == "digits" and state.transform == "none" and not state.supplementary_rows:
        right_column = Column([build_component_figure(analysis), scree_chart])
        panels = [Column([build_reconstruction_figure(analysis, worst_rows), *error_tables], weight=1.5), right_column]
    else:
        panels = [Column([_build_agreement_chart(analysis, worst_rows), *error_tables], weight=1.3), scree_chart]
    count_slider = Slider("k", _("Components kept"), analysis.component_count, 1, analysis.rank, 1, play_seconds=6)
    return build_table_scene(analysis, context, panels, summary, [count_slider, build_variance_slider(analysis)])


def _build_error_table(analysis: PcaAnalysis, rows: np.ndarray, distances: np.ndarray) -> Table:
    original = analysis.selection.matrix[rows]
    reconstructed = analysis.pca.reconstruct_rows(original, analysis.component_count)
    worst_columns = (np.abs(original - reconstructed) / analysis.pca.scale).argmax(axis=1)
    cells = [
        [
            format_number(distance),
            analysis.selection.names[j][:30],
            *_format_distinguishably(original[i, j], reconstructed[i, j]),
        ]
        for i, (j, distance) in enumerate(zip(worst_columns, distances, strict=True))
    ]
    return Table(
        _("The rows that fit worst"),
        cells,
        columns=[_("Distance"), _("Furthest off in"), _("Real"), _("Rebuilt")],
        row_names=[name[:30] for name in analysis.get_row_names(rows)],
    )


def _format_distinguishably(original: float, reconstructed: float) -> tuple[str, str]:
    digits = next(
        (digits for digits in range(4, 15) if format_number(original, digits) != format_number(reconstructed, digits)),
        4,
    )
    return format_number(original, digits), format_number(reconstructed, digits)


def _build_agreement_chart(analysis: PcaAnalysis, worst_rows: np.ndarray) -> Chart:
    pca, column_count = analysis.pca, len(analysis.selection.names)
    row_count = len(analysis.selection.rows)
    sample_size = min(row_count, _MAX_DOTS // min(column_count, 50))
    rows = np.union1d(np.random.default_rng(0).choice(row_count, sample_size, replace=False), worst_rows)
    original = analysis.selection.matrix[rows]
    pairs = [
        (values - pca.mean) / pca.scale
        for values in (original, pca.reconstruct_rows(original, analysis.component_count))
    ]
    dots = np.stack(pairs, axis=-1)[:, :: column_count // 50 + 1].reshape(-1, 2)
    limit = 1.1 * float(np.abs(dots[:, 0]).max())
    return Chart(
        "agreement",
        _("Rebuilt cells against real ones. A perfect fit lies on the diagonal."),
        [Line((1, 1), MUTED, width=1, dashed=True), Dots(dots, BLUE, radius=2.2, opacity=0.6)],
        Axis(-limit, limit, _("Real")),
        Axis(-limit, limit, _("Rebuilt")),
        title=_("Cells, standardised") if analysis.state.scale else _("Cells, centred"),
    )
