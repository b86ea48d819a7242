"""Ax = b: the row picture beside the column picture."""

from fractions import Fraction

from ....framework.lesson import Scene
from ....maths import exact
from ....maths.least_squares import compute_residual_norm
from ....numbers import format_number, format_vector, serialise_number
from ....rendering.buttons import LessonLink
from ....rendering.context import Component
from ....rendering.controls import Choice, Slider
from ....rendering.layout import Note
from ....runtime import Context
from ....text import _
from ..content import summarise_system
from ..model import solve_system
from ..state import State
from .column_picture import build_column_picture
from .controls import build_solution_readouts, build_system_controls
from .row_picture import build_row_picture


def build_scene(state: State, _context: Context) -> Scene:
    solution, controls = solve_system(state), build_system_controls(state)
    options = {"rows": _("Equations"), "columns": _("Column space"), "both": _("Side by side")}
    controls.append(Choice("picture", _("Picture"), state.picture, options))
    panels: list[Component] = [] if state.picture == "columns" else [build_row_picture(state)]
    if state.picture != "rows":
        panels.append(build_column_picture(state))
        if state.A.shape[0] != 2:
            value_text = f"{format_number(state.azimuth)}°"
            controls.append(
                Slider("turn", _("Walk round"), state.azimuth, 0, 360, 1, value_text=value_text, play_seconds=8)
            )
    controls += [*build_solution_readouts(solution), *_build_trial_notes(state)]
    controls.append(LessonLink(_("Its SVD"), "svd", {"A": state.A.text}))
    shows_only_lines = state.picture == "rows" and state.A.shape[1] == 2
    return Scene(panels, summarise_system(solution, shows_only_lines), controls)


def _build_trial_notes(state: State) -> list[Component]:
    if state.A.shape[1] != 2 or (state.trial_x is None and state.picture == "columns"):
        return []
    if state.trial_x is None:
        return [Note(_("Drag a blue dot to slide its line, or the diamond to try another x."))]
    x = [Fraction(serialise_number(entry)) for entry in state.trial_x]
    note = _("Your x = {x} has length {length}, and misses by {gap}.")
    residual_norm = compute_residual_norm(state.A, x, state.target.reals[0])
    length = format_number(exact.compute_norm(x))
    return [Note(note.format(x=format_vector(x), length=length, gap=format_number(residual_norm)), strong=True)]
