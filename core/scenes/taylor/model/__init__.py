"""State to results: the Taylor expansion here, and the rest in `terrain`, `race` and `rules`."""

from functools import lru_cache

from ....maths.calculus.expansion import Expansion, compute_expansion
from ....maths.calculus.function import Function
from ....maths.matrix import Matrix
from ..state import State


def expand_at_point(state: State) -> Expansion:
    return _expand_at_position(state.formula.function, state.position)


@lru_cache(maxsize=8)
def _expand_at_position(function: Function, position: Matrix) -> Expansion:
    """Cached, so that turning the camera does not repeat the exact arithmetic."""
    return compute_expansion(function, sum(position.reals, ()))
