"""The rows and components of the digits sample, drawn as 8×8 images."""

from collections.abc import Sequence

import numpy as np

from ....components.tables.simulated import DIGIT_MAX_VALUE, DIGIT_SIZE
from ....rendering.figure import Figure
from ....rendering.palette import DIVERGING, FAINT, FOREGROUND
from ....text import _
from ..model.analysis import PcaAnalysis
from ..model.result_tables import format_component_name
from .scatter import Plot

_MAX_COMPONENTS = 12


def build_component_figure(analysis: PcaAnalysis) -> Figure:
    def build_plot() -> Plot:
        components = analysis.pca.components[:_MAX_COMPONENTS]
        images = _reshape_to_images(analysis, components / np.abs(components).max(axis=1, keepdims=True))
        captions = {index: format_component_name(index) for index in range(len(images))}
        return _build_mosaic(images, 4, captions, "center", colorscale=DIVERGING, zmin=-1, zmax=1)

    description = _("The first components, each drawn as a picture.")
    return Figure("components", description, build_plot, analysis.key, title=_("Components"), weight=1.3)


def build_reconstruction_figure(analysis: PcaAnalysis, worst_rows: np.ndarray) -> Figure:
    def build_plot() -> Plot:
        # The table starts with one of each digit, in order.
        original = analysis.selection.matrix[[*range(10), *worst_rows]]
        reconstructed = analysis.pca.reconstruct_rows(original, analysis.component_count)
        padding = np.full((10 - len(worst_rows), original.shape[1]), np.nan)
        rows = np.vstack([original[:10], reconstructed[:10], original[10:], padding, reconstructed[10:], padding])
        labels = [_("Real"), _("Rebuilt"), _("The rows that fit worst"), _("Rebuilt")]
        captions = {10 * line: text for line, text in enumerate(labels)}
        greys = [(0, FAINT), (1, FOREGROUND)]
        return _build_mosaic(
            _reshape_to_images(analysis, rows), 10, captions, "left", colorscale=greys, zmin=0, zmax=DIGIT_MAX_VALUE
        )

    description = _("Handwritten digits above their rebuilt versions.")
    return Figure("digits", description, build_plot, (analysis.key, analysis.component_count), title=_("Digits"))


def _reshape_to_images(analysis: PcaAnalysis, rows: np.ndarray) -> np.ndarray:
    """Return shape (n, 8, 8). Constant pixels, which the analysis excludes, are 0."""
    column_indices = {column.name: index for index, column in enumerate(analysis.source.table.columns)}
    cells = np.zeros((len(rows), len(column_indices)))
    cells[:, [column_indices[name] for name in analysis.selection.names]] = rows
    cells[np.isnan(rows[:, 0])] = np.nan
    return cells[:, : DIGIT_SIZE**2].reshape(-1, DIGIT_SIZE, DIGIT_SIZE)


def _build_mosaic(
    images: Sequence[np.ndarray] | np.ndarray,
    column_count: int,
    captions: dict[int, str],
    anchor: str,
    **colours: object,
) -> Plot:
    width, height = DIGIT_SIZE + 1, DIGIT_SIZE + 5
    mosaic = np.full((-(-len(images) // column_count) * height, column_count * width), np.nan)
    annotations = []
    for index, image in enumerate(images):
        top, left = index // column_count * height + 5, index % column_count * width
        mosaic[top : top + DIGIT_SIZE, left : left + DIGIT_SIZE] = image.round(2)
        if index in captions:
            position = {"x": left - 0.5 + (DIGIT_SIZE / 2 if anchor == "center" else 0), "y": top - 0.5}
            placement = {**position, "xanchor": anchor, "yanchor": "bottom", "showarrow": False}
            annotations.append({"text": captions[index], **placement})
    trace = {"type": "heatmap", "z": mosaic, "showscale": False, "hoverinfo": "skip", **colours}
    hidden_axis = {"visible": False, "fixedrange": True}
    y_axis = {**hidden_axis, "autorange": "reversed", "scaleanchor": "x"}
    return {"data": [trace], "layout": {"xaxis": hidden_axis, "yaxis": y_axis, "annotations": annotations}}
