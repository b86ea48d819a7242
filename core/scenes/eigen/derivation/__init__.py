"""The working: the characteristic polynomial, each eigenspace, the factorisation, and what follows from it."""

from ....components.numpy_source import format_numpy_array
from ....framework.lesson import Derivation, Step
from ....runtime import Context
from ..model import compute_eigensystem, compute_markov_run, compute_powers, create_notation, get_start
from ..state import State
from .applications import derive_powers, derive_steady_state
from .eigenspaces import derive_eigenspaces
from .factorisation import derive_factorisation
from .polynomial import derive_eigenvalues

_MAX_UNABRIDGED_SIZE = 8
_NUMPY_SOURCE = """import numpy as np

A = {matrix}
# Floating point: a repeated eigenvalue may come out as several that are close.
eigenvalues, X = np.linalg.eig(A)
"""


def build_derivation(state: State, _context: Context) -> Derivation:
    return Derivation(list_steps(state, complete=False), _NUMPY_SOURCE.format(matrix=format_numpy_array(state.A)))


def list_steps(state: State, *, complete: bool) -> list[Step]:
    """Unless `complete`, a large matrix omits the parts that would take a browser too long to typeset."""
    eigensystem, notation = compute_eigensystem(state.A), create_notation(state, latex=True)
    run = compute_markov_run(state)
    markov_steps = derive_steady_state(run, notation) if run else []
    abridged = not complete and eigensystem.size > _MAX_UNABRIDGED_SIZE
    steps = [
        *derive_eigenvalues(eigensystem, notation, abridged),
        *derive_eigenspaces(state.A, notation, complete),
        *derive_factorisation(eigensystem, notation, abridged),
        *derive_powers(eigensystem, compute_powers(state.A, get_start(state)), notation),
    ]
    return [*markov_steps, *steps] if state.view == "markov" else [*steps, *markov_steps]
