"""Matrices as heat maps, laid out as an equation that is sized to fit its panel."""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from string.templatelib import Template

import numpy as np
from numpy.typing import ArrayLike

from ..maths.floats import Array
from ..numbers import ROUNDING_NOISE, format_number, format_superscript
from .context import RenderContext
from .labels import estimate_text_width
from .markup import Markup, join_markup, render_tag, render_template
from .palette import BACKGROUND, FAINT, FOREGROUND, MUTED, NEGATIVE, POSITIVE, get_heat_colour
from .panel import Panel

_CELL_SIZES = [*range(84, 24, -3), *range(24, 2, -1)]
_MIN_FONT_SIZE = 8
_OPERATOR_WIDTH, _TITLE_HEIGHT, _MARGIN = 30, 28, 10


@dataclass(frozen=True)
class Block:
    title: str
    values: ArrayLike
    _: KW_ONLY
    operator: str = ""
    """The operator that precedes the block, such as "=" or "+"."""
    highlighted_shape: tuple[int, int] | None = None
    """If set, only this many rows and columns are in colour."""
    colour_limit: float | None = None
    """The magnitude that maps to the strongest colour; by default, that of the largest entry."""
    noise_scale: float = 0
    """The magnitude of the operands that produced `values`; see `scale` in `format_number`."""

    @cached_property
    def array(self) -> Array:
        values = np.array(self.values, dtype=float)
        return np.where(np.abs(values) > ROUNDING_NOISE * self.noise_scale, values, 0.0)

    @cached_property
    def power(self) -> int:
        """The power of ten that is factored out into the heading, to keep the cell text short."""
        largest = np.abs(self.array).max()
        return 0 if not largest or 0.01 <= largest < 1e4 else math.floor(math.log10(largest))

    @property
    def heading(self) -> str:
        return self.title + f" (×10{format_superscript(self.power)})" * bool(self.power)


@dataclass(frozen=True)
class HeatMaps(Panel):
    lines: Sequence[Sequence[Block]]
    """Each line starts a new row, and wraps if that allows larger cells."""

    def render_html(self, context: RenderContext) -> Markup:
        width, height = context.get_panel_size(self.name)
        for cell_size in _CELL_SIZES:
            layout = _Layout(context, cell_size)
            rows = [row for line in self.lines for row in layout.wrap_line(line, width)]
            free_height = height - sum(map(layout.measure_height, rows))
            fits = free_height >= 0 and max(map(layout.measure_width, rows)) <= width
            # Wrap a line only if its cells would otherwise be too small for numbers.
            if fits and (len(rows) == len(self.lines) or cell_size <= 27 * context.ui_scale):
                break
        elements, top = [], free_height / 2
        for row in rows:
            elements.append(layout.render_row(row, (width - layout.measure_width(row)) / 2, top))
            top += layout.measure_height(row)
        svg = render_svg(context, width, height, render_tag("g", *elements, aria_hidden="true"))
        return self.render_frame(context, svg)


