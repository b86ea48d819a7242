"""A 3×3 matrix moves a cube, while its eigenlines and invariant planes stay put."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from ....components.camera import build_plotly_button
from ....components.notation import Notation
from ....framework.lesson import Scene
from ....maths.eigen import Eigensystem
from ....maths.eigen.geometry import Subspace, interpolate_space
from ....maths.floats import Array
from ....numbers import format_number, format_subscript
from ....rendering.context import Component
from ....rendering.controls import Slider, Toggle
from ....rendering.layout import Collapsible, Readout
from ....rendering.palette import FOREGROUND, MUTED
from ....rendering.shapes import CIRCLE
from ....rendering.space import Arrow3D, Camera, Curve, Extent, Label3D, Primitive, Space, build_axes, build_disc
from ....text import _
from ..content import summarise_space
from ..model import compute_eigensystem, compute_geometry, create_notation, get_start
from ..state import DEFAULT_CAMERA, State
from .controls import build_matrix_controls, build_start_field, get_eigenvalue_colour, label_eigenvalue

_MAX_VISIBLE_STRETCH = 30
_HALF_WIDTH, _LABEL_MARGIN = 1.2, 0.12
"""In view units, in which the farthest point is 1 from the origin."""
_EDGES_ALONG_X = np.array([[(-0.5, y, z), (0.5, y, z)] for y, z in product((-0.5, 0.5), repeat=2)])
_CUBE_EDGES = np.concatenate([np.roll(_EDGES_ALONG_X, shift, axis=2) for shift in range(3)])


def build_scene(state: State) -> Scene:
    eigensystem, notation = compute_eigensystem(state.A), create_notation(state, latex=False)
    geometry, start = compute_geometry(state.A), get_start(state)
    current, x = interpolate_space(eigensystem, state.time), start.array[0]
    extent = _fit_extent(eigensystem, current, x, geometry.planes)
    radius = extent.units[0]
    disc_radius = radius * (extent.half_size[1] - _LABEL_MARGIN)
    primitives: list[Primitive] = [
        Curve(_CUBE_EDGES @ current.T, MUTED, width=1.3, opacity=0.55),
        Curve(np.outer([-radius, radius], x / np.hypot.reduce(x)), FOREGROUND, width=1, dashed=True, opacity=0.5),
    ]
    if state.axes_visible:
        primitives += build_axes(disc_radius, ("x₁", "x₂", "x₃"))
        primitives.append(Curve(_CUBE_EDGES, MUTED, width=1, dashed=True, opacity=0.5))
    if state.lines_visible:
        for line in geometry.lines:
            half_length = _measure_visible_length(line.basis[0], extent, state.camera)
            primitives += _draw_eigenline(eigensystem, line, current, half_length, notation)
        for plane in geometry.planes:
            primitives += _draw_plane(eigensystem, plane, current, disc_radius, notation)
    if state.planes_visible:
        primitives += [build_disc(plane.basis, disc_radius, MUTED, opacity=0.12) for plane in geometry.spanned_planes]
    primitives += [
        Arrow3D(x, FOREGROUND, "x", width=1.5, dashed=True),
        Arrow3D(current @ x, FOREGROUND, "Ax" if state.time == 1 else "", width=3.5),
    ]
    layers: list[Component] = [
        Toggle("lines", _("Eigenlines"), state.lines_visible),
        Toggle("axes", _("Axes and the starting cube"), state.axes_visible),
        build_start_field(start.text),
    ]
    if geometry.spanned_planes:
        layers.insert(1, Toggle("planes", _("Invariant planes through two eigenlines"), state.planes_visible))
    time_text = f"t = {format_number(state.time)}"
    controls = [
        *build_matrix_controls(state),
        Slider("t", _("From I to A"), state.time, 0, 1, 0.005, value_text=time_text, play_seconds=3),
        *_build_readouts(eigensystem, notation),
        Collapsible(_("Layers, and the vector x"), layers),
    ]
    summary = summarise_space(eigensystem, notation)
    panel = Space("space", summary, primitives, state.camera, extent)
    return Scene([panel], summary, controls, exports=[build_plotly_button()])


def _fit_extent(eigensystem: Eigensystem, current: Array, x: Array, planes: Sequence[Subspace]) -> Extent:
    """From DEFAULT_CAMERA the whole motion fills the height, unless A is so large or small that it fits `current`."""
    circles = [CIRCLE @ plane.basis for plane in planes]
    matrix, points = eigensystem.array, np.vstack([_CUBE_EDGES.reshape(-1, 3), eigensystem.vectors, x, *circles])
    stretch = float(np.abs(matrix).max())
    is_moderate = not stretch or 1 / _MAX_VISIBLE_STRETCH <= stretch <= _MAX_VISIBLE_STRETCH
    images = np.vstack([points, points @ matrix.T]) if is_moderate else points @ current.T
    radius = float(np.linalg.norm(images, axis=1).max()) or 1.0
    half_height = max(float(np.abs(images @ DEFAULT_CAMERA.rotation[1]).max()) / radius, 0.75)
    return Extent((radius, radius, radius), half_size=(_HALF_WIDTH, half_height + _LABEL_MARGIN))


def _measure_visible_length(direction: Array, extent: Extent, camera: Camera) -> float:
    """Return how far a line extends along the unit `direction` before its label would leave the panel at zoom 1."""
    fractions = np.abs(camera.rotation[:2] @ direction) / np.subtract(extent.half_size, _LABEL_MARGIN)
    return extent.units[0] / max(float(fractions.max()), 0.7)


def _draw_eigenline(
    eigensystem: Eigensystem, line: Subspace, current: Array, half_length: float, notation: Notation
) -> list[Primitive]:
    (index,), (direction,) = line.indices, line.basis
    colour = get_eigenvalue_colour(eigensystem, index)
    primitives: list[Primitive] = [
        Curve(np.outer([-half_length, half_length], direction), colour, width=2),
        Arrow3D(current @ direction, colour, width=5),
    ]
    if eigensystem.eigenspaces[index].geometric_multiplicity != 2:  # A plane of eigenvectors has its own label.
        primitives.append(Label3D(half_length * direction, label_eigenvalue(eigensystem, index, notation), colour))
    return primitives


def _draw_plane(
    eigensystem: Eigensystem, plane: Subspace, current: Array, radius: float, notation: Notation
) -> list[Primitive]:
    """A circle in the plane, with its spokes, shows that the plane moves only within itself."""
    index = plane.indices[0]
    space, colour = eigensystem.eigenspaces[index], get_eigenvalue_colour(eigensystem, index)
    circle = np.vstack([CIRCLE, CIRCLE[:1]]) @ plane.basis @ current.T
    spoke_tips = circle[:-1:8]
    if space.geometric_multiplicity == 2:
        label = label_eigenvalue(eigensystem, index, notation)
    elif space.is_real:
        label = _("invariant plane")
    else:
        label = _("plane of {names}").format(names=", ".join(f"λ{format_subscript(i + 1)}" for i in plane.indices))
    return [
        build_disc(plane.basis, radius, colour, opacity=0.14),
        Curve(circle, colour, width=1.5),
        Curve(np.stack([0 * spoke_tips, spoke_tips], axis=1), colour, width=1, opacity=0.6),
        Label3D(radius * (plane.basis[0] - plane.basis[1]) / np.sqrt(2), label, colour),
    ]


def _build_readouts(eigensystem: Eigensystem, notation: Notation) -> list[Component]:
    return [
        Readout(
            label_eigenvalue(eigensystem, index, notation),
            ", ".join(map(notation.format_brief_tuple, space.exact_basis)),
            get_eigenvalue_colour(eigensystem, index),
        )
        for index, space in enumerate(eigensystem.eigenspaces)
    ]
