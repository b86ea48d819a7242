"""The scree plot, and the slider that sets the retained variance."""

import numpy as np

from ....maths.pca import PCA
from ....numbers import format_percent
from ....rendering.axes import Axis
from ....rendering.context import Component
from ....rendering.controls import Slider
from ....rendering.marks import Dots, Path
from ....rendering.palette import FOREGROUND, MUTED
from ....rendering.panel import LegendEntry
from ....rendering.plane import Chart
from ....rendering.shapes import build_bars
from ....rendering.viewport import Mark
from ....text import _
from ..content import summarise_retained_variance
from ..model.analysis import PcaAnalysis

_MAX_BARS = 64


def build_scree_chart(pca: PCA, count: int, weight: float = 1) -> Chart:
    """The first `count` components are highlighted."""
    cumulative_ratios = pca.cumulative_ratios
    plotted_count = min(len(pca.variances), max(_MAX_BARS, 2 * count))
    numbers = np.arange(1, plotted_count + 1)
    bar_count = min(plotted_count, 4 * _MAX_BARS)
    corners = build_bars(numbers[:bar_count], pca.variance_ratios[:bar_count], 0.38)
    curve = np.column_stack([numbers, cumulative_ratios[:plotted_count]])
    marks: list[Mark] = [
        Path(corners[:count], MUTED, width=0, closed=True, fill=0.9),
        Path(corners[count:], MUTED, width=0, closed=True, fill=0.25),
        Path(curve, FOREGROUND, width=1.5),
        Dots(curve[: plotted_count if plotted_count <= 20 else 0], FOREGROUND, radius=2.5),
        Dots(curve[count - 1], FOREGROUND, radius=5),
    ]
    return Chart(
        "scree",
        summarise_retained_variance(pca, count),
        marks,
        Axis(0.4, plotted_count + 0.6, _("Component"), integer_ticks=True),
        Axis(0, 1.045, format_tick=format_percent),
        title=_("Scree plot"),
        weight=weight,
        legend=[
            LegendEntry(_("running total"), FOREGROUND),
            LegendEntry(format_percent(cumulative_ratios[count - 1]), FOREGROUND, "●"),
        ],
    )


def build_variance_slider(analysis: PcaAnalysis) -> Component:
    actual_ratio = float(analysis.pca.cumulative_ratios[analysis.component_count - 1])
    requested_ratio = actual_ratio if analysis.state.retained_ratio is None else analysis.state.retained_ratio
    return Slider("kept", _("Variance kept"), requested_ratio, 0, 1, 0.005, value_text=format_percent(actual_ratio))
