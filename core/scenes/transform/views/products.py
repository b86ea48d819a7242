"""AB beside BA, each animated one factor at a time."""

from ....components.columns import build_column_handles, draw_columns, is_near_unit_scale
from ....framework.lesson import Scene
from ....maths import exact
from ....maths.eigen import eigen
from ....maths.floats import Array
from ....numbers import format_number
from ....rendering.context import Box, Component
from ....rendering.controls import Slider
from ....rendering.layout import Readout
from ....rendering.plane import Plane
from ....text import _
from ..content import format_eigenvalues, summarise_products
from ..model import compute_eigensystem, interpolate_product
from ..state import State
from .controls import build_matrix_field, build_matrix_tables, build_picture_toggle
from .marks import compute_view_bounds, draw_transformed_plane


def build_scene(state: State) -> Scene:
    a, b = compute_eigensystem(state), eigen(state.B)
    ab, ba = exact.multiply_matrices(state.A, state.B), exact.multiply_matrices(state.B, state.A)
    summary = summarise_products(commute=ab == ba)
    current_ab = interpolate_product(b, a, state.product_time)
    current_ba = interpolate_product(a, b, state.product_time)
    keyframes = [a.array, b.array, a.array @ b.array, b.array @ a.array]
    near_unit_scale = all(map(is_near_unit_scale, keyframes))
    bounds = compute_view_bounds(*keyframes if near_unit_scale else [current_ab, current_ba])
    controls: list[Component] = [
        build_matrix_field("A", state.A),
        build_matrix_field("B", state.B),
        Slider("moves", _("Two moves"), state.product_time, 0, 2, 0.01, play_seconds=5),
        build_picture_toggle(state),
        build_matrix_tables({"AB": ab, "BA": ba}),
        Readout(_("Eigenvalues of both"), format_eigenvalues(eigen(ab))),
        Readout("det A · det B", format_number(a.determinant * b.determinant)),
    ]
    planes = [
        _build_product_plane(state, "B", "A", current_ab, bounds),
        _build_product_plane(state, "A", "B", current_ba, bounds),
    ]
    return Scene(planes, summary, controls)


def _build_product_plane(state: State, first: str, second: str, current: Array, bounds: Box) -> Plane:
    """Its handles are the columns of the matrix that acts first."""
    name, matrix = second + first, getattr(state, first)
    title = _("{product}: first {first}, then {second}").format(product=name, first=first, second=second)
    marks = [
        *draw_transformed_plane(current, state.picture_visible),
        *draw_columns(matrix.array, first, ghost=True),
        *draw_columns(current, name if state.product_time == 2 else ""),
        *build_column_handles(matrix, first),
    ]
    return Plane(name, title, marks, bounds=bounds, title=title, linked_plane=first + second)
