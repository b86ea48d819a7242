"""A heat map of the loadings of the first components."""

import numpy as np

from ....rendering.heat_table import HeatTable
from ....text import _
from ..model.analysis import PcaAnalysis
from ..model.result_tables import format_component_name

_MAX_COLUMNS, _MAX_COMPONENTS = 14, 5


def build_loadings_table(analysis: PcaAnalysis) -> HeatTable:
    names, loadings = analysis.selection.names, analysis.pca.components
    components = sorted(list(dict.fromkeys([*analysis.axes, *range(len(loadings))]))[:_MAX_COMPONENTS])
    weights = np.linalg.norm(loadings[analysis.axes], axis=0)
    columns = np.sort(np.argsort(-weights, kind="stable")[:_MAX_COLUMNS])
    title = _("Loadings")
    if len(names) > _MAX_COLUMNS:
        title = _("Loadings: the {count} heaviest columns").format(count=_MAX_COLUMNS)
    return HeatTable(
        "loadings",
        _("The weight of each column in each of the first components."),
        loadings[components][:, columns].T,
        [names[index] for index in columns],
        [format_component_name(index) for index in components],
        title=title,
        weight=0.9 if len(names) < 9 else 1.35,
    )
