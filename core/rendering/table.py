"""Tables and matrices of text, whose cells can be tinted, highlighted, hovered over or edited."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import SupportsFloat

from ..numbers import format_number
from .context import Component, RenderContext
from .markup import Markup, render_tag
from .palette import Colour


@dataclass(frozen=True)
class Cell:
    text: str
    _: KW_ONLY
    tint: Colour | None = None
    """The background colour; `palette.get_heat_colour` gives one for a number."""
    highlighted: bool = False
    dimmed: bool = False
    wrap: bool = False
    """Whether the text is left-aligned and may wrap."""
    hover_value: tuple[str, str] | None = None
    """A name and a value to send as a SetValue when the cell is hovered over or focused."""
    field_name: str | None = None
    """If set, the cell is a field that sends SetValue with this name and `index`."""
    index: int = 0
    placeholder: str = ""
    """The placeholder of an empty field."""
    label: str = ""
    """The accessible name of the field."""

    def render_html(self, context: RenderContext) -> Markup:
        content: str = self.text
        if self.field_name:
            content = render_tag(
                "input",
                name=self.field_name,
                value=self.text,
                placeholder=self.placeholder or None,
                autocomplete="off",
                aria_label=self.label or self.field_name,
            )
        return render_tag(
            "td",
            content,
            class_="el-highlighted" if self.highlighted else "el-dimmed" if self.dimmed else None,
            style=f"background:{context.resolve_colour(self.tint)}" if self.tint else None,
            data_wrap=self.wrap,
            data_index=self.index or None,
            tabindex=0 if self.hover_value else None,
            data_hover=self.hover_value and self.hover_value[0],
            data_value=self.hover_value and self.hover_value[1],
        )


@dataclass(frozen=True)
class Table:
    title: str
    rows: Sequence[Sequence[str | Cell | Component]]
    _: KW_ONLY
    columns: Sequence[str] = ()
    row_names: Sequence[str] = ()
    brackets: bool = False
    """Whether to draw it as a matrix."""
    large: bool = False
    """Whether to use the larger style, for a table that is the scene's main figure."""

    def render_html(self, context: RenderContext) -> Markup:
        row_headers = [render_tag("th", name, scope="row") for name in self.row_names]
        column_headers = [render_tag("th", name, scope="col") for name in self.columns]
        head = (
            render_tag("thead", render_tag("tr", render_tag("td") if self.row_names else "", *column_headers))
            if column_headers
            else ""
        )
        body = [
            render_tag("tr", name, *(_render_cell(entry, context) for entry in row))
            for name, row in zip(row_headers or [Markup()] * len(self.rows), self.rows, strict=True)
        ]
        table = render_tag("table", head, render_tag("tbody", *body), class_="el-brackets" * self.brackets)
        fields = [
            (cell.field_name, cell.index)
            for row in self.rows
            for cell in row
            if isinstance(cell, Cell) and cell.field_name
        ]
        return render_tag(
            "figure",
            render_tag("figcaption", render_tag("b", self.title)),
            render_tag("div", table, tabindex=0, role="group", aria_label=self.title),
            *(context.render_error(*field) for field in fields),
            class_="el-table el-large" if self.large else "el-table",
        )


def build_matrix_table(title: str, rows: Iterable[Iterable[SupportsFloat]]) -> Table:
    return Table(title, [[format_number(entry) for entry in row] for row in rows], brackets=True)


def _render_cell(entry: str | Cell | Component, context: RenderContext) -> Markup:
    if isinstance(entry, Cell):
        return entry.render_html(context)
    return render_tag("td", entry if isinstance(entry, str) else entry.render_html(context))
