"""The eigensystem, powers and Markov chain that a State determines."""

from dataclasses import dataclass

from ...components.latex import has_decimal_notation
from ...components.notation import Notation
from ...maths.eigen import Eigensystem, eigen
from ...maths.eigen.elimination import PivotStep, list_pivot_steps
from ...maths.eigen.geometry import Geometry, find_invariant_subspaces
from ...maths.eigen.markov import MarkovChain, analyse_chain, list_unit_sums, normalise_distribution
from ...maths.eigen.powers import ClosedForm, PowerIteration, compute_closed_form, iterate_powers
from ...maths.exact import Vector, build_identity
from ...maths.floats import Array
from ...maths.matrix import Matrix
from ...runtime.cache import cached
from .state import MAX_ITERATIONS, State


@dataclass(frozen=True)
class Powers:
    start: Matrix
    closed_form: ClosedForm
    iteration: PowerIteration


@dataclass(frozen=True)
class MarkovRun:
    chain: MarkovChain
    sums: str
    """Which of A's "columns" and "rows" are read as distributions."""
    start: Vector
    distributions: Array
    limit: Vector
    oscillates: bool
    """Whether `limit` is only an average, because `start` has a part along another eigenvalue of modulus 1."""


@cached
def compute_eigensystem(matrix: Matrix) -> Eigensystem:
    return eigen(matrix)


@cached
def compute_geometry(matrix: Matrix) -> Geometry:
    return find_invariant_subspaces(compute_eigensystem(matrix))


@cached
def list_reduction_steps(matrix: Matrix, index: int) -> list[PivotStep]:
    """Return the steps that change A − λI, for the eigenspace at `index`."""
    return [
        step for step in list_pivot_steps(compute_eigensystem(matrix).eigenspaces[index].shifted) if step.has_operations
    ]


@cached
def choose_start(matrix: Matrix) -> Matrix:
    """Return the first of e₁, eₙ and (1, …, 1) whose closed form has the most terms."""
    eigensystem, size = compute_eigensystem(matrix), matrix.shape[0]
    axes = build_identity(size)
    candidates = [Matrix.from_rows([row]) for row in (axes[0], axes[-1], [1] * size)]
    return max(candidates, key=lambda start: len(compute_closed_form(eigensystem, start.reals[0]).terms))


def get_start(state: State) -> Matrix:
    return state.start_vector or choose_start(state.A)


@cached
def compute_powers(matrix: Matrix, start: Matrix) -> Powers:
    eigensystem, x = compute_eigensystem(matrix), start.reals[0]
    return Powers(start, compute_closed_form(eigensystem, x), iterate_powers(eigensystem, x, MAX_ITERATIONS))


def compute_markov_run(state: State) -> MarkovRun | None:
    """Return None if A is not a Markov matrix."""
    return _run_chain(state.A, state.preferred_sums, state.start_weights)


def create_notation(state: State, *, latex: bool) -> Notation:
    vectors = filter(None, (state.start_vector, state.start_weights))
    is_rational = compute_eigensystem(state.A).is_rational and not any(x.rounded for v in vectors for x in v.reals[0])
    return Notation(latex, decimals=has_decimal_notation(state.A), recognises_surds=not is_rational)


@cached
def _run_chain(matrix: Matrix, preferred_sums: str, weights: Matrix | None) -> MarkovRun | None:
    if not (unit_sums := list_unit_sums(matrix)):
        return None
    sums = preferred_sums if preferred_sums in unit_sums else unit_sums[0]
    chain = analyse_chain(matrix if sums == "columns" else matrix.transposed)
    start = normalise_distribution(weights.reals[0]) if weights else build_identity(matrix.shape[0])[0]
    oscillates = len(compute_closed_form(chain.eigensystem, start).leading_terms) > 1
    distributions = chain.compute_distributions(start, MAX_ITERATIONS)
    return MarkovRun(chain, sums, start, distributions, chain.compute_limit(start), oscillates)
