"""A draggable x, and the level sets of xᵀAx."""

import numpy as np

from .....maths import exact
from .....numbers import format_number
from .....rendering.bounds import compute_symmetric_bounds
from .....rendering.context import Component
from .....rendering.contours import Contours, Region
from .....rendering.marks import Arrow, Handle
from .....rendering.palette import NEGATIVE, POSITIVE, PROBE, RESIDUAL
from .....rendering.panel import LegendEntry
from .....rendering.plane import Plane
from .....rendering.viewport import Mark
from .....text import _
from ...model.exercise import Answers
from ...model.topics.definiteness import DefinitenessExercise
from .marks import build_solution_line


def build_panels(exercise: DefinitenessExercise, answers: Answers, revealed: bool) -> list[Component]:
    x = answers["x"].values if "x" in answers else np.array([2.0, 0])
    marks = _build_level_sets(exercise) if revealed else []
    tips = [x]
    if "class" in answers and (counterexample := exercise.find_counterexample(exercise.get_chosen_class(answers))):
        tips.append(np.array(counterexample, dtype=float))
        marks.append(Arrow(tips[-1], RESIDUAL, f"xᵀAx = {format_number(exercise.evaluate_form(counterexample))}"))
    form_value = format_number(x @ exercise.array @ x, scale=float(9 * x @ x))
    marks += [Arrow(x, PROBE, f"xᵀAx = {form_value}"), Handle("x", x, PROBE, _("The vector x"))]
    title = _("Drag x to try out xᵀAx")
    legend = [LegendEntry("xᵀAx > 0", POSITIVE), LegendEntry("xᵀAx < 0", NEGATIVE, "╍")] if revealed else []
    return [
        Plane("plane", title, marks, title=title, legend=legend, bounds=compute_symmetric_bounds(tips, min_extent=3))
    ]


def _build_level_sets(exercise: DefinitenessExercise) -> list[Mark]:
    marks: list[Mark] = []
    levels = exercise.form.spectral_radius * np.arange(1, 9) ** 2 / 4
    for sign, colour in ((1, POSITIVE), (-1, NEGATIVE)):

        def evaluate_signed_form(x: np.ndarray, y: np.ndarray, sign: int = sign) -> np.ndarray:
            return sign * exercise.form.evaluate(np.stack([x, y], axis=-1))

        marks += [
            Region(evaluate_signed_form, colour, fill=0.1),
            Contours(evaluate_signed_form, levels.tolist(), colour, dashed=sign < 0, opacity=0.7),
        ]
    return marks + [build_solution_line(x, PROBE, "xᵀAx = 0") for x in exact.find_null_space(exercise.form.rows)]
