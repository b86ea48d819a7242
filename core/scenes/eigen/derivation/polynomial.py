"""det(A − λI), expanded, factored and solved."""

from ....components.latex import typeset_grid
from ....components.notation import Notation
from ....framework.lesson import Step
from ....maths.eigen import Eigensystem
from ....maths.eigen.characteristic import Factor, compute_minors
from ....maths.eigen.scalars import is_zero, negate
from ....text import _
from .layout import align_equalities, stack_lines, wrap_statements

_DETERMINANT = r"\det(A - \lambda I)"
_MAX_WRITTEN_MINOR_SIZE = 3


def derive_eigenvalues(eigensystem: Eigensystem, notation: Notation, abridged: bool) -> list[Step]:
    cells = [
        [
            notation.format_sum([(entry, ""), (-1, r"\lambda")]) if i == j else notation.format_scalar(entry)
            for j, entry in enumerate(row)
        ]
        for i, row in enumerate(eigensystem.matrix)
    ]
    relation = notation.choose_relation(*(entry for row in eigensystem.matrix for entry in row))
    values = [
        rf"\lambda_{{{number}}} {notation.format_equality(space.value)}"
        + rf" \quad (\times {space.algebraic_multiplicity})" * (space.algebraic_multiplicity > 1)
        for number, space in enumerate(eigensystem.eigenspaces, 1)
    ]
    return [
        Step(
            _("Av = λv has a solution v ≠ 0 exactly when A − λI is singular, so set its determinant to 0."),
            f"{_DETERMINANT} {relation} {_typeset_determinant(cells)}",
        ),
        *_expand_determinant(eigensystem, cells, notation, abridged),
        *_factor_polynomial(eigensystem, notation),
        Step(
            _("The roots are the eigenvalues. The number of times that one repeats is its algebraic multiplicity."),
            wrap_statements(values, 3),
        ),
    ]


def _typeset_determinant(cells: list[list[str]]) -> str:
    grid = typeset_grid([cell for row in cells for cell in row], len(cells))
    return grid.replace("{bmatrix}", "{vmatrix}").replace(r"\left[", r"\left|").replace(r"\right]", r"\right|")


def _enclose_signed(text: str) -> str:
    return rf"\left({text}\right)" if "-" in text or "+" in text else text


def _multiply_texts(*texts: str) -> str:
    return r" \cdot ".join(map(_enclose_signed, texts)).replace(r"\right) \cdot \left(", r"\right)\left(")


def _expand_determinant(
    eigensystem: Eigensystem, cells: list[list[str]], notation: Notation, abridged: bool
) -> list[Step]:
    size, matrix, polynomial = eigensystem.size, eigensystem.matrix, eigensystem.polynomial
    relation = notation.choose_relation(*polynomial, *(entry for row in matrix for entry in row))
    expanded = f"{notation.choose_relation(*polynomial)} {notation.typeset_polynomial(polynomial, (-1) ** size)}"
    if size == 1:
        return []
    if size == 2:
        (a, b), (c, d) = cells
        products = f"{relation} {_multiply_texts(a, d)} - {_multiply_texts(b, c)}"
        text = _("Expand it to get the characteristic polynomial.")
        return [Step(text, align_equalities(_DETERMINANT, [products, expanded]))]
    non_zero_columns = [[j for j in range(size) if i == j or not is_zero(matrix[i][j])] for i in range(size)]
    row = min(range(size), key=lambda i: len(non_zero_columns[i]))
    minors = compute_minors(matrix, polynomial, row)
    terms, definitions = [], []
    for column in non_zero_columns[row]:
        name = f"M_{{{row + 1},{column + 1}}}"
        terms.append("-" * ((row + column) % 2) + rf"{_enclose_signed(cells[row][column])}\, {name}")
        if size - 1 <= _MAX_WRITTEN_MINOR_SIZE:
            submatrix = [[*line[:column], *line[column + 1 :]] for i, line in enumerate(cells) if i != row]
            name += f" {relation} {_typeset_determinant(submatrix)}"
        value = notation.typeset_polynomial(minors[column])
        definitions.append(f"{name} {notation.choose_relation(*minors[column])} {value}")
    text = _("Expand along row {row}. Each minor M is the determinant without that entry's row and column.")
    return [
        Step(text.format(row=row + 1), f"{_DETERMINANT} {relation} {notation.join_sum(terms)}"),
        *([] if abridged else [Step(_("Work out the minors."), stack_lines(definitions))]),
        Step(_("Multiply out and collect terms to get the characteristic polynomial."), f"{_DETERMINANT} {expanded}"),
    ]


def _factor_polynomial(eigensystem: Eigensystem, notation: Notation) -> list[Step]:
    factors = sorted(eigensystem.factors, key=lambda factor: len(factor.coefficients))
    steps = []
    if len(factors) > 1 or factors[0].multiplicity > 1:
        texts = [
            _enclose_signed(notation.typeset_polynomial(factor.coefficients))
            + f"^{{{factor.multiplicity}}}" * (factor.multiplicity > 1)
            for factor in sorted(factors, key=lambda factor: not is_zero(factor.coefficients[-1]))
        ]
        lines = [" ".join(texts[start : start + 6]) for start in range(0, len(texts), 6)]
        lines[0] = "-" * (eigensystem.size % 2) + lines[0]
        relation = notation.choose_relation(*(c for factor in factors for c in factor.coefficients))
        steps.append(Step(_("Factor it."), f"{_DETERMINANT} {relation} {stack_lines(lines)}"))
    for factor in factors:
        if len(factor.coefficients) == 3:
            steps.append(_solve_quadratic(factor, notation))
        elif len(factor.coefficients) > 3:
            text = _(
                "This polynomial of degree {degree} has no factors with rational coefficients. "
                "So its roots are all different, and none is a fraction or a square root. They are found numerically."
            )
            equation = f"{notation.typeset_polynomial(factor.coefficients)} = 0" if steps else ""
            steps.append(Step(text.format(degree=len(factor.coefficients) - 1), equation))
    return steps


def _solve_quadratic(factor: Factor, notation: Notation) -> Step:
    _leading, b, c = factor.coefficients
    discriminant = rf"{notation.typeset_power(b, '2')} - 4 \cdot {notation.format_factor(c)}"
    formula = rf"\frac{{{notation.format_scalar(negate(b))} \pm \sqrt{{{discriminant}}}}}{{2}}"
    equation = f"{notation.typeset_polynomial(factor.coefficients)} = 0"
    solution = rf"\lambda {notation.choose_relation(b, c)} {formula}"
    return Step(_("Use the quadratic formula."), rf"{equation} \quad\Rightarrow\quad {solution}")
