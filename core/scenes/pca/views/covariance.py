"""The "Covariance matrix" tab: PCA of a typed matrix, as an exam question gives it."""

import numpy as np

from ....framework.lesson import Scene
from ....maths.matrix import Matrix
from ....rendering.bounds import compute_symmetric_bounds
from ....rendering.buttons import Presets
from ....rendering.context import Component
from ....rendering.controls import TextField, Toggle
from ....rendering.layout import Row
from ....rendering.marks import Arrow, Path
from ....rendering.palette import EIGEN, MUTED
from ....rendering.panel import LegendEntry
from ....rendering.plane import Plane
from ....rendering.shapes import CIRCLE
from ....rendering.table import Cell, Table
from ....rendering.viewport import Mark
from ....runtime import Context
from ....text import _
from ..content import summarise_covariance
from ..model.covariance import CovarianceAnalysis, analyse_covariance
from ..model.result_tables import build_variable_table, format_component_name
from ..state import RESULT_TABLES, State
from .controls import build_table_downloads
from .scree import build_scree_chart
from .tables import build_result_table
from .variables import build_correlation_circle


def build_scene(state: State, _context: Context) -> Scene:
    analysis = analyse_covariance(state)
    variables, summary = analysis.variables, summarise_covariance(analysis)
    picture: Component
    if len(variables.names) == 2:
        picture = _build_ellipse_plane(analysis, summary)
    else:
        axes = list(range(min(2, len(variables.pca.variances))))
        key = analysis.matrix.text, state.use_correlation, sorted(state.flipped)
        picture = build_correlation_circle(variables, axes, range(len(variables.names)), key, summary)
    presets = {
        "2×2": {"S": "5 2;2 2"},
        "3×3": {"S": "1 -2 0;-2 5 0;0 0 2"},
        _("Unequal units"): {"S": "1 4;4 100"},
    }
    controls: list[Component] = [
        TextField("S", _("Covariance matrix") + " S", analysis.matrix.text.replace(";", "; ")),
        _build_entry_fields(analysis.matrix),
        Toggle("correlation", _("Use its correlation matrix"), state.use_correlation),
        Presets(_("Examples"), presets),
    ]
    tables = [build_result_table(name, build_variable_table(name, variables)) for name in RESULT_TABLES]
    return Scene(
        [picture, build_scree_chart(variables.pca, 1, weight=0.65)],
        summary,
        controls,
        below=[Row(tables)],
        exports=build_table_downloads(RESULT_TABLES),
    )


def _build_entry_fields(matrix: Matrix) -> Table:
    """Unlike those of a MatrixField, each field also sets the entry across the diagonal."""
    label, size = _("{name}, row {row}, column {column}"), matrix.shape[0]
    rows = [
        [
            Cell(
                text,
                field_name="covariance-entry",
                index=i * size + j,
                label=label.format(name="S", row=i + 1, column=j + 1),
            )
            for j, text in enumerate(row)
        ]
        for i, row in enumerate(matrix.cells)
    ]
    return Table(_("Or edit an entry"), rows, brackets=True)


def _build_ellipse_plane(analysis: CovarianceAnalysis, description: str) -> Plane:
    pca = analysis.variables.pca
    deviations = np.sqrt(np.array(analysis.eigenvalues, dtype=float))
    radii = np.array(analysis.eigenvectors, dtype=float) * deviations[:, None]
    marks: list[Mark] = [Path(CIRCLE @ radii, MUTED, width=1.5, closed=True, fill=0.1)]
    marks += [Arrow(radii[index], EIGEN[index], format_component_name(index)) for index in range(len(pca.variances))]
    names = analysis.variables.names
    return Plane(
        "ellipse",
        description,
        marks,
        compute_symmetric_bounds(deviations),
        axis_names=(names[0], names[1]),
        legend=[LegendEntry(_("one standard deviation"), MUTED, "○")],
    )
