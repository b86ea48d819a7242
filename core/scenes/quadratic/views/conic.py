"""The conic xᵀAx = c, with its semi-axes and its rotation."""

import numpy as np

from ....components.dial import to_unit_vector
from ....maths.level_sets import LevelSet, compute_level_curves
from ....numbers import format_number
from ....rendering.bounds import compute_symmetric_bounds
from ....rendering.marks import Arrow, Dots, Label, Line, Path
from ....rendering.palette import EIGEN, FOREGROUND, MUTED
from ....rendering.plane import Plane
from ....rendering.viewport import Mark
from ..content import format_rotation, summarise_level_set
from ..model import compute_graph_limits
from ..state import State

_MAX_AXIS_RATIO = 20
_CURVE_RADIUS = 12
"""How far an unbounded curve is traced, in half-widths of the view."""


def build_conic_plane(state: State, level_set: LevelSet) -> Plane:
    form, level = level_set.form, float(level_set.level)
    radius = compute_graph_limits(state)[0]
    if lengths := [float(axis.length) for axis in level_set.semi_axes]:
        radius = min(max(lengths), _MAX_AXIS_RATIO * lengths[0]) * (1.15 if level_set.sign_counts == (2, 0) else 2)
    bounds = compute_symmetric_bounds(radius, margin=1)
    marks: list[Mark] = [Line(axis, EIGEN[i], width=1, opacity=0.6) for i, axis in enumerate(form.axes)]
    if form.definiteness == "indefinite":
        colour, width = (MUTED, 1.2) if level else (FOREGROUND, 3)
        marks += [Line(zero, colour, width=width, dashed=bool(level)) for zero in form.zero_directions]
    if level:
        marks.append(Path(compute_level_curves(form, level, _CURVE_RADIUS * bounds[1]), FOREGROUND, width=3))
    else:
        marks += [Dots((0, 0)), *(Line(axis, FOREGROUND, width=3) for axis in form.axes[form.eigenvalues == 0])]
    marks += _draw_semi_axes(level_set)
    title = f"xᵀAx = {format_number(level, 6)}"
    return Plane("contours", summarise_level_set(level_set), marks, bounds=bounds, axis_names=("x", "y"), title=title)


def _draw_semi_axes(level_set: LevelSet) -> list[Mark]:
    if (degrees := level_set.rotation_degrees) is None:
        return []
    marks: list[Mark] = []
    for offset, axis in zip((0, 90), level_set.semi_axes, strict=False):
        tip, label = float(axis.length) * to_unit_vector(degrees + offset), format_number(axis.length)
        marks.append(Arrow(tip, EIGEN[axis.index], label, dashed=axis.square.sign < 0))
    if degrees:
        arc = 0.45 * float(level_set.semi_axes[0].length) * to_unit_vector(np.linspace(0, degrees, 21))
        marks += [Path(arc, FOREGROUND, width=1.5), Label(arc[10], format_rotation(level_set), angle=degrees / 2)]
    return marks
