"""Gradient descent, Newton's method and BFGS, from one start."""

import math

import numpy as np

from ....framework.lesson import Scene
from ....maths.calculus.optimisers import Trajectory
from ....numbers import format_number, format_vector
from ....rendering.context import Component
from ....rendering.controls import Slider
from ....rendering.layout import Column, Note
from ....rendering.marks import Dots, Label, Path
from ....rendering.panel import LegendEntry
from ....rendering.plane import Plane
from ....rendering.table import Table
from ....rendering.viewport import Mark
from ....text import _
from ..content.summaries import OPTIMISER_LABELS, OUTCOME_LABELS, summarise_race
from ..model import expand_at_point
from ..model.race import RateLimit, classify_outcome, run_race
from ..model.terrain import compute_terrain
from ..state import MAX_STEPS, State
from . import contour_map
from .controls import build_function_controls, build_point_handle
from .race_charts import OPTIMISER_STYLES, OptimiserStyle, build_contraction_chart, build_convergence_chart


def build_scene(state: State) -> Scene:
    expansion, terrain = expand_at_point(state), compute_terrain(state)
    race = run_race(state, expansion)
    trajectories, limit = race.trajectories, race.rate_limit
    summary = summarise_race(race, expansion, state.learning_rate)
    marks = [contour_map.build_layer(terrain, show_classes=False)]
    for name, trajectory in trajectories.items():
        marks += _build_trajectory_marks(trajectory, OPTIMISER_STYLES[name])
        marks += _label_exit(name, trajectory, terrain.half_width)
    marks.append(build_point_handle(state, _("The start of the race")))
    legend = [
        LegendEntry(_(OPTIMISER_LABELS[name]), style.colour, style.symbol) for name, style in OPTIMISER_STYLES.items()
    ]
    plane = Plane("map", summary, marks, bounds=terrain.bounds, axis_names=("x", "y"), legend=legend, weight=1.4)
    controls: list[Component] = [
        *build_function_controls(state, terrain, _("Start")),
        *_build_rate_controls(state, limit),
        Slider("n", _("Steps allowed"), state.max_steps, 0, MAX_STEPS, 1, play_seconds=20),
        _build_results_table(trajectories),
    ]
    charts = Column([build_convergence_chart(trajectories), build_contraction_chart(state.learning_rate, limit)])
    return Scene([plane, charts], summary, controls)


def _build_trajectory_marks(trajectory: Trajectory, style: OptimiserStyle) -> list[Mark]:
    end = Dots(trajectory.points[-1], style.colour, radius=8, shape=style.shape, hollow=True)
    marks = [*style.build_marks(trajectory.points), end]
    if trajectory.rejected_point:
        marks += [
            Path([trajectory.points[-1], trajectory.rejected_point], style.colour, dashed=True),
            Label(trajectory.rejected_point, _("No value"), style.colour),
        ]
    return marks


def _label_exit(name: str, trajectory: Trajectory, half_width: float) -> list[Mark]:
    """Label the point where a run that ends outside the map last leaves it."""
    is_inside = np.abs(trajectory.points).max(axis=1) <= half_width
    if is_inside[-1] or not is_inside.any():
        return []
    inside, outside = trajectory.points[np.flatnonzero(is_inside)[-1] :][:2]
    step = outside - inside
    fraction = min((math.copysign(half_width, dx) - x) / dx for x, dx in zip(inside, step, strict=True) if dx)
    text = _("{method} leaves the map").format(method=_(OPTIMISER_LABELS[name]))
    return [Label(inside + fraction * step, text, OPTIMISER_STYLES[name].colour, size=13)]


def _build_rate_controls(state: State, limit: RateLimit | None) -> list[Component]:
    log_rate = math.log10(state.learning_rate)
    tick = math.log10(limit.rate) if limit else None
    # The range includes the tick, and is constant while the slider moves.
    required = [-4, 0.5, log_rate, *([] if tick is None else [math.floor(tick), math.ceil(tick)])]
    low, high = max(-12, round(min(required), 2)), min(6, round(max(required), 2))
    if limit is None:
        note = _("f does not curve up here, so curvature sets no limit on η.")
    elif limit.at_minimum:
        note = _("Tick: 2/λmax = {limit}, at the minimum {point}.")
    else:
        note = _("Tick: 2/λmax = {limit}, at the start.")
    if limit:
        note = note.format(limit=format_number(limit.rate), point=format_vector(limit.point, scale=1e3))
    label, value_text = _("Descent's step size, η"), format_number(state.learning_rate)
    return [Slider("log_rate", label, round(log_rate, 2), low, high, value_text=value_text, tick=tick), Note(note)]


def _build_results_table(trajectories: dict[str, Trajectory]) -> Table:
    rows = [[str(path.step_count), _(OUTCOME_LABELS[classify_outcome(path)])] for path in trajectories.values()]
    names = [_(label) for label in OPTIMISER_LABELS.values()]
    return Table(_("The race"), rows or [["–", "–"]] * len(names), columns=[_("Steps"), _("Ending")], row_names=names)
