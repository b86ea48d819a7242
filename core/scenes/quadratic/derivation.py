"""The steps from the matrix entries to the definiteness and the principal axes."""

from collections.abc import Iterator
from itertools import chain

from ...components.latex import (
    SEPARATOR,
    choose_relation,
    typeset_characteristic,
    typeset_equality,
    typeset_equation,
    typeset_list,
    typeset_number,
    typeset_sum,
    typeset_vector,
    use_notation_of,
)
from ...components.numpy_source import format_numpy_array
from ...framework.lesson import Derivation, Step
from ...maths import exact
from ...maths.level_sets import LevelSet
from ...maths.matrix import Matrix
from ...maths.quadratic import QuadraticForm
from ...maths.real import Real
from ...maths.squares import complete_squares
from ...numbers import format_latex
from ...readers.polynomial import list_terms, list_variable_names
from ...runtime import Context
from ...text import _
from .content import summarise_definiteness, summarise_level_set, summarise_minors
from .model import has_representable_minors
from .state import State

_FORM_LATEX = r"\mathbf{x}^\mathsf{T} A \mathbf{x}"
_MAX_TERMS = 12
_MAX_WORKED_SIZE = 4
_NUMPY_TEMPLATE = """import numpy as np

A = {matrix}
S = (A + A.T) / 2
values, Q = np.linalg.eigh(S)
values, Q = values[::-1], Q[:, ::-1]
minors = [np.linalg.det(S[:n, :n]) for n in range(1, len(S) + 1)]
print(values, Q, np.array(minors), sep="\\n")
"""


def build_derivation(state: State, _context: Context) -> Derivation:
    matrix, form = state.source.matrix, state.source.form
    with use_notation_of(matrix):
        steps = [
            *_derive_symmetric_part(matrix, form),
            *_derive_principal_axes(form),
            *_derive_level_set(state.level_set),
            *_derive_squares(form),
            _derive_minors(form),
            _derive_hessian(form),
        ]
    return Derivation(steps, _NUMPY_TEMPLATE.format(matrix=format_numpy_array(matrix)))


def _derive_symmetric_part(matrix: Matrix, form: QuadraticForm) -> Iterator[Step]:
    if exact.is_symmetric(matrix):
        yield Step(
            _("A is symmetric already, so it is its own symmetric part S."), typeset_equation("S = A", form.rows)
        )
    else:
        yield Step(
            _("xᵀAx sees only the sum of each mirrored pair of entries. So share each sum evenly."),
            typeset_equation("A", matrix.reals)
            + SEPARATOR
            + typeset_equation(r"S = \tfrac12 (A + A^\mathsf{T})", form.rows),
        )
    if len(terms := _list_monomials(form.rows)) <= _MAX_TERMS:
        yield Step(
            _("The diagonal gives the squares. Each other entry appears twice."),
            f"{_FORM_LATEX} {choose_relation(*chain(*form.rows))} {typeset_sum(terms)}",
        )


def _derive_principal_axes(form: QuadraticForm) -> Iterator[Step]:
    values = typeset_list(r"\lambda", form.values)
    if form.size == 2:
        trace, determinant = form.rows[0][0] + form.rows[1][1], form.minors[1]
        values = typeset_characteristic("S", trace, determinant) + SEPARATOR + values
    yield Step(_("Find the eigenvalues of S. Their signs decide the class."), values)
    signs = form.signature
    yield Step(
        summarise_definiteness(form),
        rf"(n_+, n_-, n_0) = ({signs.positive}, {signs.negative}, {signs.zero}){SEPARATOR}"
        rf"\operatorname{{rank}} S = {form.rank}",
    )
    yield Step(
        _("The unit eigenvectors are the principal axes. Put them in the columns of Q."),
        typeset_equation("Q", exact.transpose(form.directions)),
    )
    squares = [(value, f"y_{{{i}}}^2") for i, value in enumerate(form.values, 1)]
    yield Step(
        _("Measure along those axes, and the cross terms vanish."),
        rf"\mathbf{{y}} = Q^\mathsf{{T}} \mathbf{{x}}{SEPARATOR}"
        f"{_FORM_LATEX} {choose_relation(*form.values)} {typeset_sum(squares)}",
    )
    if form.size == 3 and form.definiteness == "indefinite":
        yield Step(" ".join(summarise_level_set(LevelSet(form, Real(level))) for level in (1, -1)))
    if form.size == 2 and form.definiteness == "indefinite":
        yield _derive_zero_directions(form)
    if form.rank and (null_space := exact.find_null_space(form.rows)):
        yield Step(
            _("The form is flat along every vector that S sends to 0. These span them all."),
            SEPARATOR.join(map(typeset_vector, null_space)),
        )


