"""The score plot as an interactive page that opens offline."""

from ....framework.lesson import File
from ....rendering.figure import render_figure_page
from ....runtime import Context
from ..model.analysis import analyse_table
from ..state import State
from ..views.scores import build_score_figure, compute_eye


def export_plotly_page(state: State, context: Context) -> File:
    figure = build_score_figure(analyse_table(state, context), context, "")
    plot = dict(figure.build())
    # Without the app, Plotly turns the camera itself, and each label keeps its default position.
    layout = plot["layout"].get("scene", plot["layout"])
    layout["annotations"] = [label["annotation"] for label in plot["labels"]]
    if "camera" in layout:
        layout["camera"]["eye"], layout["dragmode"] = compute_eye(state.camera), "turntable"
    return File("pca-plotly.html", render_figure_page(plot["data"], plot["layout"], figure.title).encode())
