"""The trajectories of three optimisers from one start, and the stability limit of gradient descent."""

from dataclasses import dataclass

from ....maths.calculus.expansion import Expansion
from ....maths.calculus.function import Function, Point
from ....maths.calculus.optimisers import (
    Trajectory,
    create_gradient_descent,
    iterate_bfgs,
    iterate_newton,
    run_optimiser,
)
from ....runtime.cache import cached
from ..state import MAX_STEPS, State

_CONVERGED_OUTCOMES = ("minimum", "saddle", "maximum", "flat")
_MAX_EXTENT_RATIO = 4


@dataclass(frozen=True)
class RateLimit:
    """The bound 2/λmax on the learning rate, from the ascending `eigenvalues` of the Hessian at `point`."""

    eigenvalues: tuple[float, float]
    point: Point
    at_minimum: bool

    @property
    def rate(self) -> float:
        return 2 / self.eigenvalues[1]


@dataclass(frozen=True)
class Race:
    trajectories: dict[str, Trajectory]
    """By optimiser name. Empty if the gradient at the start is undefined."""
    rate_limit: RateLimit | None


def run_race(state: State, expansion: Expansion) -> Race:
    """The rate limit comes from complete runs, so that it does not depend on `state.max_steps`."""
    complete = _run_to_step(state, MAX_STEPS) if expansion.gradient else {}
    is_truncated = complete and state.max_steps < MAX_STEPS
    trajectories = _run_to_step(state, state.max_steps) if is_truncated else complete
    return Race(trajectories, _find_rate_limit(complete, expansion, state.point))


def classify_outcome(trajectory: Trajectory) -> str:
    """Return the kind of the critical point reached, or else `trajectory.outcome`."""
    return trajectory.critical_point.kind if trajectory.critical_point else trajectory.outcome


def measure_race_extent(state: State) -> float:
    """Return the half-width of a map that holds the complete runs, except for any that would dwarf the rest."""
    trajectories = _run_to_step(state, MAX_STEPS).values()
    extents = [(classify_outcome(run), float(abs(run.points).max())) for run in trajectories]
    to_minimum = [extent for outcome, extent in extents if outcome == "minimum"]
    converged = [extent for outcome, extent in extents if outcome in _CONVERGED_OUTCOMES]
    limit = _MAX_EXTENT_RATIO * max(state.half_width, min(to_minimum or converged, default=0))
    unfinished = [extent for outcome, extent in extents if outcome == "going"]
    return max((extent for extent in converged + unfinished if extent <= limit), default=0)


def _run_to_step(state: State, max_steps: int) -> dict[str, Trajectory]:
    return _run_optimisers(state.formula.function, state.point, state.learning_rate, max_steps)


@cached
def _run_optimisers(function: Function, start: Point, learning_rate: float, max_steps: int) -> dict[str, Trajectory]:
    optimisers = {
        "descent": create_gradient_descent(learning_rate),
        "newton": iterate_newton,
        "bfgs": iterate_bfgs,
    }
    try:
        return {name: run_optimiser(optimiser, function, start, max_steps) for name, optimiser in optimisers.items()}
    except ValueError, OverflowError:
        return {}


def _find_rate_limit(trajectories: dict[str, Trajectory], expansion: Expansion, start: Point) -> RateLimit | None:
    """Use the minimum that descent reaches, or else another optimiser's, or else `start`."""
    for name in ("descent", "bfgs", "newton") if trajectories else ():
        if (end := trajectories[name].critical_point) and end.kind == "minimum":
            return RateLimit(end.eigenvalues, end.point, at_minimum=True)
    if (hessian := expansion.hessian) and hessian.eigenvalues[0] > 1e-100:
        high, low = hessian.eigenvalues.tolist()
        return RateLimit((low, high), start, at_minimum=False)
    return None
