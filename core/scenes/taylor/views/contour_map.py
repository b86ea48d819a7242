"""The map that the fit and race views share: contours, critical points and definiteness regions."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from ....components.definiteness import CLASS_NAMES
from ....maths.floats import Array
from ....rendering.cached_layer import CachedLayer
from ....rendering.contours import Contours, Region
from ....rendering.marks import Dots, Label
from ....rendering.palette import DEFINITENESS, FOREGROUND, MUTED
from ....rendering.panel import LegendEntry
from ....rendering.shapes import Shape
from ....rendering.viewport import Mark
from ....text import N_, _
from ..model.terrain import Terrain, compute_class_margins

_SAMPLES_PER_SIDE = 72
_CONTOUR_QUANTILES = np.linspace(0.07, 0.975, 10) ** 1.5
_MARKERS: dict[str, tuple[Shape, str, str]] = {
    "minimum": ("circle", "●", N_("Minimum")),
    "saddle": ("diamond", "◆", N_("Saddle")),
    "maximum": ("triangle", "▲", N_("Maximum")),
}


def build_layer(terrain: Terrain, *, show_classes: bool) -> Mark:
    return CachedLayer((terrain, show_classes), lambda: list(_generate_marks(terrain, show_classes)))


def build_class_labels(terrain: Terrain) -> list[Mark]:
    return [
        Label(centre, _(CLASS_NAMES[name]), DEFINITENESS[name], size=13, optional=True)
        for name, centre in terrain.class_centres.items()
    ]


def build_legend(terrain: Terrain) -> list[LegendEntry]:
    kinds = {critical.kind for critical in terrain.critical_points}
    legend = [
        LegendEntry(_(label), FOREGROUND, symbol) for kind, (_shape, symbol, label) in _MARKERS.items() if kind in kinds
    ]
    if terrain.has_undefined_region:
        legend.append(LegendEntry(_("No value"), MUTED, "■"))
    return legend


def _generate_marks(terrain: Terrain, show_classes: bool) -> Iterator[Mark]:
    def compute_margin(name: str, x: Array, y: Array) -> Array:
        return compute_class_margins(terrain.function, x, y)[name]

    compute_heights, heights = terrain.function.compute_heights, terrain.heights
    yield Region(lambda x, y: np.isnan(compute_heights(x, y)) - 0.5, MUTED, fill=0.4, samples=200)
    for name in terrain.class_centres if show_classes else ():
        yield Region(partial(compute_margin, name), DEFINITENESS[name], samples=_SAMPLES_PER_SIDE)
    if heights.size and np.ptp(heights) > 1e-12 * np.abs(heights).max():
        levels = np.unique(np.quantile(heights, _CONTOUR_QUANTILES)).tolist()
        yield Contours(compute_heights, levels, MUTED, width=1, opacity=0.55, samples=_SAMPLES_PER_SIDE)
    for kind, (shape, _symbol, _label) in _MARKERS.items():
        points = [critical.point for critical in terrain.critical_points if critical.kind == kind]
        yield Dots(points, FOREGROUND, radius=3.5, shape=shape, opacity=0.8)
