"""The container of every figure: a title, a legend, and a box that the browser measures."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from .context import RenderContext
from .glossary import link_terms
from .markup import Markup, render_tag
from .palette import Colour


@dataclass(frozen=True)
class LegendEntry:
    """One entry of a legend."""

    label: str
    colour: Colour
    symbol: str = "━"


@dataclass(frozen=True)
class Panel:
    name: str
    """Unique within the scene, and stable between frames."""
    description: str
    """The accessible description of the current content."""

    def render_frame(
        self,
        context: RenderContext,
        content: Markup = Markup(),  # noqa: B008 (an immutable string)
        *,
        title: str = "",
        legend: Sequence[LegendEntry] = (),
        weight: float = 1,
        overlay: str = "",
        **attributes: object,
    ) -> Markup:
        legend_items = [
            render_tag(
                "span",
                render_tag("i", entry.symbol, style=f"color:{context.resolve_colour(entry.colour)}"),
                entry.label,
            )
            for entry in legend
        ]
        return render_tag(
            "figure",
            render_tag("figcaption", render_tag("b", link_terms(title)) if title else "", *legend_items)
            if title or legend_items
            else "",
            render_tag(
                "div",
                content,
                class_="el-picture",
                role="group",
                aria_label=self.description,
                data_key=self.name,
                data_panel=self.name,
                **attributes,
            ),
            overlay,
            class_="el-panel",
            style=f"--weight:{weight}",
            data_key=self.name,
        )


def compute_digest(key: object) -> str:
    """Return a short hash of `repr(key)`, for use as a cache key."""
    return hashlib.sha256(repr(key).encode()).hexdigest()[:16]
