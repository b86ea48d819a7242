"""The data points and the decision regions, which both tabs draw."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ....maths.conic import Conic
from ....maths.floats import Array
from ....rendering.bounds import compute_symmetric_bounds
from ....rendering.context import Box, RenderContext
from ....rendering.contours import create_contour_generator, trace_lines, trace_regions
from ....rendering.marks import Dots, Handle
from ....rendering.markup import Markup, join_markup
from ....rendering.palette import FOREGROUND, NEGATIVE, POSITIVE, Colour
from ....rendering.panel import LegendEntry
from ....rendering.plane import Plane
from ....rendering.shapes import Shape
from ....rendering.viewport import Mark, Viewport
from ....text import N_, _
from ..content import CURVE_NAMES, METHOD_NAMES
from ..model import find_misclassified, fit_classifier, to_class_arrays
from ..state import State

_DEFAULT_EXTENT = 4
_UNIFORM_TICKS = np.linspace(-1, 1, 40)
_INNER_TICKS = np.linspace(-1.05, 1.05, 23)
_REFINEMENT_OFFSETS = np.geomspace(1e-3, 0.15, 14)
_MAX_REFINED_HALF_WIDTH = 0.5


@dataclass(frozen=True)
class ClassStyle:
    name: str
    colour: Colour
    shape: Shape
    symbol: str
    point_label: str
    mean_label: str
    point_handles: tuple[str, str]
    """Handle names by panel index, as is `mean_handles`."""
    mean_handles: tuple[str, str]


CLASS_STYLES = {
    "a": ClassStyle(
        N_("Circles"),
        POSITIVE,
        "circle",
        "●",
        N_("Circle {number}"),
        N_("All the circles"),
        ("a", "a′"),
        ("a-mean", "a-mean′"),
    ),
    "b": ClassStyle(
        N_("Squares"),
        NEGATIVE,
        "square",
        "■",
        N_("Square {number}"),
        N_("All the squares"),
        ("b", "b′"),
        ("b-mean", "b-mean′"),
    ),
}


@dataclass(frozen=True)
class DecisionRegions:
    """The curve g = 0, a fill on each side of it, and contours at ± each of `levels`."""

    g: Conic
    levels: Sequence[float] = ()

    def render_svg(self, view: Viewport) -> Markup:
        generator = create_contour_generator(*self._sample_grid(view))
        negative_levels = [-level for level in self.levels]
        return join_markup(
            [
                view.render_path(trace_regions(generator, 0, np.inf), POSITIVE, 0, fill=0.08),
                view.render_path(trace_regions(generator, -np.inf, 0), NEGATIVE, 0, fill=0.08),
                view.render_path(trace_lines(generator, self.levels), POSITIVE, 1, opacity=0.6),
                view.render_path(trace_lines(generator, negative_levels), NEGATIVE, 1, opacity=0.6, dashed=True),
                view.render_path(trace_lines(generator, [0]), FOREGROUND, 2.5),
            ]
        )

    def _sample_grid(self, view: Viewport) -> tuple[Array, Array]:
        """Return pixels (rows, columns, 2) and the value of g at each.

        The grid follows g's axes, and is refined at g's centre so that a thin ellipse is sampled.
        """
        g, (left, right, bottom, top) = self.g, view.bounds
        view_centre = np.array([left + right, bottom + top]) / 2
        radius = math.hypot(right - left, top - bottom) / 2
        centre, level = g.axes @ (g.centre - view_centre) / radius, abs(float(g.evaluate(g.centre)))
        flat_ticks = _UNIFORM_TICKS if g.curvatures.any() else _UNIFORM_TICKS[[0, -1]]
        u, v = (
            radius * (_compute_ticks(position, math.sqrt(level / abs(curvature)) / radius) if curvature else flat_ticks)
            for position, curvature in zip(centre.tolist(), g.curvatures.tolist(), strict=True)
        )
        u_terms, v_terms = (
            (curvature * (ticks + offset) + slope) * (ticks + offset)
            for ticks, offset, curvature, slope in zip(
                (u, v), g.axes @ (view_centre - g.origin), g.curvatures, g.slopes, strict=True
            )
        )
        [centre_pixel] = view.to_complex_pixels(view_centre)
        u_step, v_step = g.axes @ (view.scale * (1, 1j))
        pixels = (v * v_step)[:, None] + (u * u_step + centre_pixel)
        # The offset fills g = 0 as the first class, to which ties are assigned.
        return pixels[..., None].view(float), v_terms[:, None] + (u_terms + g.constant) + 1e-300


def _compute_ticks(centre: float, half_width: float) -> Array:
    """Return ticks from −1 to 1. They are evenly spaced across a small ellipse, and ever wider apart outside it."""
    if half_width > _MAX_REFINED_HALF_WIDTH:
        return _UNIFORM_TICKS
    inner = half_width * _INNER_TICKS if half_width else np.zeros(1)
    offsets = _REFINEMENT_OFFSETS[inner[-1] < _REFINEMENT_OFFSETS]
    ticks = centre + np.concatenate([-offsets, inner, offsets])
    is_kept = (abs(_UNIFORM_TICKS - centre) > inner[-1]) | (abs(_UNIFORM_TICKS) == 1)
    return np.sort(np.concatenate([_UNIFORM_TICKS[is_kept], ticks[abs(ticks) < 1]]))


@dataclass(frozen=True)
class DataPlane(Plane):
    """During a drag in another panel, renders its point handles as dots, which is faster."""

    def render_html(self, context: RenderContext) -> Markup:
        if not context.locked_bounds or self.name in context.locked_bounds:
            return super().render_html(context)
        points = [mark for mark in self.marks if isinstance(mark, Handle) and mark.solid]
        marks = [mark for mark in self.marks if not (isinstance(mark, Handle) and mark.solid)]
        for style in CLASS_STYLES.values():
            positions = np.array([point.position for point in points if point.shape == style.shape])
            marks.append(Dots(positions, style.colour, radius=5.3, shape=style.shape))
        return Plane.render_html(replace(self, marks=marks), context)


def compute_bounds(state: State) -> Box:
    points = np.concatenate(to_class_arrays(state))
    return compute_symmetric_bounds(points, margin=1.03, min_extent=_DEFAULT_EXTENT * (np.abs(points).max() > 0.5))


def build_data_plane(state: State, name: str, method: str, background: Iterable[Mark], panel_index: int = 0) -> Plane:
    """Draw the points and the mistakes of `method` over `background`."""
    title, curve_type = _(METHOD_NAMES[method]), fit_classifier(state, method).log_odds.curve_type
    legend = [LegendEntry(_(style.name), style.colour, style.symbol) for style in CLASS_STYLES.values()]
    return DataPlane(
        name,
        f"{title}: {_(CURVE_NAMES[curve_type])}",
        [*background, *_draw_points(state, method, panel_index)],
        bounds=compute_bounds(state),
        axis_names=("x", "y"),
        title=title,
        legend=[*legend, LegendEntry(_("Wrong side"), FOREGROUND, "◯")],
        click="click",
        linked_plane="linear" if name == "curved" else "curved",
    )


def _draw_points(state: State, method: str, panel_index: int) -> Iterator[Mark]:
    """Yield a ring around each misclassified point, then a handle for each mean and each point."""
    yield Dots(find_misclassified(state, method), FOREGROUND, radius=10, hollow=True)
    classes = list(zip(CLASS_STYLES.values(), to_class_arrays(state), strict=True))
    for style, points in classes:
        yield Handle(
            style.mean_handles[panel_index], points.mean(axis=0), style.colour, _(style.mean_label), shape="diamond"
        )
    for style, points in classes:
        name = style.point_handles[panel_index]
        for index, point in enumerate(points):
            label = _(style.point_label).format(number=index + 1)
            yield Handle(name, point, style.colour, label, shape=style.shape, solid=True, removable=True, index=index)
