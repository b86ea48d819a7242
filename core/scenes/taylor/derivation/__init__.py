"""The derivation of each view, with the current values substituted."""

from collections.abc import Iterator

from ....components.latex import (
    SEPARATOR,
    choose_relation,
    typeset_equality,
    typeset_equation,
    typeset_list,
    typeset_number,
    typeset_sum,
    typeset_vector,
    use_notation_of,
)
from ....components.numpy_source import format_numpy_array
from ....framework.lesson import Derivation, Step
from ....maths import exact
from ....maths.calculus.expansion import Expansion
from ....maths.calculus.function import count_nodes
from ....maths.expression import Expression
from ....runtime import Context
from ....text import _
from ..content import summaries
from ..model import expand_at_point
from ..model.race import run_race
from ..model.rules import build_checks, get_vector
from ..state import State
from .formulas import format_numpy_expression, typeset_expression

_MAX_TYPESET_NODES = 70
_FORMULA_NAMES = ("f", "f_x", "f_y", "f_{xx}", "f_{xy}", "f_{yy}")
_RULE_LATEX = {
    "dot": r"\nabla\, w^\mathsf{T} x = w",
    "form": r"\nabla\, x^\mathsf{T} A x = (A + A^\mathsf{T})\, x",
    "hessian": r"\nabla^2\, x^\mathsf{T} A x = A + A^\mathsf{T}",
    "residual": r"\nabla \|Ax - b\|^2 = 2 A^\mathsf{T} (Ax - b)",
    "determinant": r"\nabla \det A = \operatorname{adj}(A)^\mathsf{T}",
}


def build_derivation(state: State, _context: Context) -> Derivation:
    if state.view == "rules":
        return Derivation(list(_derive_rules(state)), _build_rules_source(state))
    expansion = expand_at_point(state)
    steps = list(_derive_partials(expansion))
    with use_notation_of(state.position):
        steps += _substitute_point(expansion)
        steps += _derive_race(state, expansion) if state.view == "race" else _derive_fit(expansion)
    return Derivation(steps, _build_expansion_source(expansion))


def _derive_partials(expansion: Expansion) -> Iterator[Step]:
    named_formulas = list(zip(_FORMULA_NAMES, expansion.function.formulas, strict=True))
    yield Step(_("The formula was read as follows."), _typeset_aligned(named_formulas[:1]))
    for text, group in (
        (_("Differentiate by x with y held still, and then by y."), named_formulas[1:3]),
        (_("Differentiate again. The two mixed derivatives are equal."), named_formulas[3:]),
    ):
        if all(count_nodes(tree) <= _MAX_TYPESET_NODES for _name, tree in group):
            yield Step(text, _typeset_aligned(group))
        else:
            yield Step(text + " " + _("These are too long to write out here."))


def _typeset_aligned(named_formulas: list[tuple[str, Expression]]) -> str:
    lines = r" \\ ".join(f"{name} &= {typeset_expression(tree)}" for name, tree in named_formulas)
    return rf"\begin{{aligned}} {lines} \end{{aligned}}"


def _substitute_point(expansion: Expansion) -> Iterator[Step]:
    equations = [_typeset_column("p", expansion.point)]
    if expansion.value is not None:
        equations.append(f"f(p) {typeset_equality(expansion.value)}")
    if expansion.gradient:
        equations.append(_typeset_column(r"\nabla f", expansion.gradient))
    if expansion.hessian:
        equations.append(typeset_equation("H", expansion.hessian.rows))
    yield Step(_("Put in the point."), SEPARATOR.join(equations))
    if expansion.hessian is None:
        yield Step(summaries.explain_missing_hessian(expansion))


def _derive_fit(expansion: Expansion) -> Iterator[Step]:
    if not expansion.gradient:
        return
    terms = list(zip(expansion.values, ("", "u", "v"), strict=False))
    yield Step(
        _("A step (u, v) from the point reaches this height on the tangent plane."),
        f"T_1 {choose_relation(*expansion.values[:3])} {typeset_sum(terms)}",
    )
    if form := expansion.hessian:
        a, b, c = expansion.values[3:]
        terms += [(a / 2, "u^2"), (b, "u v"), (c / 2, "v^2")]
        yield Step(
            _("Add half of the Hessian's quadratic form to get the second-order surface."),
            f"T_2 {choose_relation(*expansion.values)} {typeset_sum(terms)}",
        )
        yield Step(summaries.summarise_fit(expansion), typeset_list(r"\lambda", form.values))


