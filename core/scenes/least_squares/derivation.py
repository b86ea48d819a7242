"""The worked steps for the selected tab."""

from collections.abc import Iterator
from fractions import Fraction

from ...components.latex import (
    SEPARATOR,
    typeset_equality,
    typeset_equation,
    typeset_matrix,
    typeset_number,
    typeset_vector,
    typeset_vector_equality,
    use_notation_of,
)
from ...components.numpy_source import format_numpy_array
from ...framework.lesson import Derivation, Step
from ...maths import exact
from ...maths.noise import U
from ...numbers import format_count, serialise_number
from ...runtime import Context
from ...text import _
from .model import TableFit, compute_svd, estimate_solution, fit_points, fit_table, load_source, solve_system
from .state import State

_T = r"^\mathsf{T}"
_IMPORT = "import numpy as np\n\n"
_MAX_TYPESET_POINTS = 12


def build_derivation(state: State, context: Context) -> Derivation:
    if state.view == "table":
        return Derivation(list(_derive_table_fit(fit_table(load_source(state, context), state, context))))
    if state.view == "fit":
        return Derivation(list(_derive_point_fit(state)), _format_point_fit_source(state))
    if state.view == "noise":
        return Derivation(list(_derive_noise(state)), _format_noise_source(state))
    with use_notation_of(state.A):
        steps = list(_derive_pseudo_inverse(state) if state.view == "pseudo" else _derive_system(state))
    source = (
        f"{_IMPORT}A = {format_numpy_array(state.A)}\nb = {format_numpy_array(state.target)}[0]\n"
        "x = np.linalg.pinv(A) @ b\nprint(x, np.linalg.norm(b - A @ x))\n"
    )
    return Derivation(steps, source)


def _derive_system(state: State) -> Iterator[Step]:
    A, b, solution = state.A.reals, state.target.reals[0], solve_system(state)
    At = exact.transpose(A)
    yield Step(
        _("Each row is an equation, and each column belongs to an unknown."),
        f"{typeset_matrix(A)} x {typeset_vector_equality(b)}",
    )
    yield Step(
        _("b is a mix of the columns, so it adds nothing to the rank. There is a solution.")
        if solution.is_consistent
        else _("b adds to the rank, so it is no mix of the columns. There is no solution."),
        rf"\operatorname{{rank}} A = {solution.rank}{SEPARATOR}"
        rf"\operatorname{{rank}} [\, A \mid b \,] = {solution.rank + (not solution.is_consistent)}",
    )
    if not solution.is_consistent:
        yield Step(
            _("Ask instead that the residual be orthogonal to the columns: the normal equations, AᵀAx = Aᵀb."),
            f"{typeset_matrix(exact.multiply_matrices(At, A))} x {typeset_vector_equality(exact.apply_matrix(At, b))}",
        )
    if solution.nullity:
        yield Step(
            _("These span the null space: adding them to x leaves Ax as it is. The shortest x is orthogonal to them."),
            SEPARATOR.join(map(typeset_vector, exact.find_null_space(A))),
        )
    yield Step(_("Solve, and multiply back to see what is left."), _typeset_solution(state))


def _derive_pseudo_inverse(state: State) -> Iterator[Step]:
    svd = compute_svd(state.A)
    factors = exact.transpose(svd.left), svd.sigma_matrix, svd.right
    yield Step(_("Start from the SVD."), typeset_equation(rf"A = U \Sigma V{_T}", *factors))
    yield Step(
        _("Transpose Σ, and invert each σ that is not 0."), typeset_equation(r"\Sigma^+", svd.sigma_pseudo_inverse)
    )
    yield Step(
        _("Undo the three factors in reverse order."),
        typeset_equation(rf"A^+ = V \Sigma^+ U{_T}", svd.pseudo_inverse),
    )
    yield Step(_("Apply it to b, and multiply back to see what is left."), _typeset_solution(state))


