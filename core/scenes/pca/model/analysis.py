"""The PCA of a table. Each costly step is cached separately, so a new axis or colour repeats none."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass

import numpy as np

from ....components.tables.samples import load_sample_table
from ....components.tables.source import TableSource, load_table
from ....maths.pca import PCA, fit_leading_components, fit_pca
from ....readers.table import Column, Role, Selection, Table
from ....runtime import Context
from ..state import MAX_AXES, UPLOAD, State
from .classes import Classes, group_classes
from .preprocessing import PreparedData, PreprocessingOptions, prepare_data

MIN_LANCZOS_SIZE = 1000
_LEADING_COUNTS = (6, 20, MAX_AXES)
_WORST_ROW_COUNT = 6


@dataclass(frozen=True, eq=False)
class PcaAnalysis:
    """Row indices refer to `selection.matrix`, and component indices count from 0."""

    state: State
    source: TableSource
    data: PreparedData
    pca: PCA
    """With the signs of `state.flipped` applied. For a large table, it may hold only the leading components."""
    colour_column: Column | None
    classes: Classes | None
    """None unless `colour_column` is categorical."""

    @property
    def selection(self) -> Selection:
        return self.data.selection

    @property
    def key(self) -> Hashable:
        """Identifies everything that the scores depend on."""
        state = self.state
        options = PreprocessingOptions.from_state(state)
        return self.source.key, options, state.scale, tuple(sorted(state.flipped)), len(self.pca.variances)

    @property
    def file_name(self) -> str:
        """Empty for pasted cells."""
        return (self.source.upload or self.source).name

    @property
    def rank(self) -> int:
        """An upper bound, if only the leading components are computed."""
        row_count, column_count = self.selection.matrix.shape
        return min(row_count - 1, column_count) if self.pca.omitted_variance else len(self.pca.variances)

    @property
    def component_count(self) -> int:
        """The number of retained components."""
        ratio = self.state.retained_ratio
        return min(self.state.k, self.rank) if ratio is None else self.pca.count_components(ratio)

    @property
    def axes(self) -> list[int]:
        """The indices of the one, two or three plotted components."""
        requested = [number - 1 for number in (self.state.x, self.state.y, self.state.z) if number]
        axes = [index for index in dict.fromkeys(requested) if index < self.rank]
        unused = [index for index in range(min(3, self.rank)) if index not in axes]
        return (axes + unused)[: len(requested)]

    def get_row_names(self, rows: np.ndarray) -> list[str]:
        return self.source.table.get_row_names(self.selection.rows[rows])

    def compute_result[T](self, context: Context, key: Hashable, function: Callable[[], T]) -> T:
        """Return `function()`, cached under this fit and `key`. A large table uses a job."""
        return self.source.compute_result(context, (self.key, key), function)


def get_sample_name(state: State) -> str | None:
    """Return the name of the sample that is shown, or None if the upload is."""
    if state.data != UPLOAD:
        return state.data
    return None if state.upload else "penguins"


def load_source(state: State, context: Context) -> TableSource:
    if state.data != UPLOAD:
        return load_sample_table(state.data, state.roles)
    return load_table(state.upload, context) if state.upload else load_sample_table("penguins")


def analyse_table(
    state: State, context: Context, source: TableSource | None = None, *, complete: bool = False
) -> PcaAnalysis:
    """Analyse `source`, by default the table that `state` names. Raises InputError if it has no PCA.

    With `complete`, every component is computed, however large the table is.
    """
    source = source or load_source(state, context)
    table, options = source.table, PreprocessingOptions.from_state(state)
    data = source.compute_result(context, ("pca data", options), lambda: prepare_data(table, options))
    fit = pca = _fit_components(state, context, source, data.selection.matrix, complete)
    if flipped := frozenset(number - 1 for number in state.flipped):
        flip_key = ("pca flips", options, state.scale, len(fit.variances), flipped)
        pca = source.compute_result(context, flip_key, lambda: fit.flip_components(flipped))
    column, classes = _find_colour_column(table, state.colour_number), None
    if column is not None and (column.role == Role.CLASS or not column.is_numeric):
        key = ("pca classes", column.name, options)
        classes = source.compute_result(context, key, lambda: group_classes(column, data.selection.rows))
    return PcaAnalysis(state, source, data, pca, column, classes)


def find_worst_rows(analysis: PcaAnalysis, context: Context) -> tuple[np.ndarray, np.ndarray]:
    """Return the indices of the rows with the largest reconstruction errors, and those distances."""

    def rank_errors() -> tuple[np.ndarray, np.ndarray]:
        errors = analysis.pca.compute_squared_errors(analysis.selection.matrix, analysis.component_count)
        rows = find_largest_indices(errors, _WORST_ROW_COUNT)
        return rows, np.sqrt(errors[rows])

    return analysis.compute_result(context, ("worst rows", analysis.component_count), rank_errors)


def find_largest_indices(values: np.ndarray, count: int) -> np.ndarray:
    """Return the indices of the `count` largest `values`, largest first."""
    indices = np.sort(np.argpartition(-values, min(count, len(values)) - 1)[:count])
    return indices[np.argsort(-values[indices], kind="stable")]


def _fit_components(state: State, context: Context, source: TableSource, X: np.ndarray, complete: bool) -> PCA:
    """Return the cheapest fit that has every component which `state` refers to."""

    def fit(count: int | None) -> PCA:
        return source.compute_result(
            context,
            ("pca", PreprocessingOptions.from_state(state), state.scale, count),
            lambda: fit_leading_components(X, count, scale=state.scale) if count else fit_pca(X, scale=state.scale),
        )

    # A full decomposition costs about short³, and the Lanczos method a few hundred times short × long.
    short, long = sorted(X.shape)
    if not complete and short > MIN_LANCZOS_SIZE and 2 * short**2 > MIN_LANCZOS_SIZE * long:
        required_count = max(state.x, state.y, state.z, state.k if state.retained_ratio is None else 1)
        for count in _LEADING_COUNTS:
            if count >= required_count:
                pca = fit(count)
                if (shortfall := (state.retained_ratio or 0) - pca.cumulative_ratios[-1]) <= 0:
                    return pca
                # No later component has more variance than the last one found.
                required_count = count + math.ceil(shortfall / pca.variance_ratios[-1])
    return fit(None)


def _find_colour_column(table: Table, number: int | None) -> Column | None:
    if number is None or number > len(table.columns):
        return next(iter(table.filter_columns(Role.CLASS)), None)
    return table.columns[number - 1] if number else None
