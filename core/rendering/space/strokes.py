"""Curves, arrows, dots and labels. They are drawn over the solids, dimmed by whatever is in front of them."""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...maths.floats import Array
from ..labels import LabelRequest
from ..markup import Markup, join_markup
from ..palette import BACKGROUND
from ..paths import build_polyline_data, format_polylines
from ..shapes import build_symbol_path
from ..viewport import Viewport
from .camera import Projection
from .primitives import Arrow3D, Curve, Dots3D, Label3D, Polygon, Primitive
from .solids import Solid
from .visibility import Runs, split_curves

_MIN_OPACITY = 0.02
_MIN_LABEL_TRANSMITTANCE = 0.5


def list_outlines(primitives: Sequence[Primitive]) -> list[Curve]:
    outlines = []
    for polygon in primitives:
        if isinstance(polygon, Polygon) and polygon.outline_width:
            corners = np.asarray(polygon.corners, dtype=float)
            outlines.append(
                Curve(np.concatenate([corners, corners[:1]]), polygon.colour, width=polygon.outline_width, opacity=0.7)
            )
    return outlines


class _Anchor(NamedTuple):
    """A dot, the tip of an arrow or the position of a label."""

    pixel: complex
    transmittance: float


class StrokeRenderer:
    def __init__(self, viewport: Viewport, projection: Projection, solids: Sequence[Solid]) -> None:
        self._viewport, self._projection, self._solids = viewport, projection, solids

    def render_primitives(self, primitives: Sequence[Primitive]) -> Markup:
        """Render in the given order, and queue the labels on the viewport."""
        lines = [*list_outlines(primitives), *(item for item in primitives if isinstance(item, (Curve, Arrow3D)))]
        arrows = [line for line in lines if isinstance(line, Arrow3D)]
        dots = [(item, np.reshape(item.points, (-1, 3))) for item in primitives if isinstance(item, Dots3D)]
        labels = [item for item in primitives if isinstance(item, Label3D)]
        shaft_array, head_offsets = self._measure_arrows(arrows)
        shafts, heads = iter(shaft_array), iter(head_offsets)
        curves = [np.asarray(line.points if isinstance(line, Curve) else next(shafts), float) for line in lines]
        # The anchors are consumed below in this order.
        positions = [
            *(a.tip for a in arrows),
            *(p for _, points in dots for p in points),
            *(a.position for a in labels),
        ]
        view_points = self._projection.to_view(np.array(positions, dtype=float).reshape(-1, 3))
        all_runs, transmittances = split_curves(self._solids, curves, view_points, self._projection)
        pixels = self._projection.to_pixels(view_points).view(complex)[:, 0].tolist()
        anchors = map(_Anchor, pixels, transmittances, strict=True)
        parts: list[Markup] = []
        for line, runs in zip(lines, all_runs, strict=True):
            parts += self._render_runs(line, runs)
            if isinstance(line, Arrow3D):
                parts.append(self._render_arrowhead(line, next(anchors), next(heads)))
        for item, points in dots:
            parts += self._render_dots(item, [next(anchors) for _ in points])
        for label, anchor in zip(labels, anchors, strict=True):
            if anchor.transmittance > _MIN_LABEL_TRANSMITTANCE or not label.optional:
                self._queue_label(label, anchor.pixel)
        self._viewport.labels.requests.sort(key=lambda request: request.optional)
        return join_markup(parts)

    def _measure_arrows(self, arrows: Sequence[Arrow3D]) -> tuple[Array, list[complex]]:
        """Return the shafts (n, 2, 3), and the offset in pixels from the base of each head to its tip."""
        shafts = np.array([(arrow.tail, arrow.tip) for arrow in arrows], dtype=float).reshape(-1, 2, 3)
        tails, tips = self._projection.to_pixels(self._projection.to_view(shafts)).view(complex)[..., 0].T
        self._viewport.labels.segments += zip(tails.tolist(), tips.tolist(), strict=True)
        head_pixels = np.array([(6 + 3 * arrow.width) * self._viewport.context.ui_scale for arrow in arrows])
        fractions = head_pixels / np.maximum(np.abs(tips - tails), 2 * head_pixels)
        shafts[:, 1] -= fractions[:, None] * (shafts[:, 1] - shafts[:, 0])
        return shafts, (fractions * (tips - tails)).tolist()

    def _render_runs(self, line: Curve | Arrow3D, runs: Runs) -> Iterator[Markup]:
        for transmittance in sorted(runs):
            if (opacity := _compute_opacity(line, transmittance)) > _MIN_OPACITY:
                path = format_polylines(runs[transmittance])
                if isinstance(line, Curve) and line.halo:
                    yield self._viewport.render_path(path, BACKGROUND, line.width + 2.5, opacity=0.6 * opacity)
                yield self._viewport.render_path(path, line.colour, line.width, dashed=line.dashed, opacity=opacity)

    def _render_arrowhead(self, arrow: Arrow3D, anchor: _Anchor, head: complex) -> Markup:
        tip, opacity = anchor.pixel, _compute_opacity(arrow, anchor.transmittance)
        if arrow.label and opacity and self._viewport.contains_pixel(tip.real, tip.imag):
            request = LabelRequest(arrow.label, tip.real, tip.imag, arrow.colour, cmath.phase(head))
            self._viewport.labels.requests.append(request)
        path = build_polyline_data([tip, tip - head * (1 - 0.38j), tip - head * (1 + 0.38j)], 3)
        return self._viewport.render_path(path, arrow.colour, 0, fill=opacity)

    def _render_dots(self, dots: Dots3D, anchors: Sequence[_Anchor]) -> list[Markup]:
        centres: dict[float, list[tuple[float, float]]] = defaultdict(list)
        for pixel, transmittance in anchors:
            centres[_compute_opacity(dots, transmittance)].append((pixel.real, pixel.imag))
        radius = dots.radius * self._viewport.context.ui_scale
        return [
            self._viewport.render_path(
                build_symbol_path(np.array(centres[opacity]), "circle", radius), dots.colour, 0, fill=opacity
            )
            for opacity in sorted(centres)
            if opacity
        ]

    def _queue_label(self, label: Label3D, pixel: complex) -> None:
        if self._viewport.contains_pixel(pixel.real, pixel.imag):
            outwards = cmath.phase(pixel - self._projection.pixel_centre)
            angle = outwards + math.pi / 2 if label.optional else outwards
            request = LabelRequest(label.text, pixel.real, pixel.imag, label.colour, angle, label.size, label.optional)
            self._viewport.labels.requests.append(request)


def _compute_opacity(primitive: Curve | Arrow3D | Dots3D, transmittance: float) -> float:
    return primitive.opacity * max(transmittance, primitive.hidden_opacity)
