"""The student's eigenvectors and their images under A."""

import numpy as np

from .....numbers import format_number, format_subscript
from .....rendering.bounds import compute_symmetric_bounds
from .....rendering.context import Component
from .....rendering.marks import Arrow, Label, Line
from .....rendering.palette import EIGEN, FOREGROUND
from .....rendering.plane import Plane
from .....rendering.viewport import Mark
from .....text import _
from ...model.exercise import Answers, format_key
from ...model.topics.eigen import EigenExercise
from .marks import build_solution_line, build_vector_marks

# No generated problem has an eigenvector along either of these.
_DEFAULT_TIPS = np.array([(-1.2, 0.3), (0.3, 1.2)])


def build_panels(exercise: EigenExercise, answers: Answers, revealed: bool) -> list[Component]:
    if exercise.size == 3:
        return [_build_angle_plane(exercise, i, answers, revealed) for i in range(1, len(exercise.values) + 1)]
    marks: list[Mark] = []
    if revealed:
        pairs = zip(exercise.vectors, exercise.values, strict=True)
        marks += [build_solution_line(v, FOREGROUND, f"λ = {format_number(value)}") for v, value in pairs]
    tips = []
    for i, default_tip in enumerate(_DEFAULT_TIPS[: len(exercise.values)]):
        key, label = format_key("v", i + 1), f"v{format_subscript(i + 1)}"
        tip = answers[key].values if key in answers else default_tip
        tips += [tip, exercise.array @ tip]
        marks.append(Arrow(tips[-1], EIGEN[i], "A" + label, width=5, opacity=0.5))
        marks += build_vector_marks(key, label, answers, EIGEN[i], default_tip)
    description = _("Your vectors, each with its line and with where A sends it.")
    return [Plane("plane", description, marks, bounds=compute_symmetric_bounds(tips, min_extent=3))]


def _build_angle_plane(exercise: EigenExercise, number: int, answers: Answers, revealed: bool) -> Plane:
    """Draw v and Av in the plane that they span, which preserves their angle."""
    label, colour = f"v{format_subscript(number)}", EIGEN[number - 1]
    answer = answers.get(format_key("v", number))
    vector = answer.values if answer else np.array(exercise.vectors[number - 1], float) * revealed
    marks: list[Mark] = [Line((1, 0), colour, width=1, dashed=True)]
    image = (0.0, 0.0)
    if length := np.linalg.norm(vector):
        unit = vector / length
        parallel_component = float(unit @ exercise.array @ unit)
        image = parallel_component, float(np.linalg.norm(exercise.array @ unit - parallel_component * unit))
        marks += [Arrow(image, colour, width=5, opacity=0.5), Label(image, "A" + label, colour, angle=90)]
    marks += [Arrow((1, 0), colour, dashed=not length), Label((1, 0), label + "?" * (not length), colour, angle=-90)]
    title = _("{label} and its image, laid flat").format(label=label)
    bounds = compute_symmetric_bounds(image, margin=1.4, min_extent=1.5)
    return Plane(f"flat{number}", title, marks, title=title, bounds=bounds, grid=False)
