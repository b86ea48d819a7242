"""Download numbers, and the working with every row reduction."""

import numpy as np

from ...framework.lesson import File
from ...framework.printable import build_printable_file, render_steps
from ...runtime import Context
from ...text import _
from .derivation import list_steps
from .model import compute_eigensystem, compute_markov_run
from .state import State


def export_results(state: State, _context: Context) -> dict[str, object]:
    eigensystem = compute_eigensystem(state.A)
    results: dict[str, object] = {
        "A": state.A.array,
        "kind": eigensystem.kind,
        "eigenvalues": list(map(_split_complex, eigensystem.eigenvalues)),
        "characteristic_polynomial": list(map(float, eigensystem.characteristic_polynomial)),
        "diagonalisable": eigensystem.diagonalisable,
        "eigenspaces": [
            {
                "eigenvalue": _split_complex(space.eigenvalue),
                "algebraic_multiplicity": space.algebraic_multiplicity,
                "basis": [list(map(_split_complex, vector)) for vector in space.basis],
                "block_sizes": space.block_sizes,
            }
            for space in eigensystem.eigenspaces
        ],
    }
    if run := compute_markov_run(state):
        results["steady_states"] = np.array(run.chain.steady_states, dtype=float)
    return results


def build_working_file(state: State, _context: Context) -> File:
    return build_printable_file("eigen-working.html", _("The working"), render_steps(list_steps(state, complete=True)))


def _split_complex(number: complex) -> list[float]:
    return [number.real, number.imag]
