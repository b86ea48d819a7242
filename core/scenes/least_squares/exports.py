"""The content of "Download numbers"."""

import numpy as np

from ...maths import exact
from ...maths.regression import Fit
from ...runtime import Context
from .model import compute_svd, estimate_solution, fit_points, fit_table, load_source, solve_system
from .state import State


def export_results(state: State, context: Context) -> dict[str, object]:
    """`solution`, `rank` and `residual_norm` are those of the selected tab."""
    if state.view == "table":
        table_fit = fit_table(load_source(state, context), state, context)
        return _export_fit(table_fit.fit) | {
            "terms": table_fit.terms,
            "predicted": table_fit.names[table_fit.response],
            "rows_used": len(table_fit.observed),
            "r_squared": table_fit.r_squared,
        }
    if state.view == "fit":
        return _export_fit(fit_points(state)) | {"points": state.points}
    return _export_recovery(state) if state.view == "noise" else _export_system(state)


def _export_system(state: State) -> dict[str, object]:
    solution, factors = solve_system(state), compute_svd(state.A)
    return {
        "solution": np.array(solution.x, dtype=float),
        "rank": solution.rank,
        "residual_norm": float(exact.compute_norm(solution.residual)),
        "solutions": solution.solution_count,
        "projection": np.array(solution.projection, dtype=float),
        "singular_values": factors.sigma,
        "pseudo_inverse": np.array(factors.pseudo_inverse, dtype=float),
        "A": state.A.array,
        "b": state.target.array[0],
    }


def _export_recovery(state: State) -> dict[str, object]:
    recovery = estimate_solution(state, state.truncated)
    b = recovery.A @ state.true_x + state.noise
    return {
        "solution": recovery.estimate,
        "rank": 1 if state.truncated else 2,
        "residual_norm": float(np.linalg.norm(b - recovery.A @ recovery.estimate)),
        "error": recovery.error,
        "A": recovery.A,
        "b": b,
    }


def _export_fit(fit: Fit) -> dict[str, object]:
    return {"solution": fit.coefficients, "rank": fit.rank, "residual_norm": fit.residual_norm}
