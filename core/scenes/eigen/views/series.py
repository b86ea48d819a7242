"""Charts of values against the step count n."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ....maths.floats import Array
from ....rendering.axes import Axis
from ....rendering.labels import estimate_text_width
from ....rendering.marks import Dots, Path
from ....rendering.markup import Markup, render_tag
from ....rendering.palette import BACKGROUND, Colour
from ....rendering.paths import build_polyline_data
from ....rendering.shapes import SHAPES
from ....rendering.viewport import Mark, Viewport
from ....text import _

_MIN_VISIBLE_STEPS = 12
_FONT_SIZE, _LEADER_LENGTH = 14, 20


@dataclass(frozen=True)
class _EndLabels:
    """A column of labels to the right of the last step, each joined to its series by a leader line."""

    points: Array
    labels: Sequence[str]
    colours: Sequence[Colour]

    def render_svg(self, viewport: Viewport) -> Markup:
        ui_scale, (_left, right, bottom, top) = viewport.context.ui_scale, viewport.area
        size = min(_FONT_SIZE * ui_scale, (bottom - top) / len(self.labels) / 1.1)
        ends = viewport.to_complex_pixels(self.points)
        text_width = max(estimate_text_width(label, size) for label in self.labels)
        x = min(ends[0].real + _LEADER_LENGTH * ui_scale, right - text_width)
        rows = spread_positions(np.array([end.imag for end in ends]), 1.1 * size, top + size / 2, bottom - size / 2)
        # The halo interrupts any reference line behind a label.
        halo = {"stroke": viewport.context.resolve_colour(BACKGROUND), "stroke_width": 5, "paint_order": "stroke"}
        leaders, texts = [], []
        for end, y, label, colour in zip(ends, rows.tolist(), self.labels, self.colours, strict=True):
            leader, fill = build_polyline_data([end, complex(x - 2, y)], 2), viewport.context.resolve_colour(colour)
            position = {"x": f"{x:.1f}", "y": f"{y + 0.3 * size:.1f}", "text_anchor": "start"}
            leaders.append(viewport.render_path(leader, colour, 0.8, opacity=0.6))
            texts.append(render_tag("text", label, **position, fill=fill))
        return render_tag("g", *leaders, render_tag("g", *texts, **halo), font_size=f"{size:.1f}", font_weight=600)


def spread_positions(positions: Array, spacing: float, low: float, high: float) -> Array:
    """Move `positions` at least `spacing` apart, within [low, high], and keep their order."""
    order, offsets = np.argsort(positions, kind="stable"), spacing * np.arange(len(positions))
    # Without the offsets, the requirement is only that the sequence does not decrease.
    shifted = positions[order] - offsets
    monotonic = (np.maximum.accumulate(shifted) + np.minimum.accumulate(shifted[::-1])[::-1]) / 2
    result = np.empty(len(positions))
    result[order] = np.clip(monotonic, low, high - offsets[-1]) + offsets
    return result


def build_step_axis(step_count: int) -> Axis:
    last_step = max(step_count, _MIN_VISIBLE_STEPS)
    return Axis(-0.03 * last_step, 1.18 * last_step, _("Steps, n"), integer_ticks=True)


def draw_series(values: Array, palette: Sequence[Colour], labels: Sequence[str] = ()) -> list[Mark]:
    """Draw each column of `values` (steps, series). Each repeat of `palette` has a new symbol and line style."""
    marks: list[Mark] = []
    steps, colours = np.arange(len(values)), [palette[i % len(palette)] for i in range(values.shape[1])]
    for index, colour in enumerate(colours):
        points, repeat = np.column_stack([steps, values[:, index]]), index // len(palette)
        marks += [
            Path(points, colour, width=1.5, dashed=repeat == 1),
            Dots(points, colour, radius=3 + repeat / 2, shape=SHAPES[repeat], hollow=repeat == 2),
        ]
    if labels:
        marks.append(_EndLabels(np.column_stack([np.full(len(labels), steps[-1]), values[-1]]), labels, colours))
    return marks