@dataclass(frozen=True)
class _Layout:
    context: RenderContext
    cell_size: int

    def measure_width(self, row: Sequence[Block]) -> float:
        return sum(self._measure_operator(block) + self._measure_block(block) for block in row) + _MARGIN

    def measure_height(self, row: Sequence[Block]) -> float:
        max_row_count = max(len(block.array) for block in row)
        return max_row_count * self.cell_size + _TITLE_HEIGHT * self.context.ui_scale + _MARGIN

    def wrap_line(self, line: Sequence[Block], width: float) -> list[list[Block]]:
        rows = [[line[0]]]
        for block in line[1:]:
            if self.measure_width([*rows[-1], block]) > width:
                rows.append([])
            rows[-1].append(block)
        return rows

    def render_row(self, row: Sequence[Block], left: float, top: float) -> Markup:
        ui_scale, elements = self.context.ui_scale, []
        middle = top + (self.measure_height(row) + _TITLE_HEIGHT * ui_scale - _MARGIN) / 2
        for block in row:
            operator_width, block_width = self._measure_operator(block), self._measure_block(block)
            centre, (row_count, column_count) = left + operator_width + block_width / 2, block.array.shape
            x, y = centre - column_count * self.cell_size / 2, middle - row_count * self.cell_size / 2
            elements += [
                render_centred_text(block.operator, left + operator_width / 2, middle, 22 * ui_scale),
                render_centred_text(block.heading, centre, y - 12 * ui_scale, 15 * ui_scale, font_weight=600),
                self._render_cells(block, x, y),
            ]
            left += operator_width + block_width
        return join_markup(elements)

    def _measure_operator(self, block: Block) -> float:
        return _OPERATOR_WIDTH * self.context.ui_scale if block.operator else _MARGIN

    def _measure_block(self, block: Block) -> float:
        heading = estimate_text_width(block.heading, 15 * self.context.ui_scale)
        return max(block.array.shape[1] * self.cell_size, heading)

    def _render_cells(self, block: Block, left: float, top: float) -> Markup:
        resolve, cell_size, elements = self.context.resolve_colour, self.cell_size, []
        colour_limit = block.colour_limit or float(np.abs(block.array).max()) or 1
        row_count, column_count = block.highlighted_shape or block.array.shape
        has_numbers = cell_size >= 24
        for (i, j), value in np.ndenumerate(block.array):
            intensity, is_highlighted = min(abs(value) / colour_limit, 1), i < row_count and j < column_count
            if not is_highlighted:
                tint = BACKGROUND.blend(MUTED, 0.25 * intensity)
            elif has_numbers:
                tint = get_heat_colour(value / colour_limit)
            else:
                tint = BACKGROUND.blend(POSITIVE if value > 0 else NEGATIVE, intensity)
            x, y = left + j * cell_size, top + i * cell_size
            style = t'fill="{resolve(tint)}" stroke="{resolve(FAINT)}"'
            elements.append(render_rectangle(x, y, cell_size, cell_size, style))
            if has_numbers:
                text, size = self._fit_number(value / 10.0**block.power)
                text_colour = resolve(FOREGROUND if is_highlighted else MUTED)
                elements.append(render_centred_text(text, x + cell_size / 2, y + cell_size / 2, size, fill=text_colour))
        style = t'fill="none" stroke="{resolve(FOREGROUND)}" stroke-width="{2 if block.highlighted_shape else 1}"'
        border = render_rectangle(left, top, column_count * cell_size, row_count * cell_size, style)
        return join_markup([*elements, border])

    def _fit_number(self, value: float) -> tuple[str, float]:
        """Return the most precise text that fits a cell, and its font size."""
        default_size = min(0.36 * self.cell_size, 20)
        texts = [format_number(value, 3 if self.cell_size > 50 else 2)]
        if 0 < abs(value) < 1:
            texts.append(format_number(round(value, 2), 2) if abs(value) > 0.005 else "≈0")
        for text in texts:
            size = min(default_size, default_size * (self.cell_size - 1) / estimate_text_width(text, default_size))
            if size >= max(_MIN_FONT_SIZE, 0.75 * default_size):
                break
        return text, size


def render_svg(context: RenderContext, width: float, height: float, content: Markup) -> Markup:
    text_colour = context.resolve_colour(FOREGROUND)
    return render_tag("svg", content, width=width, height=height, text_anchor="middle", fill=text_colour)


def render_rectangle(x: float, y: float, width: float, height: float, paint: Template) -> Markup:
    geometry = t'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" '
    return render_template(t"<rect " + geometry + paint + t"></rect>")


def render_centred_text(text: str, x: float, y: float, size: float, **style: object) -> Markup:
    attributes = {"x": f"{x:.1f}", "y": f"{y + 0.35 * size:.1f}", "font_size": f"{size:.1f}"}
    return render_tag("text", text, **attributes, **style) if text else Markup()
