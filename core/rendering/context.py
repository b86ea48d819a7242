"""Per-frame, per-client state that components need in order to render."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from .markup import Markup, join_markup, render_tag
from .palette import Colour

type Box = tuple[float, float, float, float]
type Point = tuple[float, float]
type ControlError = tuple[str, int, str]
"""A control's name and index, and the message to show beside it."""

_DEFAULT_PANEL_SIZE = (640.0, 480.0)


class Component(Protocol):
    """An element of a scene: a panel, a control, text, or a group of these."""

    def render_html(self, context: RenderContext, /) -> Markup: ...


@dataclass(frozen=True)
class PaintCommand:
    """Input for the client-side `painter`, which draws what markup cannot express."""

    painter: str
    name: str
    key: str
    data: object
    blob: bytes = b""


@dataclass
class RenderContext:
    dark: bool = False
    ui_scale: float = 1.0
    """Multiplier for stroke widths and font sizes; above 1 in presentation mode."""
    pixel_ratio: float = 1.0
    sizes: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    locked_bounds: Mapping[str, Box] = field(default_factory=dict)
    """The bounds that each plane keeps while one of its handles is dragged."""
    zoomed_bounds: Mapping[str, Box] = field(default_factory=dict)
    """The bounds that the user has chosen for a plane, by panel name."""
    cached_keys: Mapping[str, str] = field(default_factory=dict)
    """The key of each paint command and cached layer that the browser already displays."""
    skip_slow_figures: bool = False
    """Whether to omit slow figures from this frame."""
    saving: bool = False
    """Whether this frame is drawn for a saved picture."""
    error: ControlError | None = None
    """Cleared by the control that renders it."""
    paint_commands: list[PaintCommand] = field(default_factory=list)
    has_skipped_figures: bool = False
    """Whether a figure was omitted, so that the browser must request another frame when input pauses."""

    def resolve_colour(self, colour: Colour) -> str:
        return colour.resolve(self.dark)

    def get_panel_size(self, name: str) -> tuple[float, float]:
        """Return the width and height of a panel, in CSS pixels."""
        return self.sizes.get(name, _DEFAULT_PANEL_SIZE)

    def render_all(self, components: Iterable[Component]) -> Markup:
        return join_markup([component.render_html(self) for component in components])

    def queue_paint(self, painter: str, name: str, key: str, build: Callable[[], tuple[object, bytes]]) -> None:
        """Queue a panel's data and blob, unless the browser already displays this `key`."""
        if self.cached_keys.get(name) != key:
            self.paint_commands.append(PaintCommand(painter, name, key, *build()))

    def render_cached_layer(self, element: str, key: str, content: Markup, /, **attributes: object) -> Markup:
        """Render an element, omitting its content if the browser already displays this `key`."""
        return render_tag(element, "" if key in self.cached_keys else content, **attributes, data_layer=key)

    def render_error(self, name: str, index: int = 0) -> Markup:
        """Render and clear the pending error, if it belongs to this control."""
        if not self.error or self.error[:2] != (name, index):
            return Markup()
        message, self.error = self.error[2], None
        return render_tag("p", message, class_="el-error", role="alert")
