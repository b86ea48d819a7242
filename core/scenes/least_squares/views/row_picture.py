"""The row picture: each equation is a line, and x̂ is their least-squares intersection."""

import math

import numpy as np

from ....maths import exact
from ....maths.floats import Array
from ....numbers import format_linear_combination, format_number
from ....rendering.axes import Axis
from ....rendering.bounds import compute_drag_bounds
from ....rendering.contours import Contours
from ....rendering.marks import Dots, Handle, Label, Line, Path
from ....rendering.palette import FOREGROUND, MUTED, RESIDUAL
from ....rendering.panel import LegendEntry
from ....rendering.plane import Chart, Plane
from ....rendering.shapes import CIRCLE
from ....rendering.viewport import Mark
from ....text import _
from ..model import solve_system
from ..state import State
from .marks import SOLUTION_COLOUR, TARGET_COLOUR, list_subscripted_names

_MAX_LABELLED_LINES = 4


def build_row_picture(state: State) -> Plane | Chart:
    return _build_line_plane(state) if state.A.shape[1] == 2 else _build_comparison_chart(state)


def _build_line_plane(state: State) -> Plane:
    solution = np.array(solve_system(state).x, dtype=float)
    trial_x = solution if state.trial_x is None else np.array(state.trial_x)
    equations = enumerate(zip(state.A.array, state.target.array[0], strict=True), 1)
    # The point of each line that is nearest to the origin. A row of zeros has no line.
    anchors = {number: row * b / np.dot(row, row) for number, (row, b) in equations if row.any()}
    bounds = compute_drag_bounds([solution, trial_x, *(1.2 * anchor for anchor in anchors.values())], min_extent=3)
    marks = [*_build_minimiser_set(state, solution), *_build_residual_contour(state, trial_x, solution)]
    # Lines of neighbouring slopes are labelled at opposite ends, so that their labels do not overlap.
    by_slope = sorted(anchors, key=lambda number: math.atan2(*state.A.array[number - 1]) % math.pi)
    for number, anchor in anchors.items():
        row, b = state.A.array[number - 1], state.target.array[0, number - 1]
        equation = f"{format_linear_combination(row.tolist(), list_subscripted_names('x', 2))} = {format_number(b)}"
        label = equation if len(anchors) <= _MAX_LABELLED_LINES else ""
        direction = np.array([-row[1], row[0]]) / math.hypot(*row)
        # The offset avoids the handle of x, which is often near this point.
        handle_position = anchor - direction * bounds[1] * 0.55
        label_side = (1 if tuple(row) > (0, 0) else -1) * (-1) ** by_slope.index(number)
        description = _("Slide the line of equation {number}").format(number=number)
        marks += [
            Line(label_side * direction, FOREGROUND, label, through=anchor, inline_label=True, width=1.6, opacity=0.8),
            Handle("row", handle_position, TARGET_COLOUR, description, solid=True, index=number - 1),
        ]
    marks += [
        Dots(solution, SOLUTION_COLOUR, radius=5),
        Label(solution, "x̂", SOLUTION_COLOUR, size=16),
        Handle("x", trial_x, SOLUTION_COLOUR, _("A rival x"), shape="diamond"),
    ]
    title = _("Rows: each equation is a line")
    return Plane("rows", title, marks, title=title, bounds=bounds, axis_names=("x₁", "x₂"))


def _build_residual_contour(state: State, trial_x: Array, solution: Array) -> list[Mark]:
    """Draw the level set of ‖b − Ax‖ through `trial_x`."""

    def compute_excess_residual(x: Array, y: Array) -> Array:
        return np.linalg.norm((np.stack([x, y], axis=-1) - solution) @ state.A.array.T, axis=-1)

    level = float(compute_excess_residual(*trial_x))
    return [Contours(compute_excess_residual, [level], MUTED, width=1.5, dashed=True)] if level else []


def _build_minimiser_set(state: State, solution: Array) -> list[Mark]:
    """At rank 1 the minimisers form a line, tangent at x̂ to a circle about the origin."""
    if solve_system(state).rank != 1:
        return []
    null_vector = np.array(exact.find_null_space(state.A)[0], dtype=float)
    return [
        Line(null_vector, SOLUTION_COLOUR, through=solution, width=12, opacity=0.22),
        Path(CIRCLE * math.hypot(*solution), MUTED, width=1, closed=True, dashed=True),
    ]


def _build_comparison_chart(state: State) -> Chart:
    """Without exactly two unknowns there are no lines, so compare each equation's two sides."""
    sides = np.array([state.target.reals[0], solve_system(state).projection], dtype=float)
    numbers = np.arange(1, sides.shape[1] + 1)
    targets, projections = (np.column_stack([numbers, side]) for side in sides)
    marks: list[Mark] = [
        Line((1, 0), MUTED, width=1),
        Path(np.stack([targets, projections], axis=1), RESIDUAL, dashed=True),
        Dots(targets, TARGET_COLOUR, radius=9, hollow=True),
        Dots(projections, SOLUTION_COLOUR, radius=5),
    ]
    title = _("Rows: both sides")
    legend = [LegendEntry("b", TARGET_COLOUR, "○"), LegendEntry("Ax̂", SOLUTION_COLOUR, "●")]
    x_axis = Axis(0.4, len(numbers) + 0.6, _("Equation"), integer_ticks=True)
    y_axis = Axis(*compute_drag_bounds(sides, min_extent=1)[2:], format_tick=format_number)
    return Chart("sides", title, marks, x_axis, y_axis, title=title, legend=legend)
