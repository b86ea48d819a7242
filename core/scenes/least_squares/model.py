"""The solution, factors or fit that a State describes."""

from dataclasses import dataclass

import numpy as np

from ...components.tables.samples import load_sample_table
from ...components.tables.source import TableSource, load_table
from ...errors import InputError
from ...maths.floats import Array
from ...maths.least_squares import Solution, solve
from ...maths.noise import Recovery, recover_solution
from ...maths.polynomial_fit import PolynomialFit, fit_polynomial
from ...maths.regression import Fit, compute_r_squared, fit_columns
from ...maths.svd import svd
from ...numbers import format_count, format_superscript
from ...readers.table import Column, Role, Usage, select
from ...runtime import Context
from ...runtime.cache import cached, compute_cached
from ...text import _
from .state import MAX_COLUMNS, State

SAMPLE_NAME = "penguins"
MAX_TABLE_VALUES = 10**7

compute_svd = cached(svd)


@dataclass(frozen=True, eq=False)
class TableFit:
    names: dict[int, str]
    """The name of each numeric column, by its number among them, from 1."""
    response: int
    predictors: tuple[int, ...]
    degree: int
    intercept: bool
    observed: Array
    first_predictor: Array
    """Like `observed`, it has one value for each fitted row."""
    dropped_row_count: int
    usage: Usage
    fit: Fit

    @property
    def terms(self) -> list[str]:
        """The name of each coefficient."""
        names = [self.names[number] for number in self.predictors]
        if len(names) == 1:
            names = list_power_names(self.degree, names[0])[1:]
        return [_("Intercept")] * self.intercept + names

    @property
    def r_squared(self) -> float | None:
        return compute_r_squared(self.fit, self.observed, self.intercept)


def solve_system(state: State) -> Solution:
    """Return the minimum-norm least-squares solution of Ax = b, in exact arithmetic."""
    return compute_cached((solve, state.A, state.b), lambda: solve(state.A, state.target.reals[0]))


def estimate_solution(state: State, truncated: bool) -> Recovery:
    """Estimate `state.true_x` from a noisy b. With `truncated`, σ₂ is treated as 0."""
    return recover_solution(state.sigma, np.array(state.true_x), np.array(state.noise), truncated)


def fit_points(state: State) -> PolynomialFit:
    x, y = np.transpose(state.points)
    return fit_polynomial(x, y, state.degree)


def load_source(state: State, context: Context) -> TableSource:
    if state.upload is None or state.show_sample:
        return load_sample_table(SAMPLE_NAME)
    return load_table(state.upload, context)


def fit_table(source: TableSource, state: State, context: Context) -> TableFit:
    """Fit the response on the predictors, omitting rows with a missing value in any of them."""
    columns = _select_numeric_columns(source)
    response = state.response if state.response in columns else _choose_default_response(columns)
    candidates = [number for number in columns if number != response]
    if state.predictors is None:
        # Years and row numbers are predictors only if the table has no other measurement.
        predictors = tuple([number for number in candidates if columns[number].role == Role.NUMBER] or candidates)
    else:
        predictors = tuple(number for number in candidates if number in state.predictors)
    if not predictors:
        raise InputError(_("Keep at least one column to predict from."))
    degree = state.degree if len(predictors) == 1 else 1
    intercept = state.intercept or degree != 1

    def compute_fit() -> TableFit:
        rows = select(source.table, [columns[number] for number in (response, *predictors)])
        observed, X = rows.matrix[:, 0].copy(), rows.matrix[:, 1:]
        if len(predictors) == 1 and intercept:
            fit: Fit = fit_polynomial(X[:, 0], observed, degree)
        else:
            fit = fit_columns(X, observed, intercept)
        usage = Usage(rows.names, rows.rows)
        names = {number: column.name for number, column in columns.items()}
        return TableFit(
            names, response, predictors, degree, intercept, observed, X[:, 0].copy(), rows.dropped_row_count, usage, fit
        )

    return source.compute_result(context, ("least squares", response, predictors, degree, intercept), compute_fit)


def list_power_names(degree: int, variable: str = "x") -> list[str]:
    return ["", variable, *(variable + format_superscript(n) for n in range(2, degree + 1))][: degree + 1]


def _select_numeric_columns(source: TableSource) -> dict[int, Column]:
    columns = [column for column in source.table.columns if column.is_numeric]
    if len(columns) < 2:
        raise InputError(_("A fit needs two columns of numbers; check how the table was read."))
    if len(columns) > MAX_COLUMNS or len(columns) * len(source.table) > MAX_TABLE_VALUES:
        message = _("A fit takes up to {columns} columns and {numbers} numbers: cut the table down.")
        raise InputError(message.format(columns=MAX_COLUMNS, numbers=format_count(MAX_TABLE_VALUES)))
    return dict(enumerate(columns, 1))


def _choose_default_response(numeric_columns: dict[int, Column]) -> int:
    """Prefer a column named "y" or "target", and then the last measurement."""

    def rank_column(number: int) -> tuple[bool, bool, int]:
        column = numeric_columns[number]
        return column.name.casefold() in ("y", "target"), column.role == Role.NUMBER, number

    return max(numeric_columns, key=rank_column)