def _typeset_solution(state: State) -> str:
    solution = solve_system(state)
    residual_norm = exact.compute_norm(solution.residual)
    return (
        rf"\hat x {typeset_vector_equality(solution.x)}{SEPARATOR}"
        rf"b - A \hat x {typeset_vector_equality(solution.residual)}{SEPARATOR}"
        rf"\|b - A \hat x\| {typeset_equality(residual_norm)}"
    )


def _derive_noise(state: State) -> Iterator[Step]:
    recovery, (first, second) = estimate_solution(state, state.truncated), U.T @ state.noise
    yield Step(
        _("A turns by Vᵀ, scales by 1 and σ₂, and turns by U."),
        rf"A = U \Sigma V{_T} \approx {typeset_matrix(recovery.A)}",
    )
    yield Step(_("Split the error e in b along u₁ and u₂."), rf"U{_T} e \approx {typeset_vector([first, second])}")
    text, second_term = (
        (_("With σ₂ cut, the second part is ignored, but so is x along v₂."), r"- (v_2 \cdot x)")
        if state.truncated
        else (_("Solving divides each part by its σ."), r"+ \frac{u_2 \cdot e}{\sigma_2}")
    )
    yield Step(
        text,
        rf"\hat x - x = \frac{{u_1 \cdot e}}{{\sigma_1}} \, v_1 {second_term} \, v_2 \approx "
        + typeset_vector(recovery.estimate - state.true_x),
    )


def _format_noise_source(state: State) -> str:
    x, e = list(state.true_x), list(state.noise)
    return (
        f"{_IMPORT}A = {format_numpy_array(estimate_solution(state, False).A)}\nb = A @ {x} + {e}\n"
        "U, sigma, Vt = np.linalg.svd(A)\n"
        f"k = {1 if state.truncated else 2}\nprint(Vt[:k].T @ (U[:, :k].T @ b / sigma[:k]))\n"
    )


def _derive_point_fit(state: State) -> Iterator[Step]:
    fit = fit_points(state)
    exact_points = [
        [Fraction(serialise_number(value)) for value in point] for point in state.points[:_MAX_TYPESET_POINTS]
    ]
    rows = [[x**power for power in range(state.degree + 1)] for x, _y in exact_points]
    yield Step(
        _("Each point asks for one equation. A's columns are the powers of x, and b holds the y.")
        if len(state.points) <= _MAX_TYPESET_POINTS
        else _("Each point asks for one equation in the powers of x. These are the first few."),
        rf"{typeset_matrix(rows)} c \approx {typeset_vector(y for _x, y in exact_points)}",
    )
    yield Step(
        _("The coefficients are the least-squares solution, constant first."),
        rf"c = A^+ b \approx {typeset_vector(fit.display_coefficients)}",
    )
    squared_error = round(fit.residual_norm**2, 18)
    yield Step(
        _("The total area of the squares is the squared length of the residual."),
        rf"\|b - A c\|^2 \approx {typeset_number(squared_error)}",
    )


def _format_point_fit_source(state: State) -> str:
    return (
        f"{_IMPORT}x, y = {format_numpy_array(state.points)}.T\n"
        f"A = np.vander(x, {state.degree + 1}, increasing=True)\nprint(np.linalg.lstsq(A, y)[0])\n"
    )


def _derive_table_fit(table_fit: TableFit) -> Iterator[Step]:
    text = _("b is “{name}”. A has {rows} rows, and a column for each of: {terms}.")
    rows, terms = format_count(len(table_fit.observed)), ", ".join(table_fit.terms)
    yield Step(text.format(name=table_fit.names[table_fit.response], rows=rows, terms=terms))
    yield Step(
        _("The columns are centred and scaled before solving, so that their units cost no digits."),
        rf"\operatorname{{rank}} A = {table_fit.fit.rank}{SEPARATOR}\hat x = A^+ b",
    )
    if table_fit.r_squared is not None:
        baseline = r"b - \bar b" if table_fit.intercept else "b"
        yield Step(
            _("R² compares the squares that are left with those that there were to explain."),
            rf"R^2 = 1 - \frac{{\|b - A \hat x\|^2}}{{\|{baseline}\|^2}} \approx "
            + typeset_number(round(table_fit.r_squared, 12)),
        )
