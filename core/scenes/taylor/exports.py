"""The content of "Download numbers"."""

import numpy as np

from ...runtime import Context
from .model import expand_at_point
from .model.race import classify_outcome, run_race
from .model.rules import build_checks
from .state import State


def export_results(state: State, _context: Context) -> dict[str, object]:
    expansion = expand_at_point(state)
    hessian = expansion.hessian
    results: dict[str, object] = {
        "f": state.formula.text,
        "at": state.point,
        "value": None if expansion.value is None else float(expansion.value),
        "gradient": list(map(float, expansion.gradient)) or None,
        "hessian": hessian and np.array(hessian.rows, dtype=float),
        "eigenvalues": hessian and hessian.eigenvalues,
        "definiteness": hessian and hessian.definiteness,
        "critical_point": expansion.critical_kind,
    }
    if state.view == "race":
        race = run_race(state, expansion)
        results["rate"] = state.learning_rate
        results["rate_limit"] = race.rate_limit and race.rate_limit.rate
        results["runs"] = {
            name: {"ending": classify_outcome(trajectory), "path": trajectory.points, "values": trajectory.heights}
            for name, trajectory in race.trajectories.items()
        }
    elif state.view == "rules":
        results["rules"] = {
            name: {
                "formula": check.identity.analytic,
                "differences": check.identity.estimate_derivative(state.relative_step),
            }
            for name, check in build_checks(state).items()
        }
    return results
