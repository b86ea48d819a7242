"""The "PCA or LDA" tab: the direction of most variance need not separate the classes."""

from dataclasses import replace

import numpy as np

from ....errors import InputError
from ....framework.lesson import Scene
from ....numbers import format_count, format_number, format_percent
from ....rendering.buttons import Presets
from ....rendering.context import Component
from ....rendering.figure import Figure
from ....rendering.layout import Note, Readout
from ....runtime import Context
from ....text import _
from ..content import summarise_comparison
from ..model.analysis import PcaAnalysis, analyse_table
from ..model.comparison import LdaComparison, compare_with_lda
from ..state import State
from .controls import build_colour_menu, build_sample_notes, build_table_scene
from .scatter import Plot, build_scatter_plot, fix_axis_ranges
from .scores import build_score_figure

_STRIPES_PARAMS = {
    "data": "stripes",
    "roles": "",
    "colour": "",
    "transform": "none",
    "extra_columns": "",
    "extra_rows": "",
}


def build_scene(state: State, context: Context) -> Scene:
    analysis = analyse_table(replace(state, x=1, y=2, z=0, show_arrows=False, title=""), context)
    pca_figure = build_score_figure(analysis, context, _("The rows on the first principal components."))
    preset = Presets(_("When PC1 is the worst choice"), {_("Two stripes"): _STRIPES_PARAMS})
    colour_menu = build_colour_menu(analysis)
    try:
        comparison = compare_with_lda(analysis, context)
    except InputError as error:
        return build_table_scene(analysis, context, [pca_figure], str(error), [colour_menu, preset])
    summary = summarise_comparison(comparison)
    key = (analysis.key, state.colour_number, state.show_ellipses, state.labels)
    lda_figure = Figure("lda", summary, lambda: _build_lda_plot(analysis, comparison), key, title=_("LDA scores"))
    notes = build_sample_notes(analysis, comparison.projection)
    controls = [colour_menu, *notes, *_build_readouts(analysis, comparison), preset]
    return build_table_scene(analysis, context, [pca_figure, lda_figure], summary, controls)


def _build_lda_plot(analysis: PcaAnalysis, comparison: LdaComparison) -> Plot:
    titles = [
        f"{_('LD{number}').format(number=number)} ({format_percent(ratio)})"
        for number, ratio in enumerate(comparison.lda.variance_ratios[:2], 1)
    ]
    plot = build_scatter_plot(analysis, comparison.projection, titles)
    plot["layout"]["uirevision"] = repr((analysis.key, analysis.state.colour_number))
    return fix_axis_ranges(plot)


def _build_readouts(analysis: PcaAnalysis, comparison: LdaComparison) -> list[Component]:
    ratios = ", ".join(format_number(value, 4) for value in comparison.lda.eigenvalues[:3])
    readouts: list[Component] = [
        Readout(_("Scatter between ÷ within classes"), ratios),
        Readout(
            _("Classed correctly by LDA"),
            f"{format_count(comparison.correct_by_lda)} / {format_count(comparison.row_count)}",
        ),
        Note(_("These are the rows that LDA was fitted to, so new rows may do worse.")),
    ]
    if np.isinf(comparison.lda.eigenvalues[0]):
        readouts.append(Note(_("No class has any spread along LD1, so the ratio is infinite.")))
    if analysis.rank > comparison.row_count - len(comparison.lda.classes):
        message = _("With so few rows, LDA uses only the first {count} components.")
        readouts.append(Note(message.format(count=comparison.row_count - len(comparison.lda.classes))))
    return readouts
