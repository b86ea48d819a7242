"""The charts of the race view: convergence, and the stability limit of η."""

import math
from dataclasses import dataclass

import numpy as np

from ....maths.calculus.optimisers import GRADIENT_TOLERANCE, Trajectory
from ....maths.floats import Array
from ....numbers import format_number
from ....rendering.axes import Axis
from ....rendering.marks import Dots, Label, Path
from ....rendering.palette import BLUE, FOREGROUND, GREEN, MUTED, VERMILION, Colour
from ....rendering.plane import Chart
from ....rendering.shapes import Shape
from ....rendering.viewport import Mark
from ....text import _
from ..model.race import RateLimit
from ..state import MAX_STEPS


@dataclass(frozen=True)
class OptimiserStyle:
    colour: Colour
    shape: Shape
    symbol: str

    def build_marks(self, points: Array) -> list[Mark]:
        """Return a path through `points` (n, 2), with dots on the first steps."""
        return [Path(points, self.colour), Dots(points[1:40], self.colour, radius=3, shape=self.shape)]


OPTIMISER_STYLES = {
    "descent": OptimiserStyle(BLUE, "circle", "●"),
    "newton": OptimiserStyle(VERMILION, "square", "■"),
    "bfgs": OptimiserStyle(GREEN, "triangle", "▲"),
}


def build_convergence_chart(trajectories: dict[str, Trajectory]) -> Chart:
    initial_norm = (
        trajectories["descent"].gradient_norms[0]
        if trajectories and trajectories["descent"].gradient_norms[0] > 1e-100
        else 1
    )
    norm_scale = 10.0 ** round(math.log10(initial_norm))  # a whole decade keeps the axis still during a drag
    min_norm = GRADIENT_TOLERANCE * min(1, norm_scale) / 10
    marks: list[Mark] = []
    for name, trajectory in trajectories.items():
        points = np.column_stack(
            [np.arange(trajectory.step_count + 1), np.maximum(trajectory.gradient_norms, 2 * min_norm)]
        )
        marks += OPTIMISER_STYLES[name].build_marks(points)
    max_step_count = max([trajectory.step_count for trajectory in trajectories.values()], default=0)
    title = _("Length of the gradient")
    return Chart(
        "progress",
        title,
        marks,
        x=Axis(0, next(n for n in (20, 50, 100, MAX_STEPS) if n >= max_step_count), _("Steps"), integer_ticks=True),
        y=Axis(min_norm, 100 * norm_scale, log=True, format_tick=format_number),
        title=title,
    )


def build_contraction_chart(rate: float, limit: RateLimit | None) -> Chart:
    """Near a minimum, a step multiplies the error along each axis of H by 1 − ηλ."""
    critical_rate = limit.rate if limit else rate
    max_rate = 1.5 * critical_rate
    marks: list[Mark] = [Path([(0, 1), (max_rate, 1)], MUTED, width=1)]
    if limit:
        unstable_region = [(critical_rate, 0), (max_rate, 0), (max_rate, 3), (critical_rate, 3)]
        marks += [
            Path(unstable_region, VERMILION, width=0, fill=0.12),
            Label((critical_rate, 0.1), "2/λmax", VERMILION),
        ]
        for name, eigenvalue, dashed in zip(("λmin", "λmax"), limit.eigenvalues, (True, False), strict=True):
            rates = np.array([0, max_rate / max(1, eigenvalue * max_rate), max_rate])
            line = np.column_stack([rates, np.abs(1 - rates * eigenvalue)])
            marks += [
                Path(line, FOREGROUND, width=1.5, dashed=dashed),
                Dots([rate, abs(1 - rate * eigenvalue)], BLUE, radius=5),
                Label(line[-1], name, size=13),
            ]
        marks.append(Path([(rate, 0), (rate, 3)], BLUE, width=1.5))
    title = _("Error kept by one step, |1 − ηλ|")
    return Chart(
        "shrinkage", title, marks, x=Axis(0, max_rate, "η", format_tick=format_number), y=Axis(0, 2.1), title=title
    )
