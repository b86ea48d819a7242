"""Guided examples, theory and summary sentences."""

from ...framework.lesson import GuidedExample, Step
from ...maths import exact
from ...maths.least_squares import Solution
from ...maths.noise import Recovery
from ...numbers import format_number, format_percent
from ...text import N_, _
from .model import TableFit
from .samples import OUTLIER_POINTS
from .state import State

_MAX_SUMMARY_ENTRIES = 4

GUIDED_EXAMPLES = (
    GuidedExample(
        N_("From one to none"),
        {"A": "2 -1;1 1", "b": "1 2", "picture": "both"},
        N_("Drag a₂ on to the line of a₁. As the columns line up, the two lines turn parallel."),
        question=N_("What do the lines do when the columns become dependent?"),
    ),
    GuidedExample(
        N_("Beat x̂ if you can"),
        {"x": "1/3 4/3"},
        N_(
            "x̂ is at no crossing: it misses each line a little, with the least sum of squares. Drag the diamond to "
            "compete."
        ),
        question=N_("Three equations draw three lines. Is the best x where two of them cross?"),
    ),
    GuidedExample(
        N_("The shortest of many"),
        {"A": "1 2", "b": "4", "x": "2 1"},
        N_("The pseudo-inverse A⁺ picks the shortest solution, where the smallest circle touches. Drag the diamond."),
        question=N_("Every point of the line x₁ + 2x₂ = 4 is a solution. Which one is the natural choice?"),
    ),
    GuidedExample(
        N_("Wide, yet no solution"),
        {"A": "1 1 0;1 1 0", "b": "0 2"},
        N_("A⁺b reaches (1, 1), not (0, 2). It solves a wide system only if that is consistent."),
        question=N_("With more unknowns than equations, does A⁺b always solve Ax = b?"),
    ),
    GuidedExample(
        N_("Do not invert a 0"),
        {"view": "pseudo", "A": "1 2;2 4", "b": "3 1"},
        N_("σ is 5 and 0, so Σ⁺ holds 1/5 and 0. Only a σ that is not 0 is inverted."),
        question=N_("To invert a matrix, do we invert every σ?"),
    ),
    GuidedExample(
        N_("A small σ shouts"),
        {"view": "noise", "sigma": "0.04", "e": "-0.06 0.08"},
        N_("This error lies along u₂, so it is divided by σ₂. Now cut σ₂."),
        question=N_("If b is wrong by 0.1 and the least σ is 0.04, how wrong can x be?"),
    ),
    GuidedExample(
        N_("Cutting has a price"),
        {"view": "noise", "sigma": "0.3", "e": "0.05 0.1", "truth": "-1 2", "cut": "true"},
        N_("Here x has a large part along v₂, and the noise is small. Keeping σ₂ was better."),
        question=N_("Is it always safer to cut the small σ?"),
    ),
    GuidedExample(
        N_("One point pulls hard"),
        {"view": "fit", "points": OUTLIER_POINTS},
        N_("A miss counts by its square, so one far point all but flattens the fit. Drag it back."),
        question=N_("Least squares also fits a line to points. Can one stray point in eight tilt it much?"),
    ),
    GuidedExample(
        N_("A perfect, useless fit"),
        {"view": "fit", "degree": "6"},
        N_("Seven coefficients hit seven points. Move one a little, and the curve swings wildly."),
        question=N_("Is a fit with no residual a good one?"),
    ),
    GuidedExample(
        N_("Weigh a penguin"),
        {"view": "table", "sample": "true", "columns": "3"},
        N_("Flipper length alone does well. Tick the two bill columns: they add almost nothing."),
        question=N_("Can a penguin's flipper tell us its weight?"),
    ),
    GuidedExample(
        N_("Two lines, one point"),
        {"A": "1 -1;1 2", "b": "1 4", "picture": "rows"},
        N_(
            "Only (2, 1), where the lines cross, meets both. Drag a blue dot to slide its line, and the solution "
            "follows."
        ),
        question=N_("x₁ − x₂ = 1 and x₁ + 2x₂ = 4 each draw a line. How many points meet both equations?"),
    ),
    GuidedExample(
        N_("The nearest point is a shadow"),
        {"picture": "columns"},
        N_("Ax̂ is straight below b: its projection. The residual is orthogonal to the floor. Walk round to check."),
        question=N_(
            "Every Ax lies in one plane, the column space. Think of a floor, with b above it. Which Ax is nearest?"
        ),
    ),
)


