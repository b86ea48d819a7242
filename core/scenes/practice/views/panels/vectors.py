"""The given vectors, and the path that the student's weights take."""

import numpy as np

from .....maths.floats import Array
from .....rendering.bounds import compute_symmetric_bounds
from .....rendering.context import Component
from .....rendering.marks import Arrow, Dots, Label
from .....rendering.palette import BASIS
from .....rendering.plane import Plane
from .....rendering.viewport import Mark
from .....text import _
from ...model.exercise import Answers
from ...model.topics.vectors import VectorsExercise


def build_panels(exercise: VectorsExercise, answers: Answers, revealed: bool) -> list[Component]:
    marks: list[Mark] = [Arrow(tip, BASIS[i], name) for i, (name, tip) in enumerate(exercise.vectors.items())]
    points: Array = np.array(list(exercise.vectors.values()), dtype=float)
    if revealed or "weights" in answers:
        weights = np.array(exercise.weights, dtype=float) if revealed else answers["weights"].values
        corner, end = weights[0] * exercise.array[0], weights @ exercise.array
        points = np.vstack([points, corner, end])
        marks += [
            Arrow(corner, BASIS[0], width=2, dashed=True),
            Arrow(end, BASIS[1], tail=corner, width=2, dashed=True),
            Dots(end),
            Label(end, "au + bv"),
        ]
    description = _("u, v and w, and where your weights lead.")
    return [Plane("plane", description, marks, bounds=compute_symmetric_bounds(points))]