def _derive_zero_directions(form: QuadraticForm) -> Step:
    (a, b), (_b, c) = form.rows
    root = (-form.minors[1]).sqrt()
    directions: exact.MatrixLike = [[(-b + root) / a, 1], [(-b - root) / a, 1]] if a else [[1, 0], [-c / (2 * b), 1]]
    return Step(
        _("Solve xᵀAx = 0. Along these two directions the rise and the fall cancel."),
        SEPARATOR.join(map(typeset_vector, exact.to_rows(directions))),
    )


def _derive_level_set(level_set: LevelSet | None) -> Iterator[Step]:
    if level_set is None:
        return
    if not (semi_axes := level_set.semi_axes):
        yield Step(summarise_level_set(level_set))
        return
    fractions = [
        (axis.square.sign, rf"\frac{{y_{{{axis.index + 1}}}^2}}{{{typeset_number(abs(axis.square))}}}")
        for axis in semi_axes
    ]
    yield Step(
        _("Set that sum equal to the level c, and divide by c to get the standard form."),
        f"{typeset_sum(fractions)} {choose_relation(*(axis.square for axis in semi_axes))} 1",
    )
    lengths = [rf"\sqrt{{|c / \lambda_{{{axis.index + 1}}}|}} {typeset_equality(axis.length)}" for axis in semi_axes]
    if (degrees := level_set.rotation_degrees) is not None:
        lengths.append(rf"\theta {choose_relation(round(degrees, 10))} {format_latex(degrees)}^\circ")
    yield Step(
        f"{_('Each semi-axis lies along an eigenvector.')} {summarise_level_set(level_set)}", SEPARATOR.join(lengths)
    )


def _derive_squares(form: QuadraticForm) -> Iterator[Step]:
    """Complete the square. The remainder of each step is written out if it is short."""
    names, symbols = list_variable_names(form.size), _list_symbols(form.size)
    all_terms, all_numbers = [], []
    for step in complete_squares(form.rows):
        terms, numbers = [], []
        for square in step.squares:
            base = typeset_sum(zip(square.weights, symbols, strict=True))
            terms.append((square.coefficient, f"{base}^2" if base in symbols else rf"\left({base}\right)^2"))
            numbers += [square.coefficient, *square.weights]
        all_terms += terms
        all_numbers += numbers
        if len(step.variable_indices) == 2:
            text = _("No square is left to complete, so use 4uv = (u + v)² − (u − v)² on the terms with {0} or {1}.")
        elif base in symbols:
            continue
        else:
            text = _("Complete the square: gather every term with {0} into one square, and subtract what that adds.")
        remainder = _list_monomials(step.remainder)
        if len(all_terms) + len(remainder) <= _MAX_TERMS and form.size <= _MAX_WORKED_SIZE:
            relation = choose_relation(*all_numbers, *chain(*step.remainder))
            latex = f"{_FORM_LATEX} {relation} {typeset_sum([*all_terms, *remainder])}"
        else:
            latex = typeset_sum(terms)
        yield Step(text.format(*(names[index] for index in step.variable_indices)), latex)
    if form.rank:
        total = f"{_FORM_LATEX} {choose_relation(*all_numbers)} {typeset_sum(all_terms)}"
        signs = rf"n_+ = {form.signature.positive}{SEPARATOR}n_- = {form.signature.negative}"
        yield Step(
            _("The completed squares have the same signs as the eigenvalues: Sylvester's law of inertia."),
            f"{total}{SEPARATOR}{signs}" if form.size <= _MAX_WORKED_SIZE else signs,
        )


def _list_symbols(size: int) -> list[str]:
    return [f"{name[0]}_{{{name[1:]}}}" if name[1:] else name for name in list_variable_names(size)]


def _list_monomials(symmetric: exact.Rows) -> list[tuple[Real, str]]:
    symbols = _list_symbols(len(symmetric))
    return [
        (coefficient, symbols[i] + ("^2" if i == j else symbols[j]))
        for coefficient, i, j in list_terms(symmetric)
        if coefficient
    ]


def _derive_minors(form: QuadraticForm) -> Step:
    signs = (f"D_{{{i}}} {'=><'[minor.sign]} 0" for i, minor in enumerate(form.minors, 1))
    return Step(
        _("A leading minor is the determinant of a top-left corner of S.") + " " + summarise_minors(form),
        typeset_list("D", form.minors) if has_representable_minors(form) else SEPARATOR.join(signs),
    )


def _derive_hessian(form: QuadraticForm) -> Step:
    doubled = tuple(exact.scale_vector(row, 2) for row in form.rows)
    return Step(
        _("Differentiate xᵀAx twice, and its Hessian is A + Aᵀ."),
        typeset_equation(r"H = A + A^\mathsf{T}", doubled),
    )
