"""A bitmap panel, with an optional second bitmap for a wipe comparison."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass

from ..text import _, get_language
from .context import Point, RenderContext
from .markup import Markup
from .panel import LegendEntry, Panel, compute_digest

TRANSPARENCY_BACKGROUND = "#e2e2e2"
"""The background colour behind transparent pixels, in both themes."""


@dataclass(frozen=True)
class Bitmap:
    encode: Callable[[RenderContext], bytes]
    """Returns an encoded image that a browser can decode, such as a JPEG."""
    key: object
    """Everything that `encode` depends on, besides the render context."""
    label: str = ""


@dataclass(frozen=True)
class Window:
    """Marks the bitmaps as a crop of a larger image, which a drag pans."""

    name: str
    """A drag sends `Drag`, whose position is the new centre."""
    centre: Point
    """As fractions of the full image's width and height, from its top left."""
    image_size: tuple[int, int]
    """The full image's width and height, in pixels."""
    magnification: int = 1
    """Device pixels per image pixel."""

    def get_crop_box(self, context: RenderContext, panel: str) -> tuple[int, int, int, int]:
        """Return the left, top, right and bottom of the crop that fits the panel, in image pixels."""
        spans = []
        for panel_length, image_length, centre in zip(
            context.get_panel_size(panel), self.image_size, self.centre, strict=True
        ):
            length = max(1, min(image_length, int(panel_length * context.pixel_ratio / self.magnification)))
            start = max(0, min(image_length - length, round(centre * image_length - length / 2)))
            spans.append((start, start + length))
        (left, right), (top, bottom) = spans
        return left, top, right, bottom


@dataclass(frozen=True)
class Raster(Panel):
    bitmap: Bitmap
    _: KW_ONLY
    before: Bitmap | None = None
    """Shown to the left of a wipe. It is sent again only when its own key changes."""
    window: Window | None = None
    title: str = ""
    legend: tuple[LegendEntry, ...] = ()
    weight: float = 1

    def render_html(self, context: RenderContext) -> Markup:
        box = self.window and self.window.get_crop_box(context, self.name)
        panel_size = context.get_panel_size(self.name)
        display_key = (context.dark, get_language(), panel_size, context.pixel_ratio)
        view_key = (display_key, box, self.window and self.window.magnification)
        before_key = compute_digest((self.before and self.before.key, view_key))

        def build_payload() -> tuple[object, bytes]:
            is_cached = context.cached_keys.get(self.name, "").startswith(before_key)
            before = self.before.encode(context) if self.before and not is_cached else b""
            data = {
                "beforeBytes": len(before),
                "labels": self.before and [self.before.label, self.bitmap.label],
                "wipeName": _("Wipe between the two pictures"),
                "room": panel_size,
                "backdrop": TRANSPARENCY_BACKGROUND,
                "window": self.window and {**vars(self.window), "box": box},
            }
            return data, before + self.bitmap.encode(context)

        context.queue_paint("raster", self.name, before_key + compute_digest(self.bitmap.key), build_payload)
        return self.render_frame(
            context, title=self.title, legend=self.legend, weight=self.weight, data_painter="raster"
        )
