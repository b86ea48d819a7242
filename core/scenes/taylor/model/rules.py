"""The identities of matrix calculus on the user's numbers, and their finite-difference errors."""

from dataclasses import dataclass

import numpy as np

from ....maths.calculus.identities import Identity, build_identities
from ....maths.floats import Array
from ....maths.matrix import Matrix
from ....runtime.cache import cached
from ..state import State, get_vector_lengths

MIN_MATCHING_DIGITS = 4
RELATIVE_STEPS = np.logspace(-14, 0, 29)
MIN_ERROR, MAX_ERROR = 1e-17, 100
_DEFAULT_VECTORS = {"x": (1, 2, -1, 3, 0.5), "w": (3, -1, 2, 0.5, 1), "b": (1, 4, 2, -2, 3)}


@dataclass(frozen=True, eq=False)
class CommonMistake:
    label: str
    value: Array


@dataclass(frozen=True)
class RuleCheck:
    identity: Identity
    mistake: CommonMistake | None


def get_vector(state: State, name: str) -> Matrix:
    """Return x, w or b as typed, or else a default of the required length."""
    length = get_vector_lengths(state.matrix)[name]
    return getattr(state, name) or Matrix.from_rows([_DEFAULT_VECTORS[name][:length]])


def build_checks(state: State) -> dict[str, RuleCheck]:
    return _build_checks(state.matrix, *(get_vector(state, name) for name in "xwb"))


@cached
def _build_checks(A: Matrix, *vectors: Matrix) -> dict[str, RuleCheck]:
    x, w, b = (vector.array.ravel() for vector in vectors)
    mistakes = {"form": CommonMistake("2Ax", 2 * A.array @ x), "hessian": CommonMistake("A", A.array)}
    return {name: RuleCheck(identity, mistakes.get(name)) for name, identity in build_identities(A, x, w, b).items()}


@cached
def compute_error_curve(identity: Identity, mistake: CommonMistake | None = None) -> Array:
    """Return one row (step, error) for each of RELATIVE_STEPS."""
    return np.array([compute_error_point(identity, step, mistake) for step in RELATIVE_STEPS])


def compute_error_point(identity: Identity, step: float, mistake: CommonMistake | None = None) -> tuple[float, float]:
    """Return `step` and the relative error of `identity` or `mistake`, clamped for a logarithmic axis."""
    error = identity.compute_relative_error(step, mistake.value if mistake else None)
    return step, min(max(error, MIN_ERROR), MAX_ERROR)
