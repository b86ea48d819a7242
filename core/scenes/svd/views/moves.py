"""The moves tab: the unit circle or sphere, transformed by Vᵀ, Σ and U in turn."""

import math
from itertools import combinations

import numpy as np

from ....components.camera import build_plotly_button
from ....components.columns import build_column_handles, draw_columns, is_near_unit_scale
from ....framework.lesson import Scene
from ....maths import exact
from ....maths.floats import Array
from ....maths.svd import Svd
from ....maths.svd_motion import interpolate_svd, measure_rotation_degrees
from ....numbers import format_number, format_subscript
from ....rendering.bounds import compute_symmetric_bounds
from ....rendering.context import Component
from ....rendering.controls import Choice, Slider, Toggle
from ....rendering.layout import Collapsible, Readout
from ....rendering.marks import Arrow, Grid, Path
from ....rendering.palette import EIGEN, FOREGROUND, MUTED, SKY
from ....rendering.plane import Plane
from ....rendering.shapes import CIRCLE
from ....rendering.space import Arrow3D, Curve, Extent, Primitive, Space, build_axes, build_ellipsoid, build_floor_grid
from ....rendering.viewport import Mark
from ....text import _
from ..content import format_scale_factors, summarise_progress
from ..state import State
from . import controls

# An F has no mirror symmetry, so it shows a reflection.
_LETTER_F = 0.14 * np.array(
    [(-4, -3), (-3, -3), (-3, 0), (-1.5, 0), (-1.5, 1), (-3, 1), (-3, 2), (-1, 2), (-1, 3), (-4, 3)]
) - (0.1, 0)
_CLOSED_CIRCLE = np.concatenate([CIRCLE, CIRCLE[:1]])


def build_scene(state: State, svd: Svd) -> Scene:
    summary = summarise_progress(svd, state.progress)
    keyframes = {"0": "I", "1": "Vᵀ", "2": "ΣVᵀ", "3": "UΣVᵀ"}
    sidebar: list[Component] = [
        Slider("step", _("Three moves"), state.progress, 0, 3, 0.01, play_seconds=6),
        Choice("step", _("Stop at"), f"{state.progress:g}", keyframes),
        *controls.build_singular_value_readouts(svd),
    ]
    details: list[Component] = [
        Readout("1. Vᵀ", _describe_rotation(svd.Vt)),
        Readout("2. Σ", format_scale_factors(svd)),
        Readout("3. U", _describe_rotation(svd.U)),
        *(_build_angle_readouts(svd) if svd.shape == (2, 2) else []),
    ]
    sidebar.append(Collapsible(_("What each move does"), details))
    if svd.shape == (2, 2):
        sidebar.append(Toggle("grid", _("Grid and letter F"), state.show_grid))
        return Scene([_build_plane(state, svd, summary)], summary, sidebar)
    return Scene([_build_space(state, svd, summary)], summary, sidebar, exports=[build_plotly_button()])


def _compute_view_radius(svd: Svd, transform: Array) -> float:
    """Fit the whole animation or, if A's scale is far from 1, only the current `transform`."""
    return max(1, svd.sigma[0]) if is_near_unit_scale(svd.sigma) else float(np.linalg.norm(transform, 2)) or 1


def _build_plane(state: State, svd: Svd, description: str) -> Plane:
    transform = interpolate_svd(svd, state.progress)
    grid: list[Mark] = [
        Grid(transform, SKY, opacity=0.25),
        Path(_LETTER_F @ transform.T, SKY, width=1, closed=True, fill=0.55),
    ]
    marks: list[Mark] = [
        *(grid if state.show_grid else []),
        Path(CIRCLE, MUTED, width=1, closed=True, dashed=True),
        Path(CIRCLE @ transform.T, FOREGROUND, closed=True, fill=0.04),
        *(Arrow(v, EIGEN[i], width=1.5, dashed=True, opacity=0.6) for i, v in enumerate(svd.Vt)),
        *draw_columns(state.matrix.array, "A", ghost=True),
        *(
            Arrow(transform @ v, EIGEN[i], _format_vector_label(svd, i, state.progress), width=4)
            for i, v in enumerate(svd.Vt)
        ),
        *build_column_handles(state.matrix, "A"),
    ]
    return Plane(
        "plane", description, marks, bounds=compute_symmetric_bounds(_compute_view_radius(svd, transform), margin=1.05)
    )


def _build_space(state: State, svd: Svd, description: str) -> Space:
    transform, column_count = interpolate_svd(svd, state.progress), svd.shape[1]
    radius = _compute_view_radius(svd, transform)
    right_vectors = np.pad(svd.Vt, ((0, 0), (0, 3 - column_count)))
    tips = right_vectors @ transform.T
    great_circles = [_CLOSED_CIRCLE @ np.array(pair) for pair in combinations(tips, 2)]
    primitives: list[Primitive] = [
        build_floor_grid(radius),
        *build_axes(1.05 * radius),
        build_ellipsoid(transform @ right_vectors.T @ right_vectors, SKY, opacity=0.27),
        Curve(great_circles, MUTED, width=1.2),
        *(Arrow3D(tip, EIGEN[i], _format_vector_label(svd, i, state.progress), width=4) for i, tip in enumerate(tips)),
    ]
    return Space("space", description, primitives, state.camera, Extent.from_radius(radius))


def _format_vector_label(svd: Svd, index: int, progress: float) -> str:
    labels = {0.0: "v{0}", 1.0: "e{0}", 2.0: "σ{0}e{0}", 3.0: "Av{0} = σ{0}u{0}"}
    if index >= svd.rank:
        labels |= {2.0: "0", 3.0: "Av{0} = 0"}
    return labels.get(progress, "").format(format_subscript(index + 1))


def _describe_rotation(orthogonal: Array) -> str:
    degrees = format_number(measure_rotation_degrees(orthogonal), scale=1e3)
    if np.linalg.det(orthogonal) < 0:
        return _("flips an axis, and turns {degrees}°").format(degrees=degrees)
    return _("turns {degrees}°").format(degrees=degrees)


def _build_angle_readouts(svd: Svd) -> list[Component]:
    if not svd.rank:
        return []
    pair = svd.right[0], svd.left[0]
    degrees = math.degrees(math.atan2(abs(exact.compute_determinant(pair)), exact.dot(*pair)))
    return [Readout(_("Angle from v₁ to u₁"), format_number(degrees, scale=180) + "°")]