def _derive_race(state: State, expansion: Expansion) -> Iterator[Step]:
    race = run_race(state, expansion)
    if not race.trajectories:
        return
    if (descent := race.trajectories["descent"]).step_count:
        yield Step(
            _("Gradient descent's first step goes straight downhill."),
            rf"p - {typeset_number(state.learning_rate)}\, \nabla f"
            rf" \approx {typeset_vector(descent.points[1])}",
        )
    if expansion.hessian and (inverse := exact.invert_matrix(expansion.hessian.rows)):
        step = exact.apply_matrix(inverse, expansion.gradient)
        target = tuple(p - s for p, s in zip(expansion.point, step, strict=True))
        yield Step(
            _("Newton's first step goes to where the second-order surface is level."),
            _typeset_column(r"p - H^{-1} \nabla f", target),
        )
    if (limit := race.rate_limit) and limit.at_minimum:
        yield Step(
            _("Descent can settle in a minimum only if η is below 2/λmax of the Hessian there."),
            rf"\eta < \frac{{2}}{{{typeset_number(limit.eigenvalues[1])}}}"
            rf" \approx {typeset_number(limit.rate)}",
        )
    for name, trajectory in race.trajectories.items():
        yield Step(summaries.describe_outcome(name, trajectory))


def _build_expansion_source(expansion: Expansion) -> str:
    if max(map(count_nodes, expansion.function.formulas)) > 10 * _MAX_TYPESET_NODES:
        return ""
    f, f_x, f_y, f_xx, f_xy, f_yy = map(format_numpy_expression, expansion.function.formulas)
    x, y = expansion.centre.tolist()
    return (
        f"import numpy as np\n\nx, y = {x!r}, {y!r}\nvalue = {f}\n"
        f"gradient = np.array([{f_x}, {f_y}])\nmixed = {f_xy}\n"
        f"hessian = np.array([[{f_xx}, mixed], [mixed, {f_yy}]])\n"
    )


def _derive_rules(state: State) -> Iterator[Step]:
    yield Step(
        _("A central difference nudges one entry both ways, and needs no calculus."),
        r"\frac{\partial g}{\partial x_i} \approx \frac{g(x + s\, e_i) - g(x - s\, e_i)}{2 s},"
        r" \qquad s = h \max_j |x_j|",
    )
    texts = {
        "dot": _("A linear function has the same slope everywhere."),
        "form": _("x stands on both sides of A, and each side gives one term."),
        "hessian": _("Differentiate once more. The result is symmetric, even if A is not."),
        "residual": _("Setting this to 0 gives the normal equations of least squares."),
        "determinant": _("Each entry multiplies its cofactor. If A has an inverse, this is det(A) A⁻ᵀ."),
    }
    for name, check in build_checks(state).items():
        analytic = check.identity.analytic
        yield Step(texts[name], typeset_equation(_RULE_LATEX[name], analytic.reshape(len(analytic), -1)))


def _build_rules_source(state: State) -> str:
    vectors = "".join(f"{name} = np.array({get_vector(state, name).array.ravel().tolist()})\n" for name in "xb")
    return (
        f"import numpy as np\n\nA = {format_numpy_array(state.matrix)}\n{vectors}\n"
        "def g(x):\n    return (A @ x - b) @ (A @ x - b)\n\n"
        f"s = {state.relative_step!r} * (abs(x).max() or 1)\n"
        "differences = np.array([g(x + e) - g(x - e) for e in s * np.eye(len(x))]) / (2 * s)\n"
        "rule = 2 * A.T @ (A @ x - b)\n"
    )


def _typeset_column(name: str, values: exact.Vector) -> str:
    return typeset_equation(name, [[value] for value in values])
