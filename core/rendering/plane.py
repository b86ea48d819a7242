"""SVG panels: a Plane has equally scaled axes, for geometry; a Chart has two independent axes."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np

from ..runtime.cache import cached
from ..text import _, get_language
from .axes import AxesLayer, Axis, add_axis_labels, choose_tick_step, render_chart_axes, render_plane_axes
from .context import Box, RenderContext
from .marks import Handle
from .markup import Markup, join_markup, render_tag
from .panel import LegendEntry, Panel, compute_digest
from .viewport import Mark, Viewport

# In pixels, with margins, for a touch screen: see .el-zoom in live.css.
_ZOOM_BUTTON_WIDTH, _ZOOM_BUTTON_HEIGHT = 31, 42


@dataclass(frozen=True)
class _SvgPanel(Panel):
    marks: Sequence[Mark]
    _: KW_ONLY
    title: str = ""
    legend: Sequence[LegendEntry] = ()
    weight: float = 1
    click: str | None = None
    """If set, a click on empty space sends `Click` with this name."""

    def _render_panel(self, viewport: Viewport, axes: AxesLayer, step: float, **frame_options: Any) -> Markup:
        width, height = viewport.context.get_panel_size(self.name)
        left, right, bottom, top = viewport.area
        view_box = f"{left:g} {top:g} {right - left:g} {bottom - top:g}"
        marks = [mark.render_svg(viewport) for mark in self.marks if not isinstance(mark, Handle)]
        handles = [mark.render_svg(viewport) for mark in self.marks if isinstance(mark, Handle)]
        viewport.labels.axis_boxes = axes.boxes
        # Every interpolation is a number or Markup.
        content = Markup(
            f'<g aria-hidden="true"><svg x="{left}" y="{top}" width="{right - left}" height="{bottom - top}"'
            f' viewBox="{view_box}">{join_markup(marks)}</svg><g>{viewport.labels.render_svg()}</g></g>'
            f"<g>{join_markup(handles)}</g>"
        )
        svg_attributes = {"width": width, "height": height, "text_anchor": "middle"}
        # In a separate fixed-size SVG, the tick labels are not laid out again on each frame.
        key = compute_digest((self.name, width, height, axes.digest))
        axes_layer = viewport.context.render_cached_layer("svg", key, axes.markup, **svg_attributes, aria_hidden="true")
        marks_layer = render_tag(
            "svg",
            content,
            **svg_attributes,
            stroke_linejoin="round",
            stroke_linecap="round",
            data_bounds=" ".join(repr(float(edge)) for edge in viewport.bounds),
            data_area=" ".join(map(str, viewport.area)),
            data_step=step,
            data_click=self.click,
        )
        return self.render_frame(
            viewport.context,
            join_markup([marks_layer, axes_layer]),
            title=self.title,
            legend=self.legend,
            weight=self.weight,
            **frame_options,
        )


@dataclass(frozen=True)
class Plane(_SvgPanel):
    bounds: Box = (-3, 3, -3, 3)
    """The minimum visible region: left, right, bottom, top. It is locked during a drag."""
    axis_names: tuple[str, str] = ("", "")
    grid: bool = True
    linked_plane: str = ""
    """The name of a plane with the same bounds. A drag there locks this one too, so that they keep one scale."""

    def render_html(self, context: RenderContext) -> Markup:
        width, height = context.get_panel_size(self.name)
        zoomed_bounds = context.zoomed_bounds.get(self.name)
        linked_bounds = (
            None if self.linked_plane in context.zoomed_bounds else context.locked_bounds.get(self.linked_plane)
        )
        left, right, bottom, top = context.locked_bounds.get(self.name, zoomed_bounds or linked_bounds or self.bounds)
        units_per_pixel = max((right - left) / width, (top - bottom) / height)
        x, y = (left + right) / 2, (bottom + top) / 2
        half_width, half_height = units_per_pixel * width / 2, units_per_pixel * height / 2
        viewport = Viewport(
            context, (x - half_width, x + half_width, y - half_height, y + half_height), (0, width, height, 0)
        )
        step = choose_tick_step(units_per_pixel * 42)
        axes = AxesLayer()
        if self.grid:
            add_axis_labels(viewport, self.axis_names)
            axes = render_plane_axes(viewport.bounds, viewport.area, step, context.dark, context.ui_scale)
        buttons_width = (3 if zoomed_bounds else 2) * _ZOOM_BUTTON_WIDTH * context.ui_scale
        viewport.labels.occupied_boxes.append(
            (width - buttons_width, width, height - _ZOOM_BUTTON_HEIGHT * context.ui_scale, height)
        )
        buttons = _render_zoom_buttons(bool(zoomed_bounds), get_language())
        return self._render_panel(viewport, axes, step, overlay=buttons, data_zoomed=bool(zoomed_bounds))


@cached
def _render_zoom_buttons(is_zoomed: bool, _language: str) -> Markup:
    actions = [("reset", "↺", _("Reset the zoom"))] * is_zoomed + [
        ("out", "−", _("Zoom out")),
        ("in", "+", _("Zoom in")),
    ]
    buttons = [
        render_tag("button", symbol, type="button", title=label, aria_label=label, data_zoom=action, data_key=action)
        for action, symbol, label in actions
    ]
    return render_tag("div", *buttons, class_="el-zoom", data_key="zoom", data_active=is_zoomed)


@dataclass(frozen=True)
class Chart(_SvgPanel):
    x: Axis
    y: Axis

    def render_html(self, context: RenderContext) -> Markup:
        width, height = context.get_panel_size(self.name)
        bounds = context.locked_bounds.get(self.name, (*self.x.limits, *self.y.limits))
        left, bottom = 60 * context.ui_scale, height - 40 * context.ui_scale
        area = (left, max(width - 16 * context.ui_scale, left + 1), max(bottom, 11), 10)
        viewport = Viewport(context, bounds, area, (self.x.log, self.y.log))
        step = choose_tick_step(42 / float(np.abs(viewport.scale).max()))
        axes = render_chart_axes(self.x, self.y, bounds, area, context.dark, context.ui_scale)
        return self._render_panel(viewport, axes, step)
