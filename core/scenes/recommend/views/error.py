"""The Held-out error tab: RMSE against rank, with the two baselines."""

from collections.abc import Iterator

import numpy as np

from ....framework.lesson import Scene
from ....maths.completion import METHODS
from ....numbers import format_count, format_fixed
from ....rendering.axes import Axis
from ....rendering.context import Component
from ....rendering.layout import Note, Readout
from ....rendering.marks import Dots, Handle, Label, Path
from ....rendering.palette import CATEGORIES, FOREGROUND, MUTED
from ....rendering.panel import LegendEntry
from ....rendering.plane import Chart
from ....rendering.shapes import SHAPES
from ....rendering.viewport import Mark
from ....runtime import Context
from ....text import _
from ..content import METHOD_LABELS, summarise_error
from ..model import Recommendation
from .controls import assemble_scene

_COLOURS = dict(zip(METHODS, CATEGORIES[-3:], strict=True))  # unlike those of people, items and ratings
_SYMBOLS = "●■▲"
_MIN_RELIABLE_RATINGS = 100


def build_scene(result: Recommendation, context: Context) -> Scene:
    summary = summarise_error(result)
    return assemble_scene(result, context, [_build_chart(result, summary)], summary, _build_notes(result))


def _build_notes(result: Recommendation) -> Iterator[Component]:
    yield Readout(_("Held-out error"), format_fixed(result.rmse, 3))
    yield Readout(_("…of person + item means"), format_fixed(result.source.compute_baseline_rmse()[1], 3))
    yield Note(_("A fifth of the ratings is hidden, and guessed from the rest."))
    if len(result.ratings) < _MIN_RELIABLE_RATINGS:
        yield Note(_("With so few ratings, these errors owe much to chance."), strong=True)
    yield Readout(_("Known ratings"), format_count(len(result.ratings)))


def _build_chart(result: Recommendation, description: str) -> Chart:
    baselines, selected_method = result.source.compute_baseline_rmse(), result.state.method
    curves = {method: _compute_curve(result, method) for method in METHODS}
    max_rank = curves[selected_method][-1, 0]
    # The error of "zero" can be large enough to flatten the other curves, so it sets the range only if selected.
    visible_curves = [curves[method][:, 1] for method in {"missing", "mean", selected_method}]
    errors = np.concatenate([*visible_curves, baselines])
    margin = 0.1 * (np.ptp(errors) or 1)
    low, high = max(0, errors.min() - margin), errors.max() + margin
    marks: list[Mark] = []
    for error, label in zip(baselines, (_("mean of all"), _("person + item means")), strict=True):
        marks += [
            Path([(-1, error), (max_rank + 1, error)], FOREGROUND, width=1.2, dashed=True, opacity=0.6),
            Label((0.75 * max_rank, error), f"{label}: {format_fixed(error, 3)}", MUTED),
        ]
    legend = []
    for (method, curve), shape, symbol in zip(curves.items(), SHAPES, _SYMBOLS, strict=False):
        colour, label = _COLOURS[method], _(METHOD_LABELS[method])
        marks += [Path(curve, colour, width=3 if method == selected_method else 1.5), Dots(curve, colour, shape=shape)]
        if (min_error := curve[:, 1].min()) > high:
            template = _("{method} (above the chart, from {error})")
            label = template.format(method=label, error=format_fixed(min_error))
        legend.append(LegendEntry(label, colour, symbol))
    marks.append(Handle("rank", (result.k, result.rmse), _COLOURS[selected_method], _("The rank, on its error curve")))
    x_axis = Axis(-0.3, max_rank + 0.3, _("Rank, k"), integer_ticks=True)
    y_axis = Axis(low, high, _("Error on hidden ratings (RMSE)"))
    return Chart("error", description, marks, x_axis, y_axis, legend=legend)


def _compute_curve(result: Recommendation, method: str) -> np.ndarray:
    """Rows of (rank, RMSE). Only "missing" includes rank 0, where it still has its offsets."""
    errors = result.source.compute_rmse_by_rank(method)
    return np.column_stack([np.arange(len(errors)), errors])[0 if method == "missing" else 1 :]
