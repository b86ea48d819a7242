"""The column picture: b, and its projection on to the column space."""

import math

import numpy as np

from ....maths import exact
from ....maths.floats import Array
from ....rendering.bounds import compute_drag_bounds
from ....rendering.marks import Arrow, Dots, Grid, Handle, Label, Line, Path
from ....rendering.palette import MUTED, RESIDUAL, SKY
from ....rendering.plane import Plane
from ....rendering.right_angle import RightAngle
from ....rendering.shapes import CIRCLE
from ....rendering.viewport import Mark
from ....text import N_, _
from ..model import solve_system
from ..state import State
from .marks import SOLUTION_COLOUR, TARGET_COLOUR, get_column_colour, list_subscripted_names

_TITLE = N_("Columns: mix them to reach b")
_ELEVATION = math.radians(30)
_GRID_OFFSETS = np.linspace(-1, 1, 9)


def build_column_picture(state: State) -> Plane:
    return _build_planar_view(state) if state.A.shape[0] == 2 else _build_oblique_view(state)


def _build_planar_view(state: State) -> Plane:
    columns, b, solution = state.A.array.T, state.target.array[0], solve_system(state)
    projection = np.array(solution.projection, dtype=float)
    marks: list[Mark] = []
    if solution.rank == 1:
        marks += _build_span_line(max(columns, key=lambda column: math.hypot(*column)))
    elif solution.rank == len(columns):
        marks.append(Grid(state.A.array, SKY))
    marks += _build_vector_marks(state, columns, b, projection)
    description = _("Column {number} of {name}")
    marks += [
        Handle("column", tip, get_column_colour(j), description.format(number=j + 1, name="A"), index=j)
        for j, tip in enumerate(columns)
    ]
    marks.append(Handle("b", b, TARGET_COLOUR, _("The target b"), shape="diamond"))
    title = _(_TITLE)
    return Plane("columns", title, marks, title=title, bounds=compute_drag_bounds([*columns, b], min_extent=3))


def _build_oblique_view(state: State) -> Plane:
    """Draw the column space as a horizontal plane and the residual as vertical, in any dimension."""
    solution = solve_system(state)
    if solution.rank > 2:
        columns, projection = (np.zeros((0, 2)), np.array([float(exact.compute_norm(solution.projection)), 0]))
        title = _("Columns: a slice of their space, through b")
    else:
        basis = _compute_column_basis(state)
        columns, projection = state.A.array.T @ basis, np.array(solution.projection, dtype=float) @ basis
        title = _("Columns: their space is the floor") if solution.rank == 2 else _(_TITLE)
    points = np.array([(0, 0), *columns, projection])
    residual_norm = float(exact.compute_norm(solution.residual))
    centre = (points.min(axis=0) + points.max(axis=0)) / 2
    radius = 1.2 * max(np.hypot(*(points - centre).T).max(), residual_norm / 2) or 1.0
    # At azimuth 0, the sum of the columns points 30° anticlockwise from the screen's x axis.
    x, y = np.sum([(0, 0), *columns], axis=0)
    angle = math.radians(state.azimuth + 30) - math.atan2(y, x)
    cos, sin = math.cos(angle), math.sin(angle)
    to_screen = np.array([[cos, sin], [-sin, cos]]) * [1, math.sin(_ELEVATION)]
    residual_offset, (centre_x, centre_y) = np.array([0, residual_norm * math.cos(_ELEVATION)]), centre @ to_screen
    marks: list[Mark] = []
    if solution.rank == 1:
        marks += _build_span_line(to_screen[0])
    elif solution.rank:
        marks += _build_span_disc(centre @ to_screen, radius * to_screen)
    marks += _build_vector_marks(
        state, columns @ to_screen, projection @ to_screen + residual_offset, projection @ to_screen
    )
    half_width, half_height = 1.05 * radius, 0.7 * radius
    bounds = (
        centre_x - half_width,
        centre_x + half_width,
        centre_y - half_height,
        centre_y + half_height + residual_offset[1],
    )
    return Plane("floor", title, marks, title=title, bounds=bounds, grid=False)


def _compute_column_basis(state: State) -> Array:
    """Orthonormalise the pivot columns, and pad with zero columns to shape (row count, 2)."""
    Q, R = np.linalg.qr(state.A.array[:, list(exact.reduce_rows(state.A).pivots)])
    return np.pad(Q * np.copysign(1, R.diagonal()), [(0, 0), (0, 2 - Q.shape[1])])


def _build_span_disc(centre: Array, axes: Array) -> list[Mark]:
    """Draw a disc with grid lines."""
    half_lengths = np.sqrt(1 - _GRID_OFFSETS**2)
    chords = np.stack([np.column_stack([_GRID_OFFSETS, sign * half_lengths]) for sign in (-1, 1)], axis=1)
    grid_lines, boundary = np.concatenate([chords, chords[..., ::-1]]), centre + CIRCLE @ axes
    return [
        Path(boundary, SKY, width=1, closed=True, fill=0.14),
        Path(centre + grid_lines @ axes, SKY, width=1, opacity=0.35),
        Label(boundary[boundary[:, 1].argmin()], _("column space"), MUTED),
    ]


def _build_span_line(direction: Array) -> list[Mark]:
    return [
        Line(direction, SKY, width=12, opacity=0.3),
        Line(direction, MUTED, _("column space"), width=1, opacity=0.5),
    ]


def _build_vector_marks(state: State, columns: Array, b: Array, projection: Array) -> list[Mark]:
    names, solution = list_subscripted_names("a", len(columns)), solve_system(state)
    marks: list[Mark] = [Dots((0, 0), MUTED, radius=3)]
    if len(columns):
        weights = np.array(solution.x, dtype=float)
        partial_sums = np.cumsum([(0, 0), *(columns * weights[:, None])], axis=0)
        marks += [
            Path(partial_sums[j : j + 2], get_column_colour(j), width=1.5, dashed=True, opacity=0.8)
            for j in range(len(columns))
        ]
    marks += [Arrow(tip, get_column_colour(j), names[j]) for j, tip in enumerate(columns)]
    if solution.is_consistent:
        marks.append(Arrow(b, TARGET_COLOUR, "b = Ax̂"))
    else:
        marks += [
            Arrow(projection, SOLUTION_COLOUR, "Ax̂"),
            Path([projection, b], RESIDUAL, width=2.5, dashed=True),
            RightAngle(projection, -projection, b - projection),
            Arrow(b, TARGET_COLOUR, "b"),
            Label((projection + b) / 2, _("residual"), RESIDUAL, optional=True),
        ]
    if state.trial_x is not None and state.A.shape[1] == 2:
        trial_image = np.array(state.trial_x) @ columns
        marks += [
            Path([trial_image, b], MUTED, width=1.5, dashed=True),
            Dots(trial_image, SOLUTION_COLOUR, radius=5, shape="diamond"),
            Label(trial_image, "Ax", SOLUTION_COLOUR),
        ]
    return marks
