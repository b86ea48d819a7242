"""The contour plot of a 2×2 form, with its principal axes and the unit vector x."""

from collections.abc import Sequence

import numpy as np

from ....components.dial import to_unit_vector
from ....maths.quadratic import QuadraticForm
from ....numbers import format_number, format_subscript
from ....rendering.contours import ContourLabel, Contours
from ....rendering.marks import Arrow, Handle, Line, Path
from ....rendering.palette import DEFINITENESS, EIGEN, FOREGROUND, MUTED, NEGATIVE, POSITIVE, PROBE, Colour
from ....rendering.panel import LegendEntry
from ....rendering.plane import Plane
from ....rendering.shapes import CIRCLE
from ....rendering.viewport import Mark
from ....text import _
from ..content import summarise_form
from ..model import compute_slider_limit, list_contour_levels, list_signs
from ..state import State

_VIEW_RADIUS = 1.7
_CONTOUR_COUNT = 12
_SECTOR_RADIUS = 20


def get_sign_colour(form: QuadraticForm, sign: float) -> Colour:
    """Return the colour of the definiteness. An indefinite form has a bowl's above 0, and a dome's below."""
    if form.definiteness == "indefinite":
        return NEGATIVE if sign < 0 else POSITIVE
    return DEFINITENESS[form.definiteness]


def format_axis_label(form: QuadraticForm, index: int) -> str:
    name = f"λ{format_subscript(index + 1)} = {format_number(form.values[index])}"
    return name if form.values[index] else _("flat, {eigenvalue}").format(eigenvalue=name)


def build_contour_plane(state: State, extra_marks: tuple[Mark, ...] = (), level_stride: int = 1) -> Plane:
    """A `level_stride` above 1 omits contours, so that `extra_marks` stay legible."""
    form, x = state.source.form, to_unit_vector(state.angle)
    levels = list_contour_levels(compute_slider_limit(state), _CONTOUR_COUNT)[level_stride - 1 :: level_stride]
    marks = [
        *_draw_sectors(form),
        *(_draw_contours(form, sign, levels) for sign in list_signs(form)),
        Path(CIRCLE, FOREGROUND, width=1.2, closed=True, opacity=0.7),
        *_draw_principal_axes(form),
        *extra_marks,
        Arrow(x, PROBE, "x"),
        Handle("x", x, PROBE, _("The unit vector x")),
        *(label for sign in list_signs(form) for label in _label_contours(form, sign, levels)),
    ]
    return Plane(
        "contours",
        summarise_form(form),
        marks,
        bounds=(-_VIEW_RADIUS, _VIEW_RADIUS, -_VIEW_RADIUS, _VIEW_RADIUS),
        axis_names=("x", "y"),
        title=_("From above"),
        legend=[
            LegendEntry(_("above 0"), get_sign_colour(form, 1) if form.signature.positive else MUTED),
            LegendEntry(_("below 0"), get_sign_colour(form, -1) if form.signature.negative else MUTED, "┅"),
        ],
    )


def _draw_contours(form: QuadraticForm, sign: int, levels: Sequence[float]) -> Mark:
    return Contours(
        lambda x, y: form.evaluate(np.stack([x, y], axis=-1)),
        [sign * level for level in levels],
        get_sign_colour(form, sign),
        dashed=sign < 0,
        opacity=0.75,
    )


def _label_contours(form: QuadraticForm, sign: int, levels: Sequence[float]) -> list[Mark]:
    """Labels alternate between the two ends of a line that crosses the contours away from the principal axes."""
    steep_axis, other_axis = form.axes[::sign]
    oblique = form.zero_directions[0] if form.definiteness == "indefinite" else other_axis
    direction = np.copysign(1, oblique @ steep_axis) * oblique + steep_axis
    if not (height := abs(float(form.evaluate(direction)))):
        return []
    return [
        ContourLabel(
            (-1) ** i * (level / height) ** 0.5 * direction, format_number(sign * level), get_sign_colour(form, sign)
        )
        for i, level in enumerate(levels)
    ]


def _draw_principal_axes(form: QuadraticForm) -> list[Mark]:
    return [
        Line(axis, EIGEN[i], format_axis_label(form, i), width=2.5 if form.values[i] else 5)
        for i, axis in enumerate(form.axes)
    ]


def _draw_sectors(form: QuadraticForm) -> list[Mark]:
    """Shade the positive and negative sectors of an indefinite form, and draw the lines between them."""
    if form.definiteness != "indefinite":
        return []
    first_zero, second_zero = form.zero_directions
    positive_axis, negative_axis = form.axes
    marks: list[Mark] = []
    for sign, vertices in (
        (1, [first_zero, positive_axis, second_zero]),
        (-1, [first_zero, negative_axis, -second_zero]),
    ):
        sector = _SECTOR_RADIUS * np.array([(0, 0), *vertices])
        marks.append(Path([sector, -sector], get_sign_colour(form, sign), width=0, closed=True, fill=0.09))
    return [*marks, *(Line(zero, FOREGROUND, "xᵀAx = 0", width=1.2) for zero in (first_zero, second_zero))]
