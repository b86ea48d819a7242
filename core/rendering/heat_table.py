"""A heat map with named rows and columns, stretched to fill its panel."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

import numpy as np

from ..maths.floats import Array
from ..numbers import format_fixed, format_number
from .context import RenderContext
from .heatmap import render_centred_text, render_rectangle, render_svg
from .labels import estimate_text_width
from .markup import Markup, render_tag
from .names import shorten_names
from .palette import BACKGROUND, MUTED, get_heat_colour
from .panel import Panel

_MARGIN = 8
_MAX_NAME_WIDTH = 0.42  # as a fraction of the panel width


@dataclass(frozen=True)
class HeatTable(Panel):
    values: Array
    row_names: Sequence[str]
    column_names: Sequence[str]
    _: KW_ONLY
    title: str = ""
    weight: float = 1

    def render_html(self, context: RenderContext) -> Markup:
        width, height = context.get_panel_size(self.name)
        row_count, column_count = self.values.shape
        cell_height = max(1, height - _MARGIN) / (row_count + 1)
        font_size, muted = min(12.5 * context.ui_scale, 0.85 * cell_height), context.resolve_colour(MUTED)
        names = shorten_names(self.row_names, _MAX_NAME_WIDTH * width / font_size)
        left = 1.5 * _MARGIN + max(estimate_text_width(name, font_size) for name in names)
        top = min(cell_height, 2.2 * font_size)
        cell_width = max(1, width - left - _MARGIN) / column_count
        cell_height = max(1, height - top - _MARGIN) / row_count
        elements = [
            render_centred_text(name, left + (j + 0.5) * cell_width, top / 2 + 1, font_size, fill=muted)
            for j, name in enumerate(self.column_names)
        ] + [
            render_centred_text(name, left - 5, top + (i + 0.5) * cell_height, font_size, fill=muted, text_anchor="end")
            for i, name in enumerate(names)
        ]
        colour_limit, border_colour = float(np.abs(self.values).max()) or 1, context.resolve_colour(BACKGROUND)
        font_size = min(font_size, font_size * (cell_width - 3) / estimate_text_width("−0.00", font_size))
        for (i, j), value in np.ndenumerate(self.values):
            x, y = left + j * cell_width, top + i * cell_height
            fill = context.resolve_colour(get_heat_colour(value / colour_limit))
            style = t'fill="{fill}" stroke="{border_colour}" stroke-width="2"'
            tooltip = render_tag("title", f"{self.row_names[i]}, {self.column_names[j]}: {format_number(value, 4)}")
            number = render_centred_text(format_fixed(value), x + cell_width / 2, y + cell_height / 2, font_size)
            elements.append(render_tag("g", tooltip, render_rectangle(x, y, cell_width, cell_height, style), number))
        svg = render_svg(context, width, height, render_tag("g", *elements))
        return self.render_frame(context, svg, title=self.title, weight=self.weight)
