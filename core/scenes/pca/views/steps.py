"""The "Step by step" tab: PCA as an encoder and a decoder."""

import math

import numpy as np

from ....components.points import build_point_handles
from ....framework.lesson import Scene
from ....numbers import format_number
from ....rendering.bounds import compute_symmetric_bounds
from ....rendering.context import Component
from ....rendering.controls import Choice, Slider, Toggle
from ....rendering.marks import Dots, Line, Path
from ....rendering.palette import EIGEN, FOREGROUND, MUTED, PROBE, RESIDUAL
from ....rendering.panel import LegendEntry
from ....rendering.plane import Plane
from ....rendering.table import Table
from ....rendering.viewport import Mark
from ....runtime import Context
from ....text import N_, _
from ..content import summarise_step
from ..model.cloud import PointCloud, fit_cloud, transform_points
from ..model.result_tables import format_component_name
from ..state import State
from .controls import build_point_controls

_STEP_NAMES = (N_("Data"), N_("Centre"), N_("Rotate"), N_("Drop"), N_("Rebuild"))


def build_scene(state: State, _context: Context) -> Scene:
    cloud, step_index = fit_cloud(state), math.ceil(state.step)
    summary = summarise_step(state, cloud, step_index)
    step_options = {str(number): _(name) for number, name in enumerate(_STEP_NAMES)}
    controls: list[Component] = [
        Choice("step", _("Step"), str(step_index), step_options),
        Slider(
            "step", _("Encode, then decode"), state.step, 0, 4, value_text=_(_STEP_NAMES[step_index]), play_seconds=8
        ),
        Toggle("centre", _("Centre the points"), state.centre),
        Toggle("scale", _("Standardise each column"), state.scale),
        _build_eigenvalue_table(cloud),
        *build_point_controls(),
    ]
    return Scene([_build_data_plane(cloud), _build_transform_plane(cloud, state.step, summary)], summary, controls)


def _build_data_plane(cloud: PointCloud) -> Plane:
    marks: list[Mark] = [
        Line(cloud.D[:, 0] * cloud.scale, EIGEN[0], format_component_name(0), through=cloud.mean),
        Path(np.stack([cloud.X, cloud.reconstruction], axis=1), RESIDUAL),
        Dots(cloud.reconstruction, PROBE),
        *build_point_handles(cloud.X, FOREGROUND),
    ]
    legend = [
        LegendEntry(_("data"), FOREGROUND, "●"),
        LegendEntry(_("rebuilt"), PROBE, "●"),
        LegendEntry(_("errors"), RESIDUAL),
    ]
    description = _("The points, and where each is rebuilt from one number.")
    return Plane("cloud", description, marks, cloud.compute_bounds(), legend=legend, click="point")


def _build_transform_plane(cloud: PointCloud, step: float, description: str) -> Plane:
    points, unprojected = transform_points(cloud, cloud.X, step), transform_points(cloud, cloud.X, step, project=False)
    axis_points = np.vstack([cloud.mean, cloud.mean + cloud.D.T * cloud.scale])
    origin, *tips = transform_points(cloud, axis_points, step, project=False)
    marks: list[Mark] = [
        *(
            Line(tip - origin, EIGEN[index], format_component_name(index), through=origin, width=1.5)
            for index, tip in enumerate(tips)
        ),
        Path(np.stack([unprojected, points], axis=1), RESIDUAL, width=1.5),
        Dots(unprojected, MUTED, hollow=True),
        Dots(points, PROBE, radius=5),
    ]
    # The view zooms in on the centred points, which may be far smaller than the data.
    centred_bounds = np.array(compute_symmetric_bounds(np.linalg.norm(cloud.Z, axis=1)))
    zoom = min(1, step, 8 - 2 * step)
    left, right, bottom, top = (zoom * centred_bounds + (1 - zoom) * np.array(cloud.compute_bounds())).tolist()
    title = _(_STEP_NAMES[math.ceil(step)])
    return Plane("journey", description, marks, (left, right, bottom, top), title=title)


def _build_eigenvalue_table(cloud: PointCloud) -> Table:
    """The SVD and the eigendecomposition are computed independently, to show that they agree."""
    sigmas = np.linalg.svd(cloud.Z, compute_uv=False)
    eigenvalues = np.linalg.eigvalsh(cloud.covariance)[::-1]
    columns = (sigmas, sigmas**2 / (len(cloud.X) - 1), eigenvalues)
    return Table(
        _("Singular values σ, and the covariance's eigenvalues λ"),
        [[format_number(values[index], 4, scale=values[0]) for values in columns] for index in (0, 1)],
        columns=["σ", "σ²/(n − 1)", "λ"],
        row_names=[format_component_name(0), format_component_name(1)],
    )
