"""The eigenvalues in the complex plane, with the unit circle."""

import cmath
import math

from ....framework.lesson import Scene
from ....numbers import format_distinct, format_subscript
from ....rendering.bounds import compute_symmetric_bounds
from ....rendering.layout import Readout
from ....rendering.marks import Dots, Label, Path
from ....rendering.palette import MUTED
from ....rendering.panel import LegendEntry
from ....rendering.plane import Plane
from ....rendering.shapes import CIRCLE
from ....rendering.viewport import Mark
from ....text import _
from ..content import summarise_spectrum
from ..model import compute_eigensystem, create_notation
from ..state import State
from .controls import build_matrix_controls, build_multiplicity_table, get_eigenvalue_colour, label_eigenvalue

_MAX_VALUE_LABELS = 6


def build_scene(state: State) -> Scene:
    eigensystem, notation = compute_eigensystem(state.A), create_notation(state, latex=False)
    spaces = eigensystem.eigenspaces
    points = [(space.eigenvalue.real, space.eigenvalue.imag) for space in spaces]
    marks: list[Mark] = [Path(CIRCLE, MUTED, width=1.5, closed=True, fill=0.07)]
    for index, (space, point) in enumerate(zip(spaces, points, strict=True)):
        colour, count = get_eigenvalue_colour(eigensystem, index), space.algebraic_multiplicity
        is_brief = len(spaces) > _MAX_VALUE_LABELS
        label = f"λ{format_subscript(index + 1)}" if is_brief else label_eigenvalue(eigensystem, index, notation)
        angle = 70 if space.is_real else math.degrees(cmath.phase(space.eigenvalue))
        marks += [
            Path([(0, 0), point], colour, width=1, dashed=True, opacity=0.5),
            Dots([point], colour, radius=6, avoid_labels=True),
            Label(point, label + f" (×{count})" * (count > 1), colour, size=15, angle=angle),
        ]
        if count > 1:
            marks.append(Dots([point], colour, radius=10, hollow=True))
    radius = max(abs(space.eigenvalue) for space in spaces)
    summary = summarise_spectrum(eigensystem, notation)
    plane = Plane(
        "spectrum",
        summary,
        marks,
        bounds=compute_symmetric_bounds(points, min_extent=1.25),
        axis_names=(_("real part"), _("imaginary part")),
        legend=[LegendEntry(_("Unit circle, |λ| = 1"), MUTED)],
    )
    controls = [
        *build_matrix_controls(state),
        build_multiplicity_table(eigensystem, notation),
        Readout(_("Largest modulus, |λ|"), format_distinct(radius, 1)),
    ]
    return Scene([plane], summary, controls)
