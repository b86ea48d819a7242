"""Markov matrices and their steady states."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..exact import MatrixLike, Rows, Vector, apply_matrix, scale_vector, to_rows, transpose
from ..floats import Array
from ..real import Real
from .eigenspace import Eigenspace
from .scalars import to_parts
from .system import Eigensystem, eigen


@dataclass(frozen=True)
class MarkovChain:
    eigensystem: Eigensystem
    """Of the matrix P whose columns sum to 1."""
    steady_space: Eigenspace
    """The eigenspace of 1."""
    steady_states: Rows
    """One distribution for each closed class of states. Every steady state is a mixture of these."""

    def compute_limit(self, start: Sequence[Real]) -> Vector:
        """Return the long-run average of Pⁿ·`start`, which is also its limit if it has one."""
        columns, inverse_rows = (
            [[to_parts(entry)[0] for entry in row] for row in rows]
            for rows in (self.steady_space.columns, self.steady_space.inverse_rows)
        )
        return apply_matrix(transpose(columns), apply_matrix(inverse_rows, start))

    def compute_distributions(self, start: Sequence[Real], step_count: int) -> Array:
        """Return the rows p, Pp, P²p, …, of shape (`step_count` + 1, n)."""
        distributions = [np.array(start, dtype=float)]
        for _ in range(step_count):
            distributions.append(self.eigensystem.array @ distributions[-1])
        return np.array(distributions)


def list_unit_sums(matrix: MatrixLike) -> list[str]:
    """Return which of "columns" and "rows" are all probability distributions."""
    candidates = {"columns": transpose(matrix), "rows": to_rows(matrix)}
    return [
        name
        for name, lines in candidates.items()
        if all(sum(line) == 1 and all(entry.sign >= 0 for entry in line) for line in lines)
    ]


def normalise_distribution(weights: Sequence[Real]) -> Vector:
    return scale_vector(weights, 1 / sum(weights, Real(0)))


def analyse_chain(matrix: MatrixLike) -> MarkovChain:
    """Requires non-negative columns that sum to 1."""
    eigensystem = eigen(matrix)
    steady_space = eigensystem.eigenspaces[0]  # No eigenvalue exceeds 1 in modulus.
    # Closed classes are disjoint, so each basis vector of the reduced form lies within one of them.
    states = (normalise_distribution([to_parts(entry)[0] for entry in vector]) for vector in steady_space.exact_basis)
    return MarkovChain(eigensystem, steady_space, tuple(states))
