"""The "Scores" tab: the rows on two or three components."""

import json
from dataclasses import replace

from ....components.camera import build_plotly_button
from ....framework.lesson import Scene
from ....rendering.context import Component
from ....rendering.controls import Choice, TextField, Toggle
from ....rendering.figure import Figure
from ....rendering.layout import Collapsible, Column, Note, Row
from ....rendering.space.camera import MAX_ZOOM, MIN_ZOOM, Camera
from ....runtime import Context
from ....text import _
from ..content import format_axis_titles, summarise_scores
from ..model.analysis import PcaAnalysis, analyse_table
from ..model.projection import project_onto_components
from ..state import State
from .biplot import add_loading_arrows
from .controls import build_arrow_choices, build_axis_controls, build_colour_menu, build_sample_notes, build_table_scene
from .loadings import build_loadings_table
from .scatter import SCENE_CENTRE, Plot, build_scatter_plot, fix_axis_ranges
from .scree import build_scree_chart, build_variance_slider

# In cube widths. From any direction, this leaves room for the axis titles.
_EYE_DISTANCE = 2.3


def build_scene(state: State, context: Context) -> Scene:
    analysis = analyse_table(state, context)
    summary = summarise_scores(analysis)
    panels: list[Component] = [build_score_figure(analysis, context, summary, weight=1.6)]
    controls: list[Component] = [Toggle("scree", _("Scree plot and loadings"), state.show_scree)]
    if state.show_scree:
        scree_chart = build_scree_chart(analysis.pca, analysis.component_count)
        panels.append(Column([scree_chart, build_loadings_table(analysis)]))
        controls.append(build_variance_slider(analysis))
    controls += [
        Collapsible(_("Axes"), build_axis_controls(analysis, has_depth=True)),
        Collapsible(_("Labels, title and arrows"), _build_figure_controls(analysis)),
    ]
    notes = build_sample_notes(analysis, project_onto_components(analysis, context))
    scene = build_table_scene(analysis, context, panels, summary, [build_colour_menu(analysis), *notes, *controls])
    return replace(scene, exports=[*scene.exports, build_plotly_button()]) if len(analysis.axes) == 3 else scene


def build_score_figure(analysis: PcaAnalysis, context: Context, description: str, weight: float = 1) -> Figure:
    state, axes = analysis.state, analysis.axes
    projection = project_onto_components(analysis, context)

    def build_plot() -> Plot:
        plot = build_scatter_plot(analysis, projection, format_axis_titles(analysis.pca, axes))
        if len(axes) == 2:
            plot["layout"]["yaxis"]["scaleanchor"] = "x"
        plot["layout"]["uirevision"] = repr((analysis.key, axes))
        if state.show_arrows and len(axes) > 1:
            plot = add_loading_arrows(plot, analysis, projection.scores)
        return fix_axis_ranges(plot)

    layers = state.labels, state.show_arrows, sorted(state.arrow_columns), state.show_ellipses
    return Figure(
        "scores",
        description,
        build_plot,
        (analysis.key, axes, state.colour_number, layers),
        title=state.title or _("PCA scores"),
        weight=weight,
        camera=state.camera if len(axes) == 3 else None,
        attributes=_build_camera_attributes(state.camera) if len(axes) == 3 else {},
    )


def compute_eye(camera: Camera) -> dict[str, float]:
    """Return the position of Plotly's camera, which needs a direction other than that of the z-axis."""
    direction = replace(camera, elevation=max(-89.5, min(89.5, camera.elevation))).rotation[2]
    return dict(zip("xyz", (direction * _EYE_DISTANCE / camera.zoom + SCENE_CENTRE).round(5).tolist(), strict=True))


def _build_camera_attributes(camera: Camera) -> dict[str, object]:
    return {
        "tabindex": 0,
        "data_camera": camera.text,
        "data_zoom_range": f"{MIN_ZOOM} {MAX_ZOOM}",
        "data_eye": json.dumps(compute_eye(camera)),
    }


def _build_figure_controls(analysis: PcaAnalysis) -> list[Component]:
    state, axis_count = analysis.state, len(analysis.axes)
    label_options = {"none": _("No labels"), "extremes": _("Extremes"), "all": _("All points")}
    controls: list[Component] = [Choice("labels", _("Point labels"), state.labels, label_options)]
    if state.labels == "all":
        controls.append(Note(_("A label with no room is left out. Zoom in to see it.")))
    controls.append(TextField("title", _("Title"), state.title, placeholder=_("PCA scores")))
    toggles = [Toggle("arrows", _("Biplot arrows"), state.show_arrows)] if axis_count > 1 else []
    if analysis.classes and axis_count == 2:
        toggles.append(Toggle("ellipses", _("95% class ellipses"), state.show_ellipses))
    controls.append(Row(toggles))
    return controls + build_arrow_choices(analysis) if state.show_arrows and axis_count > 1 else controls
