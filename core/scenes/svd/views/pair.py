"""The pair tab: v₁ and v₂ are the orthonormal pair whose images are orthogonal too."""

import numpy as np

from ....components.dial import build_angle_axis, find_parallel_line, to_unit_vector
from ....framework.lesson import Scene
from ....maths.floats import Array
from ....maths.svd import Svd
from ....numbers import format_number, format_subscript
from ....rendering.bounds import compute_symmetric_bounds
from ....rendering.context import Component
from ....rendering.controls import Slider
from ....rendering.layout import Readout
from ....rendering.marks import Arrow, Dots, Handle, Line, Path
from ....rendering.palette import EIGEN, FOREGROUND, MUTED, PROBE, Colour
from ....rendering.plane import Chart, Plane
from ....rendering.shapes import CIRCLE
from ....rendering.viewport import Mark
from ....text import _
from ..content import format_image_angle, summarise_pair
from ..model import compute_image_angle
from ..state import State

_ANGLES = np.linspace(0, 360, 181)


def build_scene(state: State, svd: Svd) -> Scene:
    pair = to_unit_vector([state.angle, state.angle + 90])
    vector_index = find_parallel_line(state.angle, svd.Vt)
    if vector_index is None:
        colours, names, image_names = [PROBE, FOREGROUND], ["p", "q"], ["Ap", "Aq"]
        lengths = np.hypot(*(pair @ svd.Vt.T * svd.sigma).T)
    else:
        order = [vector_index, 1 - vector_index]
        colours, lengths = [EIGEN[i] for i in order], svd.sigma[order]
        signs = ["−" * bool(pair[n] @ svd.Vt[i] < 0) for n, i in enumerate(order)]
        names = [f"{sign}v{format_subscript(i + 1)}" for sign, i in zip(signs, order, strict=True)]
        image_names = [
            name.replace("v", f"σ{name[-1]}u") if length else "0" for name, length in zip(names, lengths, strict=True)
        ]
    is_orthogonal = bool(lengths.all()) and (vector_index is not None or svd.values[0] == svd.values[1])
    image_angle = 90.0 if is_orthogonal else float(compute_image_angle(svd, state.angle))
    summary = summarise_pair(svd, vector_index is not None, image_angle)
    input_marks = [
        Path(CIRCLE, FOREGROUND, width=1.5, closed=True, fill=0.04),
        *_draw_arrows(pair, colours, names, corner_size=0.14),
        Handle("p", pair[0], colours[0], _("The perpendicular pair")),
    ]
    image_marks = [
        Path(CIRCLE @ state.matrix.array.T, FOREGROUND, width=1.5, closed=True, fill=0.04),
        *_draw_arrows(pair @ state.matrix.array.T, colours, image_names, 0.14 * svd.sigma[0] * is_orthogonal),
    ]
    planes = [
        Plane("before", summary, input_marks, bounds=compute_symmetric_bounds(1), title=_("A perpendicular pair")),
        Plane("after", summary, image_marks, bounds=compute_symmetric_bounds(svd.sigma[0]), title=_("Its images")),
    ]
    angle_text = f"{format_number(state.angle)}°"
    sidebar: list[Component] = [
        Slider("angle", _("Angle of p"), state.angle, 0, 360, 0.5, value_text=angle_text, play_seconds=10),
        Readout(_("Angle between the images"), format_image_angle(image_angle) if lengths.all() else "–"),
        Readout(_("Lengths of the images"), ", ".join(map(format_number, lengths))),
        _build_angle_chart(svd, state.angle, image_angle),
    ]
    return Scene(planes, summary, sidebar)


def _draw_arrows(tips: Array, colours: list[Colour], names: list[str], corner_size: float) -> list[Mark]:
    """Also draw a right-angle mark between the arrows, unless `corner_size` is 0."""
    marks: list[Mark] = [Arrow(*arrow, width=3.5) for arrow in zip(tips, colours, names, strict=True)]
    if corner_size and tips.any(axis=1).all():
        first, second = corner_size * tips / np.hypot(*tips.T)[:, None]
        marks.insert(0, Path([first, first + second, second], MUTED, width=1.5))
    return marks


def _build_angle_chart(svd: Svd, angle: float, image_angle: float) -> Chart:
    marks: list[Mark] = [Line((1, 0), MUTED, through=(0, 1), width=1, dashed=True)]
    if svd.rank:
        marks.append(Path(np.column_stack([_ANGLES, compute_image_angle(svd, _ANGLES)]) / 90, PROBE))
        marks.append(Dots((angle / 90, image_angle / 90), PROBE, radius=6))
    return Chart(
        "angles",
        _("Angle between the images"),
        marks,
        build_angle_axis(_("Angle of p"), 4),
        build_angle_axis(_("Between images"), 2),
    )
