"""The 3-D pictures, which the tabs show for vectors of length 3."""

import math
from collections.abc import Sequence

import numpy as np

from ....components.camera import build_plotly_button
from ....framework.lesson import Scene
from ....maths.floats import Array
from ....maths.vectors import project_vector, sample_arc
from ....rendering.context import Component
from ....rendering.palette import FOREGROUND, MUTED, SKY, Colour
from ....rendering.panel import LegendEntry
from ....rendering.space import Arrow3D, Curve, Extent, Label3D, Primitive, Space, build_axes, build_disc
from ..content import format_angle
from ..state import State
from .vector_inputs import VECTOR_COLOURS, get_tip


def compute_radius(points: Sequence[Array]) -> float:
    """Return the radius of a ball about the origin that contains `points`, with a margin."""
    return 1.1 * max(math.hypot(*point) for point in points) or 1.0


def build_space_scene(
    state: State,
    summary: str,
    primitives: Sequence[Primitive],
    radius: float,
    controls: Sequence[Component],
    legend: Sequence[LegendEntry] = (),
) -> Scene:
    extent = Extent.from_radius(radius)
    space = Space("space", summary, [*build_axes(radius), *primitives], state.camera, extent, legend=legend)
    return Scene([space], summary, controls, exports=[build_plotly_button()])


def draw_vector(tip: Array, colour: Colour, name: str) -> list[Primitive]:
    """Draw an arrow, and a path to its tip by way of the plane z = 0, which shows its depth."""
    path = np.array([0 * tip, tip * [1, 1, 0], tip])
    return [Curve(path, MUTED, width=1, dashed=True, opacity=0.5), Arrow3D(tip, colour, name, width=3.5)]


def draw_named_vectors(state: State, names: str) -> list[Primitive]:
    return [item for name in names for item in draw_vector(get_tip(state, name), VECTOR_COLOURS[name], name)]


def draw_span(basis: Sequence[Array], radius: float) -> list[Primitive]:
    """Draw the line or the plane that `basis` spans. Any other span is not drawn."""
    directions = np.array([vector / math.hypot(*vector) for vector in basis])
    if len(basis) == 1:
        return [Curve(np.outer([-radius, radius], directions[0]), SKY, width=10, opacity=0.35)]
    return [build_disc(directions, radius, SKY)] if len(basis) == 2 else []


def draw_angle(state: State, radius: float) -> list[Primitive]:
    """Draw the angle between u and v."""
    projection = project_vector(*state.vectors[:2])
    if not projection.degrees:
        return []
    arc = sample_arc(get_tip(state, "u"), get_tip(state, "v"), radius)
    return [Curve(arc, FOREGROUND, width=1.5), Label3D(arc[len(arc) // 2], format_angle(projection))]
