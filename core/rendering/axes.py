"""Axes, grid lines and tick labels."""

import math
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property

from ..numbers import format_number
from ..runtime.cache import cached
from .context import Box, RenderContext
from .labels import LabelRequest, estimate_text_width
from .markup import Markup, join_markup, render_tag
from .palette import FAINT, MUTED
from .panel import compute_digest
from .viewport import Viewport


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    label: str = ""
    _: KW_ONLY
    log: bool = False
    integer_ticks: bool = False
    """Whether only integers get a tick, as for a rank."""
    format_tick: Callable[[float], str] = lambda value: format_number(value, 6)

    @property
    def limits(self) -> tuple[float, float]:
        """The range, as base-10 exponents if `log`, and padded if its length is zero."""
        low, high = self.low, self.high
        if self.log:
            low, high = (math.log10(max(end, 1e-300)) for end in (low, high))
        padding = 0.0 if high - low > 1e-12 * abs(low) else abs(low) / 10 or 1.0
        return low - padding, high + padding


@dataclass(frozen=True)
class AxesLayer:
    markup: Markup = Markup()  # noqa: RUF009 (an immutable string)
    boxes: tuple[Box, ...] = ()
    """The strips inside the viewport that contain an axis and its tick labels, in pixels."""

    @cached_property
    def digest(self) -> str:
        return compute_digest(self.markup)


def choose_tick_step(min_step: float) -> float:
    """Return the smallest value of the form 1, 2 or 5 × 10ⁿ that is at least the argument."""
    power = 10.0 ** math.floor(math.log10(min_step))
    return next(n * power for n in (1, 2, 5, 10, 20) if n * power >= min_step)


def add_axis_labels(viewport: Viewport, names: tuple[str, str]) -> None:
    [origin] = viewport.to_complex_pixels((0, 0))
    for name, x, y in ((names[0], viewport.area[1], origin.imag), (names[1], origin.real, 0)):
        if name:
            viewport.labels.requests.append(LabelRequest(name, x, y, MUTED, size=13))


@cached
def render_plane_axes(bounds: Box, area: Box, step: float, dark: bool, ui_scale: float) -> AxesLayer:
    viewport = Viewport(RenderContext(dark, ui_scale), bounds, area)
    left, right, bottom, top = bounds
    width, height, font_size = viewport.area[1], viewport.area[2], 11 * viewport.context.ui_scale
    x_ticks = _locate_ticks(viewport, 0, list_multiples(left, right, step))
    y_ticks = _locate_ticks(viewport, 1, list_multiples(bottom, top, step))
    x0, y0 = (max(-9, min(9e3, pixel)) for pixel in viewport.to_pixels((0, 0)).tolist())
    tick_labels = {value: format_number(value, 6) for value, _pixel in [*x_ticks, *y_ticks] if value}
    label_width = max([estimate_text_width(text, font_size) for text in tick_labels.values()], default=0)
    label_stride = math.ceil((label_width + 8) / (step * viewport.scale[0]))
    label_y, label_x = max(font_size, min(height - 4, y0 + font_size + 3)), max(label_width, min(width - 4, x0 - 5))
    labels = [
        _render_text(tick_labels[value], x, label_y)
        for value, x in x_ticks
        if value and round(value / step) % label_stride == 0 and label_width / 2 < x < width - label_width / 2
    ] + [
        _render_text(tick_labels[value], label_x, y + font_size / 3, text_anchor="end")
        for value, y in y_ticks
        if value and font_size < y < height - font_size
    ]
    axis_path = f"M{x0:.1f} 0V{height}M0 {y0:.1f}H{width}"
    boxes = (0, width, label_y - font_size - 3, label_y), (label_x - label_width + 2, label_x + 5, 0, height)
    return AxesLayer(_render_axes(viewport, x_ticks, y_ticks, axis_path, labels, font_size), boxes)


@cached
def render_chart_axes(x_axis: Axis, y_axis: Axis, bounds: Box, area: Box, dark: bool, ui_scale: float) -> AxesLayer:
    viewport = Viewport(RenderContext(dark, ui_scale), bounds, area, (x_axis.log, y_axis.log))
    left, right, bottom, top = area
    x_values = _choose_tick_values(x_axis, *viewport.bounds[:2], (right - left) / (65 * ui_scale))
    y_values = _choose_tick_values(y_axis, *viewport.bounds[2:], (bottom - top) / (32 * ui_scale))
    x_ticks, y_ticks = _locate_ticks(viewport, 0, x_values), _locate_ticks(viewport, 1, y_values)
    font_size = 12 * ui_scale
    labels = [
        *(_render_text(x_axis.format_tick(10**v if x_axis.log else v), x, bottom + font_size + 3) for v, x in x_ticks),
        *(
            _render_text(y_axis.format_tick(10**v if y_axis.log else v), left - 5, y + font_size / 3, text_anchor="end")
            for v, y in y_ticks
        ),
        _render_text(x_axis.label, (left + right) / 2, bottom + 2.8 * font_size),
        _render_text(y_axis.label, -(top + bottom) / 2, font_size, transform="rotate(-90)"),
    ]
    axis_path = f"M{left} {top}V{bottom}H{right}"
    return AxesLayer(_render_axes(viewport, x_ticks, y_ticks, axis_path, labels, font_size))


type _Ticks = Sequence[tuple[float, float]]


def _choose_tick_values(axis: Axis, low: float, high: float, max_count: float) -> list[float]:
    step = choose_tick_step((high - low) / max(max_count, 2))
    if axis.log and high - low < 1.5:
        values = [power + math.log10(n) for power in list_multiples(low - 1, high, 1) for n in (1, 2, 5)]
        return [value for value in values if low <= value <= high]
    return list_multiples(low, high, max(step, 1) if axis.log or axis.integer_ticks else step)


def list_multiples(low: float, high: float, step: float) -> list[float]:
    return [n * step for n in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]


def _locate_ticks(viewport: Viewport, axis: int, values: list[float]) -> _Ticks:
    """Pair each value with its pixel coordinate along `axis` (0 for x, 1 for y)."""
    low, start, scale = viewport.bounds[2 * axis], viewport.area[2 * axis], float(viewport.scale[axis])
    return [(value, start + (value - low) * scale) for value in values]


def _render_axes(
    viewport: Viewport, x_ticks: _Ticks, y_ticks: _Ticks, axis_path: str, labels: list[Markup], font_size: float
) -> Markup:
    left, right, bottom, top = viewport.area
    lines = [f"M{x:.1f} {top}V{bottom}" for _value, x in x_ticks]
    lines += [f"M{left} {y:.1f}H{right}" for _value, y in y_ticks]
    grid = viewport.render_path("".join(lines), FAINT, 1)
    text = render_tag("g", *labels, fill=viewport.context.resolve_colour(MUTED), font_size=f"{font_size:g}")
    return join_markup([grid, viewport.render_path(axis_path, MUTED, 1, opacity=0.7), text])


def _render_text(text: str, x: float, y: float, **attributes: str) -> Markup:
    return render_tag("text", text, x=f"{x:.1f}", y=f"{y:.1f}", **attributes)
