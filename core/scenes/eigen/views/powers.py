"""Power iteration: the direction of Aⁿx, and the estimate of the dominant eigenvalue."""

from ....framework.lesson import Scene
from ....numbers import format_number, format_subscript, format_superscript, format_vector
from ....rendering.axes import Axis
from ....rendering.layout import Readout
from ....rendering.marks import Line
from ....rendering.palette import BASIS, CATEGORIES, EIGEN, FOREGROUND, SKY
from ....rendering.plane import Chart
from ....text import _
from ..content import summarise_powers
from ..model import compute_eigensystem, compute_powers, create_notation, get_start
from ..state import State
from .controls import (
    build_iteration_slider,
    build_matrix_controls,
    build_start_field,
    get_eigenvalue_colour,
    label_eigenvalue,
)
from .series import build_step_axis, draw_series

_ENTRY_COLOURS = [*BASIS[:2], *(colour for colour in CATEGORIES if colour not in (*BASIS, *EIGEN, SKY, FOREGROUND))]
"""The eigenvalues and their estimate have the others, and SKY is too close to the blue of λ₃."""


def build_scene(state: State) -> Scene:
    eigensystem, notation = compute_eigensystem(state.A), create_notation(state, latex=False)
    powers, n = compute_powers(state.A, get_start(state)), state.iteration_count
    iteration, summary = powers.iteration, summarise_powers(eigensystem, powers, notation)
    directions, estimates = iteration.directions[: n + 1], iteration.estimates[: n + 1]
    entry_names = [f"x{format_subscript(i + 1)}" for i in range(eigensystem.size)]
    direction_marks = draw_series(directions, _ENTRY_COLOURS, entry_names)
    estimate_marks, levels = draw_series(estimates[:, None], [FOREGROUND]), [*iteration.estimates]
    for term in powers.closed_form.leading_terms:
        if term.space.is_real:
            index, level = eigensystem.eigenspaces.index(term.space), term.space.eigenvalue.real
            label, colour = label_eigenvalue(eigensystem, index, notation), get_eigenvalue_colour(eigensystem, index)
            estimate_marks.insert(0, Line((1, 0), colour, label, through=(0, level), dashed=True))
            levels.append(level)
    margin = 0.15 * (max(levels) - min(levels))
    panels = [
        Chart(
            "direction",
            summary,
            direction_marks,
            build_step_axis(n),
            Axis(-1.1, 1.1),
            title=_("Entries of the unit vector along Aⁿx"),
        ),
        Chart(
            "estimate",
            summary,
            estimate_marks,
            build_step_axis(n),
            Axis(min(levels) - margin, max(levels) + margin),
            title=_("Estimate of λ: the Rayleigh quotient"),
        ),
    ]
    iterate = iteration.iterates[n] if n < len(iteration.iterates) else (0,) * eigensystem.size
    controls = [
        *build_matrix_controls(state),
        build_start_field(powers.start.text),
        build_iteration_slider(state),
        Readout(f"A{format_superscript(n)}x", notation.format_brief_tuple(iterate)),
    ]
    if n < len(estimates):
        controls += [
            Readout(_("Unit vector along it"), format_vector(directions[n])),
            Readout(_("Estimate of λ"), format_number(estimates[n], 7)),
        ]
    return Scene(panels, summary, controls)
