"""The "Why it works" tab: of all lines through the mean, PC1 has the most variance and the least error."""

import math

import numpy as np

from ....components.points import build_point_handles
from ....framework.lesson import Scene
from ....numbers import format_number
from ....rendering.axes import Axis
from ....rendering.bounds import round_up_extent
from ....rendering.buttons import Button
from ....rendering.context import Component
from ....rendering.controls import Slider, Toggle
from ....rendering.layout import Readout
from ....rendering.marks import Arrow, Dots, Handle, Label, Line, Path
from ....rendering.palette import EIGEN, FOREGROUND, MUTED, PROBE, RESIDUAL
from ....rendering.panel import LegendEntry
from ....rendering.plane import Chart, Plane
from ....rendering.shapes import CIRCLE
from ....rendering.viewport import Mark
from ....runtime import Context
from ....text import _
from ..content import summarise_line
from ..model.cloud import PointCloud, compute_angle, fit_cloud, split_variance, wrap_line_angle
from ..model.result_tables import format_component_name
from ..state import State
from .controls import build_point_controls


def build_scene(state: State, _context: Context) -> Scene:
    cloud = fit_cloud(state)
    angle = compute_angle(cloud.D[:, 0]) if state.angle is None else state.angle
    total = float(cloud.variances.sum())
    retained, error = (float(part[0]) for part in split_variance(cloud, np.array([angle])))
    summary, line_angle = summarise_line(state, cloud, retained), round(wrap_line_angle(angle), 1)
    controls: list[Component] = [
        Slider(
            "angle",
            _("Your line"),
            line_angle,
            -90,
            90,
            0.5,
            value_text=f"{format_number(line_angle)}°",
            play_seconds=6,
            tick=wrap_line_angle(compute_angle(cloud.D[:, 0])) if state.show_solution else None,
        ),
        Button("angle", _("Lay it along PC1")),
        Toggle("solution", _("Show the principal components"), state.show_solution),
        Toggle("centre", _("Centre the points"), state.centre),
        Readout(_("Variance kept"), format_number(retained, 4, scale=total), PROBE),
        Readout(_("Squared error ÷ (n − 1)"), format_number(error, 4, scale=total), RESIDUAL),
        Readout(_("Their sum"), format_number(retained + error, 4)),
        *build_point_controls(),
    ]
    panels: list[Component] = [_build_plane(state, cloud, angle, summary)]
    if state.show_solution:
        panels.append(_build_trade_off_chart(cloud, wrap_line_angle(angle)))
    return Scene(panels, summary, controls)


def _build_plane(state: State, cloud: PointCloud, angle: float, description: str) -> Plane:
    direction = np.array([math.cos(math.radians(angle)), math.sin(math.radians(angle))])
    projections = cloud.mean + np.outer(cloud.Z @ direction, direction)
    # Without centring, the deviation is about the distance to the origin, so the arrows are shortened.
    radii = (2 if state.centre else 0.5) * cloud.D * np.sqrt(cloud.variances)
    ellipse = cloud.mean + CIRCLE @ radii.T if state.centre else np.empty((0, 2))
    bounds = cloud.compute_bounds(ellipse)
    edge_offsets = np.where(direction > 0, bounds[1::2], bounds[::2]) - cloud.mean
    edge_distance = (np.abs(edge_offsets) / np.maximum(np.abs(direction), 1e-9)).min()
    handle_position = cloud.mean + min(1.2 * np.linalg.norm(radii[:, 0]), 0.94 * edge_distance) * direction
    solution_marks: list[Mark] = [
        Path(ellipse, MUTED, width=1, closed=True, fill=0.07),
        *(
            Arrow(cloud.mean + radius, EIGEN[index], format_component_name(index), tail=cloud.mean)
            for index, radius in enumerate(radii.T)
        ),
    ]
    marks: list[Mark] = [
        Line(direction, PROBE, through=cloud.mean),
        Path(np.stack([cloud.X, projections], axis=1), RESIDUAL),
        *(solution_marks if state.show_solution else []),
        Dots(projections, PROBE),
        Dots(cloud.X.mean(axis=0), FOREGROUND, radius=6, shape="diamond", hollow=True),
        *build_point_handles(cloud.X, FOREGROUND),
        Handle("line", handle_position, PROBE, _("Turn your line")),
    ]
    legend = [
        LegendEntry(_("mean"), FOREGROUND, "◇"),
        LegendEntry(_("your line"), PROBE),
        LegendEntry(_("errors"), RESIDUAL),
    ]
    if state.show_solution:
        legend.append(LegendEntry(_("two standard deviations"), MUTED, "○"))
    return Plane("cloud", description, marks, bounds, legend=legend, weight=1.6, click="point")


def _build_trade_off_chart(cloud: PointCloud, angle: float) -> Chart:
    angles, total = np.linspace(-90, 90, 61), float(cloud.variances.sum())
    pc1_angle = wrap_line_angle(compute_angle(cloud.D[:, 0]))
    retained, error = split_variance(cloud, angles)
    current = split_variance(cloud, np.array([angle]))
    marks: list[Mark] = [
        Path([(-90, total), (90, total)], FOREGROUND, width=1.5, dashed=True),
        Path([(pc1_angle, 0), (pc1_angle, total)], EIGEN[0], width=1.5, dashed=True),
        Label((pc1_angle, total), format_component_name(0), EIGEN[0]),
        Path(np.column_stack([angles, retained]), PROBE),
        Path(np.column_stack([angles, error]), RESIDUAL),
        Dots((angle, current[0][0]), PROBE, radius=6),
        Dots((angle, current[1][0]), RESIDUAL, radius=6, shape="square"),
    ]
    return Chart(
        "trade-off",
        _("The variance kept and the error at every angle. They always have the same sum."),
        marks,
        Axis(-90, 90, _("Angle of your line"), format_tick=lambda value: f"{format_number(value)}°"),
        Axis(0, round_up_extent(1.12 * total or 1)),
        legend=[
            LegendEntry(_("kept"), PROBE, "●"),
            LegendEntry(_("error"), RESIDUAL, "■"),
            LegendEntry(_("sum"), FOREGROUND, "╌"),
        ],
    )
