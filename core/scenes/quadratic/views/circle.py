"""The circle tab: on the unit circle, xᵀAx has its extrema at the eigenvectors."""

import numpy as np

from ....components.dial import build_angle_axis, find_parallel_line, to_unit_vector
from ....framework.lesson import Scene
from ....maths.quadratic import QuadraticForm
from ....numbers import format_number, format_vector
from ....rendering.axes import Axis
from ....rendering.context import Component
from ....rendering.controls import Slider
from ....rendering.layout import Readout
from ....rendering.marks import Arrow, Dots, Line, Path
from ....rendering.palette import EIGEN, FOREGROUND, PROBE
from ....rendering.plane import Chart
from ....rendering.viewport import Mark
from ....text import _
from ..state import State
from . import controls
from .contours import build_contour_plane, format_axis_label, get_sign_colour

_ANGLES = np.linspace(0, 360, 121)


def build_scene(state: State) -> Scene:
    form, x = state.source.form, to_unit_vector(state.angle)
    summary = _summarise_angle(form, state.angle)
    gradient = x @ form.axes.T * form.eigenvalues @ form.axes / (form.spectral_radius or 1)
    gradient_arrow = Arrow(0.6 * gradient + x, FOREGROUND, _("uphill"), tail=x, width=2)
    angle_text = f"{format_number(state.angle)}°"
    sidebar: list[Component] = [
        *controls.build_form_inputs(state),
        Slider("angle", _("Angle of x"), state.angle, 0, 360, 0.5, value_text=angle_text, play_seconds=8),
        Readout("x", format_vector(x), PROBE),
        controls.build_value_readout(state),
        Readout(_("Highest: λ₁"), format_number(form.values[0]), EIGEN[0]),
        Readout(_("Lowest: λ₂"), format_number(form.values[1]), EIGEN[1]),
        controls.build_presets(),
    ]
    extra_marks = (gradient_arrow,) if np.hypot(*gradient) > 1e-9 else ()
    panels: list[Component] = [
        build_contour_plane(state, extra_marks, level_stride=2),
        _build_value_chart(state, summary),
    ]
    return Scene(panels, summary, sidebar)


def _summarise_angle(form: QuadraticForm, angle: float) -> str:
    axis_index = find_parallel_line(angle, form.axes)
    if form.values[0] == form.values[1]:
        summary = _("xᵀAx = {height} all the way round: every x is an eigenvector.")
    elif axis_index == 0:
        summary = _("This is the peak. x is an eigenvector, and xᵀAx = λ₁ = {height}.")
    elif axis_index == 1:
        summary = _("This is the lowest point. x is an eigenvector, and xᵀAx = λ₂ = {height}.")
    else:
        summary = _("Here xᵀAx = {height}. Drag x round the circle to find where it peaks.")
    return summary.format(height=controls.format_value_at(form, angle))


def _build_value_chart(state: State, description: str) -> Chart:
    form = state.source.form
    curve = np.column_stack([_ANGLES / 90, form.evaluate(to_unit_vector(_ANGLES))])
    marker = (state.angle / 90, float(form.evaluate(to_unit_vector(state.angle))))
    marks: list[Mark] = [
        *(
            Line((1, 0), EIGEN[i], format_axis_label(form, i), through=(0, value), width=1.5, dashed=True)
            for i, value in enumerate(form.eigenvalues)
        ),
        Path(curve, get_sign_colour(form, 1), width=3),
        Path([(marker[0], 0), marker], PROBE, width=1.5),
        Dots(marker, PROBE, radius=7),
    ]
    low, high = min(0, form.eigenvalues[1]), max(0, form.eigenvalues[0])
    margin = 0.15 * (high - low)
    return Chart(
        "heights",
        description,
        marks,
        build_angle_axis(_("Angle of x"), 4),
        Axis(low - margin, high + margin, "xᵀAx"),
        title=_("Round the unit circle"),
    )
