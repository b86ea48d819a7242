"""The "Correlation circle" tab: each column's correlations with two components."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ....framework.lesson import Scene
from ....rendering.context import Component
from ....rendering.controls import TextField
from ....rendering.figure import Figure
from ....rendering.layout import Collapsible
from ....rendering.palette import BLUE, FOREGROUND, MUTED
from ....rendering.panel import LegendEntry
from ....runtime import Context
from ....text import _
from ..content import format_axis_titles, summarise_correlations
from ..model.analysis import analyse_table
from ..model.variables import Variables, choose_arrows, describe_variables
from ..state import State
from .biplot import add_arrows
from .controls import build_arrow_choices, build_axis_controls, build_table_scene
from .loadings import build_loadings_table
from .scatter import Y_TITLE_MARGIN, Plot

_MAX_ARROWS = 30
_AXIS_LIMIT = 1.15


def build_scene(state: State, context: Context) -> Scene:
    analysis = analyse_table(replace(state, z=0), context)
    variables, axes = describe_variables(analysis, context), analysis.axes
    indices = choose_arrows(analysis, analysis.pca.compute_correlations(axes).T, _MAX_ARROWS)
    summary = summarise_correlations(variables, axes[0])
    figure = build_correlation_circle(variables, axes, indices, analysis.key, summary, state.circle_title)
    title_field = TextField("circle_title", _("Title"), state.circle_title, placeholder=_("Correlation circle"))
    controls: list[Component] = [
        Collapsible(_("Axes"), build_axis_controls(analysis, has_depth=False)),
        Collapsible(_("Title and arrows"), [title_field, *build_arrow_choices(analysis)]),
    ]
    panels: list[Component] = [replace(figure, weight=1.8), build_loadings_table(analysis)]
    return build_table_scene(analysis, context, panels, summary, controls)


def build_correlation_circle(
    variables: Variables, axes: list[int], indices: Sequence[int], key: object, description: str, title: str = ""
) -> Figure:
    """Draw the columns at `indices`, and every supplementary one. `key` identifies `variables`."""

    def list_tips(correlations: np.ndarray) -> np.ndarray:
        return np.pad(correlations.T, ((0, 0), (0, 2 - len(axes))))

    def build_plot() -> Plot:
        titles = [*format_axis_titles(variables.pca, axes), ""]
        axis = {"range": [-_AXIS_LIMIT, _AXIS_LIMIT], "tickvals": [-1, -0.5, 0, 0.5, 1]}
        circle = {"type": "circle", "x0": -1, "x1": 1, "y0": -1, "y1": 1, "line": {"color": MUTED, "width": 1.2}}
        layout = {
            "xaxis": axis | {"title": {"text": titles[0]}},
            "yaxis": axis | {"title": {"text": titles[1]}, "scaleanchor": "x"},
            "shapes": [circle | {"xref": "x", "yref": "y", "layer": "below"}],
            "margin": Y_TITLE_MARGIN,
            "uirevision": repr((key, axes)),
        }
        plot: Plot = {"data": [], "layout": layout, "labels": []}
        tips = list_tips(variables.pca.compute_correlations(axes).take(indices, axis=1))
        plot = add_arrows(plot, tips, [variables.names[index] for index in indices], FOREGROUND)
        supplementary_tips = list_tips(variables.supplementary_correlations[axes])
        return add_arrows(plot, supplementary_tips, variables.supplementary_names, BLUE, dashed=True)

    legend = [LegendEntry(_("supplementary"), BLUE, "╌")] if variables.supplementary_names else []
    title = title or _("Correlation circle")
    return Figure("circle", description, build_plot, (key, axes, list(indices)), title=title, legend=legend)
