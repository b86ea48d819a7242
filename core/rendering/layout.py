"""Text components and layout containers."""

from collections.abc import Sequence
from dataclasses import dataclass

from .context import Component, RenderContext
from .markup import Markup, render_tag
from .palette import Colour


@dataclass(frozen=True)
class Readout:
    label: str
    value: str
    colour: Colour | None = None

    def render_html(self, context: RenderContext) -> Markup:
        style = f"color:{context.resolve_colour(self.colour)}" if self.colour else None
        value = render_tag("b", self.value, style=style)
        return render_tag("div", render_tag("span", self.label), value, class_="el-readout")


@dataclass(frozen=True)
class Note:
    text: str
    strong: bool = False

    def render_html(self, context: RenderContext) -> Markup:
        return render_tag("p", self.text, class_="el-note el-strong" if self.strong else "el-note")


@dataclass(frozen=True)
class Heading:
    text: str

    def render_html(self, context: RenderContext) -> Markup:
        return render_tag("h2", self.text)


@dataclass(frozen=True)
class Progress:
    label: str
    fraction: float | None = None

    def render_html(self, context: RenderContext) -> Markup:
        bar = render_tag("progress", value=None if self.fraction is None else f"{self.fraction:.2f}")
        return render_tag("label", self.label, bar, class_="el-progress")


@dataclass(frozen=True)
class Row:
    """A horizontal container that wraps on a narrow screen."""

    children: Sequence[Component]
    weight: float = 1

    def render_html(self, context: RenderContext) -> Markup:
        return render_tag("div", context.render_all(self.children), class_="el-row", style=f"--weight:{self.weight}")


@dataclass(frozen=True)
class Column:
    children: Sequence[Component]
    weight: float = 1

    def render_html(self, context: RenderContext) -> Markup:
        style = f"--weight:{self.weight}"
        return render_tag("div", context.render_all(self.children), class_="el-column", style=style)


@dataclass(frozen=True)
class Collapsible:
    """A container that is collapsed until the user opens it or one of its controls has an error."""

    label: str
    children: Sequence[Component]
    open: bool = False

    def render_html(self, context: RenderContext) -> Markup:
        pending_error = context.error
        content = Column(self.children).render_html(context)
        is_open = self.open or context.error != pending_error
        return render_tag("details", render_tag("summary", self.label), content, open=is_open, data_key=self.label)
