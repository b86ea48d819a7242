"""The entries of b, with the student's fitted line."""

import numpy as np

from .....maths.floats import Array
from .....rendering.axes import Axis
from .....rendering.context import Component
from .....rendering.marks import Dots, Line, Path
from .....rendering.palette import FOREGROUND, PROBE, RESIDUAL
from .....rendering.panel import LegendEntry
from .....rendering.plane import Chart
from .....rendering.viewport import Mark
from .....text import _
from ...model.exercise import Answers
from ...model.topics.least_squares import LeastSquaresExercise


def build_panels(exercise: LeastSquaresExercise, answers: Answers, revealed: bool) -> list[Component]:
    times, targets = exercise.array[:, 1], np.array(exercise.problem.values)
    points = np.column_stack([times, targets])
    marks: list[Mark] = []
    if revealed:
        best_points = _compute_fitted_points(exercise, np.array(exercise.optimum.x, dtype=float))
        label = _("best line")
        marks.append(
            Line(best_points[1] - best_points[0], FOREGROUND, label, through=best_points[0], width=10, opacity=0.25)
        )
    if "x" in answers:
        answer_points = _compute_fitted_points(exercise, answers["x"].values)
        marks += [
            Path(np.stack([points, answer_points], axis=1), RESIDUAL, width=3),
            Line(answer_points[1] - answer_points[0], PROBE, through=answer_points[0]),
            Dots(answer_points, PROBE, hollow=True),
        ]
    marks.append(Dots(points, FOREGROUND, radius=6))
    legend = [
        LegendEntry("b", FOREGROUND, "●"),
        LegendEntry(_("Ax for your x"), PROBE),
        LegendEntry("b − Ax", RESIDUAL, "┃"),
    ]
    x_axis = Axis(times[0] - 0.6, times[-1] + 0.6, _("Second column of A"), integer_ticks=True)
    y_axis = Axis(targets.min() - 2.5, targets.max() + 2.5, integer_ticks=True)
    description = _("The entries of b as points, and Ax as a line with its residuals.")
    return [Chart("fit", description, marks, x_axis, y_axis, legend=legend)]


def _compute_fitted_points(exercise: LeastSquaresExercise, x: Array) -> Array:
    return np.column_stack([exercise.array[:, 1], exercise.array @ x])
