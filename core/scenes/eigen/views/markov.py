"""A Markov matrix as flows on a graph, and its distribution on the way to the steady state."""

from dataclasses import dataclass

import numpy as np

from ....framework.lesson import Scene
from ....maths.eigen.markov import list_unit_sums
from ....maths.floats import Array
from ....numbers import format_distinct, format_number, format_percent, format_subscript, format_vector
from ....rendering.axes import Axis
from ....rendering.context import Component
from ....rendering.controls import Choice, TextField
from ....rendering.layout import Readout
from ....rendering.marks import Arrow, Label, Line, Path
from ....rendering.markup import Markup, render_tag
from ....rendering.palette import CATEGORIES, FOREGROUND, Colour
from ....rendering.plane import Chart, Plane
from ....rendering.shapes import CIRCLE
from ....rendering.viewport import Mark, Viewport
from ....text import N_, _
from ..content import summarise_chain
from ..model import compute_markov_run, create_notation
from ..state import State
from .controls import build_iteration_slider, build_matrix_controls, build_presets
from .series import build_step_axis, draw_series

_PRESET_MATRICES = {
    N_("Tomorrow's weather"): "0.8 0.3 0.2;0.1 0.5 0.3;0.1 0.2 0.5",
    N_("Two states, rows summing to 1"): "0.9 0.1;0.5 0.5",
    N_("Links between four web pages"): "0 0 1 1/2;1/3 0 0 0;1/3 1/2 0 1/2;1/3 1/2 0 0",
    N_("A walk with two absorbing ends"): "0 1/2 0 0;1/2 0 0 0;1/2 0 1 0;0 1/2 0 1",
    N_("A chain that never settles"): "0 1 0;1/2 0 1/2;0 1 0",
}
_MAX_LABELLED_EDGES = 16
_CURVE_TIMES = np.linspace(0, 1, 41)


@dataclass(frozen=True)
class _StateLabel:
    """A state's name above its probability, centred on `position`."""

    position: Array
    name: str
    probability: str

    def render_svg(self, viewport: Viewport) -> Markup:
        (x, y), size = viewport.to_pixels(self.position).tolist(), 14 * viewport.context.ui_scale
        viewport.labels.reserve_space(x, y, 1.2 * size)
        return render_tag(
            "g",
            render_tag("text", self.name, x=f"{x:.1f}", y=f"{y - 0.15 * size:.1f}", font_weight=700),
            render_tag("text", self.probability, x=f"{x:.1f}", y=f"{y + 0.9 * size:.1f}"),
            fill=viewport.context.resolve_colour(FOREGROUND),
            font_size=f"{size:g}",
        )


def build_scene(state: State) -> Scene:
    controls = build_matrix_controls(state, _PRESET_MATRICES)
    if (run := compute_markov_run(state)) is None:
        presets = build_presets(_("Type a Markov matrix, or choose one:"), _PRESET_MATRICES, menu=False)
        return Scene([presets], _explain_refusal(state), controls)
    n, summary = state.iteration_count, summarise_chain(run, create_notation(state, latex=False))
    distribution, limit = run.distributions[n], np.array(run.limit, dtype=float)
    extent = 1.75 if state.A.array.trace() else 1.35  # Loops need room outside the ring of states.
    graph = Plane(
        "graph",
        summary,
        _draw_graph(run.chain.eigensystem.array, distribution),
        bounds=(-extent, extent, -extent, extent),
        grid=False,
        title=_("Arrows show chances; their width is the flow"),
        weight=1.4,
    )
    names = [f"p{format_subscript(i + 1)}" for i in range(len(limit))]
    marks: list[Mark] = [
        *(Line((1, 0), _get_state_colour(i), through=(0, p), width=1, dashed=True) for i, p in enumerate(limit)),
        *draw_series(run.distributions[: n + 1], CATEGORIES, names),
    ]
    chart = Chart("history", summary, marks, build_step_axis(n), Axis(-0.03, 1.03), title=_("Dashed: the steady state"))
    start_text = state.start_weights.text if state.start_weights else " ".join(map(format_number, run.start))
    controls += [TextField("p", _("Starting distribution"), start_text), build_iteration_slider(state)]
    readouts: list[Component] = [
        Readout(_("After {n} steps").format(n=n), format_vector(distribution)),
        Readout(_("Steady state"), format_vector(limit)),
    ]
    if len(list_unit_sums(state.A)) == 2:
        options = {"columns": _("From column to row"), "rows": _("From row to column")}
        controls.append(Choice("sums", _("Rows and columns both sum to 1. Read the moves"), run.sums, options))
    return Scene([graph, chart], summary, [*controls, *readouts])


def _get_state_colour(index: int) -> Colour:
    return CATEGORIES[index % len(CATEGORIES)]


def _explain_refusal(state: State) -> str:
    if (state.A.array < 0).any():
        return _("A is not a Markov matrix: it has a negative entry, which cannot be a probability.")
    text = _(
        "A is not a Markov matrix: every column, or every row, must sum to exactly 1. "
        "Its columns sum to {columns}, and its rows to {rows}."
    )
    columns, rows = (", ".join(format_distinct(total, 1) for total in state.A.array.sum(axis=axis)) for axis in (0, 1))
    return text.format(columns=columns, rows=rows)


def _draw_graph(transitions: Array, distribution: Array) -> list[Mark]:
    """States lie on the unit circle, as complex numbers. `transitions[i, j]` is the probability from j to i."""
    size = len(transitions)
    centres = np.exp(1j * ((np.pi if size == 2 else np.pi / 2) - 2 * np.pi * np.arange(size) / size))
    radius = min(0.27, 2 / size)
    is_labelled = np.count_nonzero(transitions) <= _MAX_LABELLED_EDGES
    marks: list[Mark] = []
    for source, (centre, share) in enumerate(zip(centres.tolist(), distribution.tolist(), strict=True)):
        colour, position = _get_state_colour(source), _to_points(centre)
        for target in np.flatnonzero(transitions[:, source]):
            probability, curve = transitions[target, source], _trace_edge(centre, centres[target], radius)
            width = 1 + 16 * probability * share
            marks += [
                Path(curve[:-2], colour, width=width, opacity=0.75 if is_labelled else 0.45),
                Arrow(curve[-1], colour, tail=curve[-6], width=min(1.5 + width / 2, 5)),
            ]
            if is_labelled:
                middle = curve[len(curve) // 2]
                dx, dy = middle - (curve[0] + curve[-1]) / 2
                marks.append(Label(middle, format_number(probability), colour, angle=np.degrees(np.arctan2(dy, dx))))
        marks += [
            Path(position + radius * CIRCLE, colour, closed=True),
            Path(position + radius * np.sqrt(share) * CIRCLE, colour, width=0, closed=True, fill=0.35),
            _StateLabel(position, str(source + 1), format_percent(share, 2)),
        ]
    return marks


def _trace_edge(source: complex, target: complex, radius: float) -> Array:
    """Return a curve (n, 2) between the rims of two states. Opposite edges bend apart, and a loop points outwards."""
    if source == target:
        curve = source * (1 + 1.35 * radius - 0.75 * radius * np.exp(2j * np.pi * _CURVE_TIMES))
    else:
        curve = source + (target - source) * (_CURVE_TIMES + 0.45j * _CURVE_TIMES * (1 - _CURVE_TIMES))
    return _to_points(curve[np.minimum(abs(curve - source), abs(curve - target)) > 1.02 * radius])


def _to_points(numbers: complex | np.ndarray) -> Array:
    return np.stack([np.real(numbers), np.imag(numbers)], axis=-1)
