"""The orbit x, Ax, A²x, …, whose direction converges to the dominant eigenline."""

import numpy as np

from ....framework.lesson import Scene
from ....maths.floats import Array
from ....maths.motion import compute_orbit
from ....numbers import format_number, format_superscript, format_vector
from ....rendering.bounds import compute_symmetric_bounds
from ....rendering.context import Component
from ....rendering.controls import Slider
from ....rendering.marks import Arrow, Dots, Label, Path
from ....rendering.palette import PROBE
from ....rendering.plane import Plane
from ....rendering.table import Table
from ....rendering.viewport import Mark
from ....text import _
from ..content import summarise_orbit
from ..model import compute_eigensystem, find_dominant_index, get_probe
from ..state import MAX_ITERATIONS, State
from .controls import build_eigenvalue_readouts, build_matrix_field
from .marks import build_probe_handle, draw_eigenlines

_MAX_TABLE_ROWS = 9
_MAX_LABELS = 4


def build_scene(state: State) -> Scene:
    eigensystem, x = compute_eigensystem(state), get_probe(state)
    orbit = compute_orbit(eigensystem, x, MAX_ITERATIONS)
    magnitudes = np.abs(orbit).max(axis=1)
    # The bounds contain the first few points; rays show the directions of the rest.
    visible_points = np.vstack([(0, 0), orbit[magnitudes <= 8 * magnitudes[0]]])
    extent = compute_symmetric_bounds(visible_points, margin=1)[1]
    margin = extent / 3
    (left, bottom), (right, top) = visible_points.min(axis=0) - margin, visible_points.max(axis=0) + margin
    points = orbit[: state.iteration_count + 1]
    summary = summarise_orbit(eigensystem, x)
    marks = [
        *_draw_rays(points, 6 * extent),
        *draw_eigenlines(eigensystem, highlighted_index=find_dominant_index(eigensystem)),
        Path(points, PROBE, width=1, dashed=True),
        Dots(points, PROBE),
        Arrow(points[-1], PROBE, width=2.5),
        *(Label(point, _label_iterate(n), PROBE, optional=True) for n, point in enumerate(points[:_MAX_LABELS])),
        build_probe_handle(x),
    ]
    controls: list[Component] = [
        build_matrix_field("A", state.A),
        Slider("n", _("Steps, n"), state.iteration_count, 0, MAX_ITERATIONS, 1, play_seconds=8),
        *build_eigenvalue_readouts(eigensystem),
        _build_orbit_table(points),
    ]
    return Scene([Plane("orbit", summary, marks, bounds=(left, right, bottom, top))], summary, controls)


def _draw_rays(points: Array, length: float) -> list[Mark]:
    """The direction of each point, darker for later ones."""
    return [
        Path([(0, 0), point / norm * length], PROBE, width=1, opacity=0.15 + 0.5 * n / len(points))
        for n, point in enumerate(points)
        if (norm := np.hypot(*point))
    ]


def _label_iterate(n: int) -> str:
    return ("x", "Ax")[n] if n < 2 else f"A{format_superscript(n)}x"


def _build_orbit_table(points: Array) -> Table:
    lengths = np.hypot(points[:, 0], points[:, 1])
    indices = range(len(points))[-_MAX_TABLE_ROWS:]
    return Table(
        _("The orbit"),
        [[format_vector(points[n], 4), format_number(lengths[n] / lengths[n - 1], 4) if n else ""] for n in indices],
        columns=["Aⁿx", _("Growth")],
        row_names=[str(n) for n in indices],
    )
