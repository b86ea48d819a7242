"""The content of Download numbers."""

import numpy as np

from ...maths import exact
from ...maths.vectors import compute_p_norm, project_vector
from ...runtime import Context
from .model import (
    SCALAR_OPERATIONS,
    analyse_dependence,
    compute_matrix_results,
    list_tested_vectors,
    simplify_relation,
    solve_combination,
)
from .state import State


def export_results(state: State, _context: Context) -> dict[str, object]:
    u, v, w = state.vectors
    projection, solution, matrix_results = project_vector(u, v), solve_combination(state), compute_matrix_results(state)
    exact_values: dict[str, object] = {
        **{"u": u, "v": v, "w": w, "weights": solution.x},
        "distance": exact.compute_norm(solution.residual),
        **{"dot": projection.dot, "cosine": projection.cosine, "projection": projection.vector},
        **{name: getattr(state, name).reals for name in "ABr"},
        **matrix_results,
        **{name: (rows := matrix_results[name]) and rows[0][0] for name in SCALAR_OPERATIONS},
    }
    tested = list_tested_vectors(state)[1]
    dependence = analyse_dependence(tested)
    exact_values |= {"vectors": tested.reals, "relations": [*map(simplify_relation, dependence.relations)]}
    powers = {"1": 1, "2": 2, "inf": np.inf, "p": state.p}
    return {
        "rank": solution.rank,
        "independent": not dependence.relations,
        "span_dimension": dependence.rank,
        "in_span": solution.is_consistent,
        "angle_degrees": projection.degrees,
        "norms": {name: float(compute_p_norm(state.u.array[0], p)) for name, p in powers.items()},
    } | {name: None if value is None else np.array(value, dtype=float).tolist() for name, value in exact_values.items()}
