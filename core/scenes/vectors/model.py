"""The results that a State determines."""

from collections.abc import Sequence

from ...maths import arrays, exact
from ...maths.exact import Rows, Vector
from ...maths.least_squares import Solution, solve
from ...maths.matrix import Matrix
from ...maths.real import Real
from ...maths.vectors import Dependence, clear_denominators, find_dependence
from ...numbers import format_subscript
from ...runtime.cache import cached
from .state import State

type EntryIndex = tuple[int, int]

SCALAR_OPERATIONS = ("trace", "frobenius")
_MAX_INTEGER_WEIGHT = 9999


def solve_combination(state: State) -> Solution:
    """Return the least-squares solution (a, b) of au + bv = w."""
    return _solve_columns(state.u, state.v, state.w)


@cached
def _solve_columns(u: Matrix, v: Matrix, w: Matrix) -> Solution:
    return solve(exact.transpose([u.reals[0], v.reals[0]]), w.reals[0])


def get_weights(state: State) -> Vector:
    """Return a and b. Unless set by hand, they are the best for w or, while w is hidden, 1."""
    if state.manual_weights:
        a, b = state.manual_weights.reals[0]
    else:
        a, b = solve_combination(state).x if state.visible_count == 3 else (Real(1), Real(1))
    return a, b if state.visible_count > 1 else Real(0)


def compute_combination(state: State) -> Vector:
    """Return au + bv."""
    return exact.apply_matrix(exact.transpose(state.vectors[:2]), get_weights(state))


def list_tested_vectors(state: State) -> tuple[Sequence[str], Matrix]:
    """Return the names and the rows of the vectors whose independence the current tab reports."""
    if state.view == "independence":
        return [f"v{format_subscript(i + 1)}" for i in range(state.vector_list.shape[0])], state.vector_list
    return "uvw", Matrix(state.u.cells + state.v.cells + state.w.cells, state.vectors)


@cached
def analyse_dependence(vectors: Matrix) -> Dependence:
    return find_dependence(vectors.reals)


def simplify_relation(relation: Vector) -> Vector:
    """Return the multiple of `relation` whose first non-zero weight is positive, in integers if they are short."""
    sign = next(weight.sign for weight in relation if weight)
    return clear_denominators(exact.scale_vector(relation, sign), _MAX_INTEGER_WEIGHT)


def compute_matrix_results(state: State) -> dict[str, Rows | None]:
    """Return each operation's result: None if the shapes are incompatible, and 1×1 for a scalar."""
    A, B = state.A.reals, state.B.reals
    trace = arrays.compute_trace(A)
    return {
        "product": arrays.multiply_matrices(A, B),
        "hadamard": arrays.multiply_entrywise(A, B),
        "transpose": exact.transpose(A),
        "broadcast": arrays.add_broadcast(A, state.r.reals),
        "trace": None if trace is None else ((trace,),),
        "frobenius": ((arrays.compute_frobenius_norm(A),),),
    }


def clamp_selected_entry(state: State, result: Rows) -> EntryIndex:
    """Return the selected row and column, clamped to the shape of `result`."""
    _operation, row, column = state.selected_entry
    return min(row, len(result) - 1), min(column, len(result[0]) - 1)


def find_source_entries(state: State, i: int, j: int) -> dict[str, list[EntryIndex]]:
    """Return the entries of A, B and r, by name, that entry (i, j) of the selected result depends on."""
    height, width = state.A.shape
    match state.selected_entry[0]:
        case "product":
            return {"A": [(i, k) for k in range(width)], "B": [(k, j) for k in range(width)]}
        case "hadamard":
            return {"A": [(i, j)], "B": [(i, j)]}
        case "transpose":
            return {"A": [(j, i)]}
        case "broadcast":
            r_height, r_width = state.r.shape
            return {"A": [(i % height, j % width)], "r": [(i % r_height, j % r_width)]}
        case "trace":
            return {"A": [(k, k) for k in range(width)]}
    return {"A": [(y, x) for y in range(height) for x in range(width)]}
