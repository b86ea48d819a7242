"""The calculation behind the current tab, step by step."""

import math
from collections.abc import Iterator

from ...components.latex import (
    SEPARATOR,
    choose_relation,
    typeset_equality,
    typeset_equation,
    typeset_factor,
    typeset_matrix,
    typeset_number,
    typeset_sum,
    typeset_vector,
    typeset_vector_equality,
    use_notation_of,
)
from ...components.numpy_source import format_numpy_array
from ...framework.lesson import Derivation, Step
from ...maths import exact
from ...maths.exact import Vector
from ...maths.real import Real
from ...maths.vectors import compute_p_norm, project_vector
from ...numbers import serialise_number
from ...readers.matrix import MAX_SIZE
from ...runtime import Context
from ...text import _
from .content import explain_undefined_result
from .model import (
    SCALAR_OPERATIONS,
    analyse_dependence,
    compute_combination,
    compute_matrix_results,
    get_weights,
    list_tested_vectors,
    simplify_relation,
    solve_combination,
)
from .state import State

_NUMPY_SOURCE_BY_VIEW = {
    "span": "columns = np.column_stack([u, v])\nprint(np.linalg.matrix_rank(columns))\n"
    "print(np.linalg.lstsq(columns, w)[0])",
    "dot": "print(u @ v, np.linalg.norm(u), np.linalg.norm(v))",
    "norms": "for p in (1, 2, np.inf, {p}):\n    print(p, np.linalg.norm(u, p))",
}
_OPERATION_LATEX_AND_SOURCE = {
    "product": ("AB", "A @ B"),
    "hadamard": (r"A \odot B", "A * B"),
    "transpose": (r"A^\mathsf{T}", "A.T"),
    "broadcast": ("A + r", "A + r"),
    "trace": (r"\operatorname{tr} A", "np.trace(A)"),
    "frobenius": (r"\|A\|_F", "np.linalg.norm(A)"),
}


def build_derivation(state: State, _context: Context) -> Derivation:
    derive_steps = {
        "span": _derive_span,
        "dot": _derive_dot_product,
        "independence": _derive_dependence,
        "norms": _derive_norms,
        "matrices": _derive_matrix_results,
    }[state.view]
    vectors = list_tested_vectors(state)[1]
    with use_notation_of(state.A if state.view == "matrices" else vectors):
        steps = list(derive_steps(state))
    return Derivation(steps, "\n".join(["import numpy as np\n", *_generate_numpy_source(state), ""]))


def _generate_numpy_source(state: State) -> Iterator[str]:
    if state.view == "matrices":
        yield from (f"{name} = {format_numpy_array(getattr(state, name))}" for name in "ABr")
        defined = [name for name, rows in compute_matrix_results(state).items() if rows]
        yield from (f"print({_OPERATION_LATEX_AND_SOURCE[name][1]})" for name in defined)
    elif state.view == "independence":
        yield f"vectors = {format_numpy_array(state.vector_list)}"
        yield "print(np.linalg.matrix_rank(vectors) == len(vectors))"
    else:
        yield f"u, v, w = {format_numpy_array(state.vectors)}"
        yield _NUMPY_SOURCE_BY_VIEW[state.view].format(p=serialise_number(state.p).replace("inf", "np.inf"))


def _derive_span(state: State) -> Iterator[Step]:
    if state.visible_count < 3:
        pairs = list(zip(get_weights(state), state.vectors[: state.visible_count], strict=False))
        terms = " + ".join(f"{typeset_factor(weight)} {typeset_vector(vector)}" for weight, vector in pairs)
        yield Step(
            _("Multiply each entry by its vector's weight, and add matching entries."),
            f"{terms} {typeset_vector_equality(compute_combination(state))}",
        )
        return
    yield from _derive_plane_weights(state) if state.dimension == 2 else _derive_space_weights(state)
    yield from _derive_dependence(state)


def _derive_dependence(state: State) -> Iterator[Step]:
    vectors = list_tested_vectors(state)[1]
    (count, length), dependence = vectors.shape, analyse_dependence(vectors)
    names = [f"v_{{{i + 1}}}" for i in range(count)] if state.view == "independence" else list("uvw")
    yield Step(
        _("To test independence, put the vectors in the columns of M, and solve Mc = 0."),
        typeset_equation("M", vectors.transposed) if length <= MAX_SIZE else "",
    )
    if dependence.rank:
        yield Step(
            _("Row-reduce M, and leave out rows of zeros. The rank is the number of pivots."),
            typeset_equation("R", dependence.echelon.rows) + rf"{SEPARATOR}\operatorname{{rank}} M = {dependence.rank}",
        )
    if not dependence.relations:
        yield Step(_("Every column has a pivot, so c = 0 is the only solution: the vectors are independent."))
    free_indices = [i for i in range(count) if i not in dependence.echelon.pivots]
    for index, relation in zip(free_indices, dependence.relations, strict=True):
        weights = simplify_relation(relation)
        yield Step(
            _("Column {number} has no pivot, so its weight is free. That gives a relation.").format(number=index + 1),
            f"{typeset_sum(zip(weights, names, strict=True))} {choose_relation(*weights)} 0",
        )


def _derive_space_weights(state: State) -> Iterator[Step]:
    (u, v, w), solution = state.vectors, solve_combination(state)
    yield from _derive_angle(state)
    yield Step(
        _("At the point of the span that is nearest to w, the rest of the way is orthogonal to u and to v."),
        typeset_matrix(exact.multiply_matrices([u, v], exact.transpose([u, v])))
        + rf" \begin{{bmatrix}} a \\ b \end{{bmatrix}} {typeset_vector_equality(exact.apply_matrix([u, v], w))}",
    )
    yield Step(
        _("Solve for the weights, and measure what is left."),
        f"a {typeset_equality(solution.x[0])}{SEPARATOR}b {typeset_equality(solution.x[1])}{SEPARATOR}"
        rf"\|w - a u - b v\| {typeset_equality(exact.compute_norm(solution.residual))}",
    )


