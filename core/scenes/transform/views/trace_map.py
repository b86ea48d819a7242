"""The position of a matrix in the trace–determinant plane."""

import math

import numpy as np

from ....components.columns import is_near_unit_scale
from ....maths.eigen import Eigensystem
from ....maths.floats import Array
from ....numbers import format_number
from ....rendering.axes import Axis, choose_tick_step
from ....rendering.marks import Dots, Label, Path
from ....rendering.palette import FOREGROUND, MUTED
from ....rendering.panel import LegendEntry
from ....rendering.plane import Chart
from ....rendering.viewport import Mark
from ....text import _

_TRACES = np.linspace(-5, 5, 41)
_PARABOLA = np.column_stack([_TRACES, _TRACES**2 / 4])


def build_trace_map(eigensystem: Eigensystem, current: Array) -> Chart:
    trace, determinant = float(eigensystem.trace), float(eigensystem.determinant)
    # Scaling A by s scales the trace by s and the determinant by s², which preserves the parabola.
    matrix_scale = max(abs(trace) / 4.6, math.sqrt(abs(determinant) / 5.5))
    min_scale = 1 if is_near_unit_scale(eigensystem.array) or not matrix_scale else 1e-100
    matrix_scale = choose_tick_step(max(matrix_scale, min_scale))
    scale = np.array([matrix_scale, matrix_scale**2])
    (a, b), (c, d) = current
    marks: list[Mark] = [
        Path(_PARABOLA * scale, MUTED, closed=True, width=0, fill=0.1),
        Path(_PARABOLA * scale, MUTED),
        Path(scale * [(-5, 0), (5, 0)], FOREGROUND, dashed=True),
        Dots([a + d, a * d - b * c], FOREGROUND, radius=6, hollow=True),
        Dots([trace, determinant], FOREGROUND, radius=6),
        Label((trace, determinant), "A"),
        Label((-2.2, 4.6) * scale, _("no line: turns"), MUTED, size=12, optional=True),
        Label((-4.9, 0.1) * scale, _("two lines"), MUTED, size=12, optional=True),
        Label((-3.4, -4) * scale, _("two lines: one flips"), MUTED, size=12, optional=True),
    ]
    description = _("A has trace {trace} and determinant {determinant}.")
    return Chart(
        "map",
        description.format(trace=format_number(trace), determinant=format_number(determinant)),
        marks,
        Axis(-5 * matrix_scale, 5 * matrix_scale, _("Trace")),
        Axis(-6.25 * matrix_scale**2, 6.25 * matrix_scale**2, _("Determinant")),
        legend=[LegendEntry(_("repeated λ"), MUTED), LegendEntry(_("singular"), FOREGROUND, "┅")],
    )
