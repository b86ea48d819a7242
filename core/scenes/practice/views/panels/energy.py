"""The singular values, and the energy retained at each rank."""

import numpy as np

from .....numbers import format_percent
from .....rendering.axes import Axis
from .....rendering.context import Component
from .....rendering.marks import Dots, Label, Line, Path
from .....rendering.palette import FOREGROUND, MUTED, PROBE, RESIDUAL
from .....rendering.panel import LegendEntry
from .....rendering.plane import Chart
from .....rendering.shapes import build_bars
from .....rendering.viewport import Mark
from .....text import _
from ...model.exercise import Answers
from ...model.topics.energy import EnergyExercise


def build_panels(exercise: EnergyExercise, answers: Answers, revealed: bool) -> list[Component]:
    rank, count = exercise.get_chosen_rank(answers), len(exercise.sigma)
    kept_count = exercise.rank if rank is None and revealed else rank or 0
    corners = build_bars(range(1, count + 1), exercise.sigma, 0.35)
    marks = [
        Path(corners[:kept_count], PROBE, closed=True, fill=0.6),
        Path(corners[kept_count:], MUTED, closed=True, dashed=True, width=1.5),
    ]
    title, x_axis = _("The singular values"), Axis(0.4, count + 0.6, "k", integer_ticks=True)
    legend = [LegendEntry(_("kept by your rank"), PROBE, "■")]
    y_axis = Axis(0, exercise.sigma[0] + 1, "σ", integer_ticks=True)
    return [
        Chart("bars", title, marks, x_axis, y_axis, title=title, legend=legend),
        _build_energy_chart(exercise, answers, revealed, x_axis),
    ]


def _build_energy_chart(exercise: EnergyExercise, answers: Answers, revealed: bool, x_axis: Axis) -> Chart:
    target = _("target {share}").format(share=format_percent(exercise.target))
    marks: list[Mark] = [Line((1, 0), FOREGROUND, target, through=(1, float(exercise.target)), dashed=True)]
    curve = np.array(list(enumerate(exercise.energy_fractions)), dtype=float)
    if revealed:
        marks += [Path(curve, MUTED), Dots(curve, MUTED)]
    rank = exercise.get_chosen_rank(answers)
    # The fraction at the correct rank is the second answer, so only the student's value is drawn.
    if rank and (revealed or rank != exercise.rank):
        colour = PROBE if rank == exercise.rank else RESIDUAL
        label = format_percent(exercise.energy_fractions[rank])
        marks += [Dots(curve[rank], colour, radius=7), Label(curve[rank], label, colour)]
    elif rank:
        marks.append(Line((0, 1), PROBE, through=curve[rank], width=1, dashed=True))
        if "share" in answers:
            position = rank, answers["share"].values[0]
            marks += [Dots(position, PROBE, radius=7, hollow=True), Label(position, _("your share"), PROBE)]
    title, y_axis = _("Energy kept"), Axis(0, 1.08, format_tick=format_percent)
    return Chart("energy", title, marks, x_axis, y_axis, title=title)