def _derive_plane_weights(state: State) -> Iterator[Step]:
    u, v, w = state.vectors
    solution, area = solve_combination(state), exact.compute_determinant([u, v])
    yield Step(
        _("We want weights a and b that take us to w."),
        f"a {typeset_vector(u)} + b {typeset_vector(v)} {choose_relation(*u, *v, *w)} {typeset_vector(w)}",
    )
    yield Step(
        _("u and v are independent exactly when the area between them is not 0."),
        rf"\det(u, v) {choose_relation(*u, *v)} {_typeset_product(u[0], v[1])} - {_typeset_product(v[0], u[1])} "
        f"{typeset_equality(area)}",
    )
    a, b = solution.x
    if solution.rank == 2:
        yield Step(
            _("Put w in the place of each vector in turn. Each weight is a ratio of areas."),
            rf"a = \frac{{\det(w, v)}}{{\det(u, v)}} {typeset_equality(a)}{SEPARATOR}"
            rf"b = \frac{{\det(u, w)}}{{\det(u, v)}} {typeset_equality(b)}",
        )
        return
    yield Step(
        _("The area is 0. This is the point of their span that is nearest to w."),
        f"a u + b v {typeset_vector_equality(solution.projection)}{SEPARATOR}"
        rf"\|w - a u - b v\| {typeset_equality(exact.compute_norm(solution.residual))}",
    )
    yield Step(
        _("Many weights reach it. These are the smallest."),
        f"a {typeset_equality(a)}{SEPARATOR}b {typeset_equality(b)}",
    )


def _derive_dot_product(state: State) -> Iterator[Step]:
    yield from _derive_angle(state)
    if (projection := project_vector(*state.vectors[:2])).cosine is not None:
        yield Step(
            _("The shadow of u, its projection, is a multiple of v."),
            rf"\frac{{u \cdot v}}{{v \cdot v}} \, v {typeset_vector_equality(projection.vector)}",
        )


def _derive_angle(state: State) -> Iterator[Step]:
    u, v, _w = state.vectors
    projection = project_vector(u, v)
    products = " + ".join(map(_typeset_product, u, v, strict=True))
    yield Step(
        _("Multiply matching entries, and add."),
        rf"u \cdot v {choose_relation(*u, *v)} {products} {typeset_equality(projection.dot)}",
    )
    yield Step(
        _("A vector's length is the root of its dot product with itself."),
        rf"\|u\| {_typeset_euclidean_norm(u)}{SEPARATOR}\|v\| {_typeset_euclidean_norm(v)}",
    )
    if projection.cosine is None or projection.degrees is None:
        return
    yield Step(
        _("Divide by both lengths to get the cosine of the angle."),
        rf"\cos\theta = \frac{{u \cdot v}}{{\|u\| \, \|v\|}} {typeset_equality(projection.cosine)}{SEPARATOR}"
        rf"\theta {typeset_equality(projection.degrees)}^\circ",
    )


def _derive_norms(state: State) -> Iterator[Step]:
    u = state.vectors[0]
    magnitudes = [abs(entry) for entry in u]
    texts, relation = [*map(typeset_factor, magnitudes)], choose_relation(*u)
    yield Step(
        _("For p = 1, add the sizes."),
        rf"\|u\|_1 {relation} {' + '.join(texts)} {typeset_equality(sum(magnitudes, Real(0)))}",
    )
    yield Step(_("For p = 2, square, add and take the root."), rf"\|u\|_2 {_typeset_euclidean_norm(u)}")
    yield Step(
        _("For p = ∞, take the largest size."),
        rf"\|u\|_\infty {relation} \max({', '.join(texts)}) {typeset_equality(max(magnitudes))}",
    )
    if state.p not in (1, 2, math.inf):
        p, length = serialise_number(state.p), float(compute_p_norm(state.u.array[0], state.p))
        powers = " + ".join(f"({text})^{{{p}}}" for text in texts)
        yield Step(
            _("For any other p, raise the sizes to that power, add, and undo the power."),
            rf"\|u\|_{{{p}}} {relation} \left( {powers} \right)^{{1/{p}}}"
            rf" \approx {typeset_number(length)}",
        )


def _derive_matrix_results(state: State) -> Iterator[Step]:
    descriptions = {
        "product": _("Each entry of AB is a row of A times a column of B."),
        "hadamard": _("Multiply entries in the same place."),
        "transpose": _("Write each row of A as a column."),
        "broadcast": _("Repeat any single row or column to fit, and add."),
        "trace": _("Add up the diagonal."),
        "frobenius": _("Square every entry, add, and take the root."),
    }
    for operation, rows in compute_matrix_results(state).items():
        name = _OPERATION_LATEX_AND_SOURCE[operation][0]
        if rows is None:
            yield Step(explain_undefined_result(state, operation))
        elif operation in SCALAR_OPERATIONS:
            yield Step(descriptions[operation], f"{name} {typeset_equality(rows[0][0])}")
        else:
            yield Step(descriptions[operation], typeset_equation(name, rows))


def _typeset_product(left: Real, right: Real) -> str:
    return rf"{typeset_factor(left)} \cdot {typeset_factor(right)}"


def _typeset_euclidean_norm(vector: Vector) -> str:
    texts = map(typeset_number, vector)
    squares = " + ".join(f"{x}^2" if x.isdigit() else rf"\left({x}\right)^2" for x in texts)
    return rf"{choose_relation(*vector)} \sqrt{{{squares}}} {typeset_equality(exact.compute_norm(vector))}"
