"""The student's singular vectors, in the input and the output plane."""

import numpy as np

from .....numbers import format_subscript
from .....rendering.bounds import compute_symmetric_bounds
from .....rendering.context import Box, Component
from .....rendering.marks import Arrow, Path
from .....rendering.palette import EIGEN, FOREGROUND, MUTED
from .....rendering.plane import Plane
from .....rendering.shapes import CIRCLE
from .....rendering.viewport import Mark
from .....text import _
from ...model.exercise import Answers, format_key
from ...model.topics.svd import SvdExercise
from .marks import build_solution_line, build_vector_marks


def build_panels(exercise: SvdExercise, answers: Answers, revealed: bool) -> list[Component]:
    input_marks: list[Mark] = [Path(CIRCLE, MUTED, width=1, closed=True)]
    output_marks: list[Mark] = []
    if revealed:
        input_marks += [build_solution_line(v, FOREGROUND) for v in exercise.factors.right]
        output_marks += [build_solution_line(u, FOREGROUND) for u in exercise.factors.left]
        output_marks.append(Path(CIRCLE @ exercise.array.T, MUTED, width=1, closed=True))
    for i, default_tip in enumerate(2 * np.eye(2)):
        v, u, subscript = format_key("v", i + 1), format_key("u", i + 1), format_subscript(i + 1)
        if v in answers and answers[v].norm:
            image = exercise.array @ answers[v].values / answers[v].norm
            output_marks.append(Arrow(image, EIGEN[i], f"Av{subscript}", width=5, opacity=0.5))
        input_marks += build_vector_marks(v, "v" + subscript, answers, EIGEN[i], default_tip)
        output_marks += build_vector_marks(u, "u" + subscript, answers, EIGEN[i], default_tip)
    input_title, output_title = _("Before A: your v"), _("After A: your u, and Av for v of length 1")
    input_bounds = _compute_bounds("v", answers, min_extent=3)
    output_bounds = _compute_bounds("u", answers, min_extent=max(3, float(np.linalg.norm(exercise.array))))
    return [
        Plane("v", input_title, input_marks, title=input_title, bounds=input_bounds),
        Plane("u", output_title, output_marks, title=output_title, bounds=output_bounds),
    ]


def _compute_bounds(symbol: str, answers: Answers, min_extent: float) -> Box:
    keys = format_key(symbol, 1), format_key(symbol, 2)
    return compute_symmetric_bounds([answers[key].values for key in keys if key in answers], min_extent=min_extent)