def build_theory() -> list[Step]:
    return [
        Step(
            _("Ax mixes the columns of A. So Ax = b can be solved only if b is in their span."),
            r"A x = x_1 a_1 + \dots + x_n a_n",
        ),
        Step(
            _("Otherwise the nearest Ax leaves a residual orthogonal to every column. These are the normal equations."),
            r"A^\mathsf{T} (b - A \hat x) = 0 \quad\Longleftrightarrow\quad"
            r" A^\mathsf{T} A \, \hat x = A^\mathsf{T} b",
        ),
        Step(
            _("The pseudo-inverse undoes the SVD, inverting only each σ that is not 0."),
            r"A = U \Sigma V^\mathsf{T}, \qquad A^+ = V \Sigma^+ U^\mathsf{T}, \qquad"
            r" A^+ b = \sum_{\sigma_i > 0} \frac{u_i \cdot b}{\sigma_i} \, v_i",
        ),
        Step(
            _("The first formula needs independent columns, and the second independent rows."),
            r"A^+ = (A^\mathsf{T} A)^{-1} A^\mathsf{T}, \qquad"
            r" A^+ = A^\mathsf{T} (A A^\mathsf{T})^{-1}",
        ),
        Step(
            _("For an invertible A, the condition number bounds the growth of a relative error."),
            r"\frac{\|\delta x\|}{\|x\|} \le \frac{\sigma_1}{\sigma_n} \frac{\|\delta b\|}{\|b\|}",
        ),
        Step(
            _("AᵀA squares the condition number. So in floating point, use QR or the SVD instead."),
            r"\kappa(A^\mathsf{T} A) = \kappa(A)^2",
        ),
    ]


def summarise_system(solution: Solution, shows_only_lines: bool) -> str:
    if solution.solution_count == "one":
        sentence = _("One solution: {x} meets every equation, and nothing else does.")
    elif solution.solution_count == "many":
        sentence = _("Many solutions: some columns are spare (linearly dependent). The shortest is {x}.")
    elif solution.nullity:
        sentence = _("No solution. Many x miss b by the least, {gap}; the shortest of them is {x}.")
    elif shows_only_lines:
        sentence = _(
            "No solution: no point is on every line. "
            "The least-squares solution {x} leaves the smallest residual, {gap}."
        )
    else:
        sentence = _("No solution: b is outside the column space. {x} comes nearest, {gap} away.")
    x = f"x̂ = ({', '.join(map(format_number, solution.x))})" if len(solution.x) <= _MAX_SUMMARY_ENTRIES else "x̂"
    return sentence.format(x=x, gap=format_number(exact.compute_norm(solution.residual)))


def summarise_pseudo_inverse(rank: int, row_count: int, column_count: int) -> str:
    if rank == row_count == column_count:
        return _("A is square and no σ is 0, so A⁺ is the inverse: it undoes A exactly.")
    if rank == column_count:
        return _("A is tall, so A⁺ drops the part of b that A cannot reach: the least residual.")
    if rank == row_count:
        return _("A is wide, so A⁺ puts nothing along the directions that A loses: the least norm.")
    return _("Some σ is 0, and A⁺ leaves it at 0. That gives the least residual, then the least norm.")


def summarise_noise(state: State, full: Recovery, truncated: Recovery, noise_norm: float) -> str:
    errors = {"kept": format_number(full.error, scale=1), "cut": format_number(truncated.error, scale=1)}
    if not state.truncated and not noise_norm:
        return _("With no error in b, x comes back exactly, however small σ₂ is.")
    if not state.truncated:
        sentence = _("An error of {size} in b becomes an error of {kept} in x: ×{gain}.")
        return sentence.format(size=format_number(noise_norm), gain=format_number(full.error / noise_norm), **errors)
    if errors["kept"] == errors["cut"]:
        return _("Cutting σ₂ makes no difference here: the error in x is {cut}.").format(**errors)
    sentence = (
        _("Cutting σ₂ helps: the error in x falls from {kept} to {cut}. All of x along v₂ is lost.")
        if truncated.error < full.error
        else _("Cutting σ₂ harms: the error in x rises from {kept} to {cut}, as x along v₂ is lost.")
    )
    return sentence.format(**errors)


def summarise_point_fit(degree: int, rank: int, squared_error: str) -> str:
    if rank <= degree:
        sentence = _(
            "Too few different x for degree {degree}: many curves do equally well. "
            "This one has the smallest coefficients."
        )
    elif squared_error == "0":
        sentence = _("Degree {degree} passes through every point, so no square is left.")
    elif degree == 1:
        sentence = _("The squares add up to {total}. No other line makes them smaller.")
    else:
        sentence = _("The squares add up to {total}. No curve of degree {degree} does better.")
    return sentence.format(degree=degree, total=squared_error)


def summarise_table_fit(table_fit: TableFit) -> str:
    r_squared, name = table_fit.r_squared, table_fit.names[table_fit.response]
    if r_squared is None:
        sentence = _("“{name}” never changes, so there is nothing to explain.")
    elif table_fit.intercept:
        sentence = _("The fit explains {share} of the variance of “{name}”.")
    else:
        sentence = _("With no intercept, the fit explains {share} of the squares of “{name}”.")
    sentence = sentence.format(share=format_percent(r_squared or 0), name=name)
    if table_fit.fit.rank < len(table_fit.terms):
        sentence += " " + _("Some terms depend on others, so these are the smallest coefficients.")
    return sentence
