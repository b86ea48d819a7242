"""The points, with the student's mean and first principal axis."""

import numpy as np

from .....rendering.context import Component
from .....rendering.marks import Arrow, Dots, Handle, Label, Line, Path
from .....rendering.palette import EIGEN, FOREGROUND, PROBE, RESIDUAL
from .....rendering.plane import Plane
from .....rendering.viewport import Mark
from .....text import _
from ...model.exercise import Answers
from ...model.topics.pca import PcaExercise


def build_panels(exercise: PcaExercise, answers: Answers, revealed: bool) -> list[Component]:
    centre = answers["mean"].values if "mean" in answers else np.zeros(2)
    marks: list[Mark] = []
    if revealed:
        mean, axis = np.array([exercise.mean, exercise.axis], dtype=float)
        marks += [
            Line(axis, FOREGROUND, "PC1", through=mean, width=10, opacity=0.25),
            Dots(mean, FOREGROUND, radius=12, shape="diamond", opacity=0.3),
        ]
    answer = answers.get("axis")
    if answer and answer.norm:
        unit = answer.values / answer.norm
        projections = centre + np.outer((exercise.array - centre) @ unit, unit)
        marks += [
            Path(np.stack([exercise.array, projections], axis=1), RESIDUAL, width=1.5, dashed=True),
            Line(unit, EIGEN[0], through=centre),
            Dots(projections, EIGEN[0], hollow=True),
        ]
    tip = answer.values if answer else (2, 0)
    mean_label = _("your mean") if "mean" in answers else _("mean?")
    marks += [
        Dots(exercise.array, FOREGROUND, radius=6),
        Arrow(tip, EIGEN[0], "PC1" if answer else "PC1?", dashed=not answer),
        Label(centre, mean_label, PROBE),
        Handle("axis", tip, EIGEN[0], _("Your answer for {label}").format(label="PC1")),
        Handle("mean", centre, PROBE, _("Mean"), shape="diamond"),
    ]
    low, high = np.minimum(exercise.array.min(axis=0), -2) - 1, exercise.array.max(axis=0) + 1
    description = _("The points, and their projections on to your line through your mean.")
    bounds = low[0], high[0], low[1], high[1]
    return [Plane("plane", description, marks, bounds=bounds, axis_names=("x", "y"))]
