"""The row reduction of each A − λI, its eigenvectors, and its Jordan chains."""

from collections.abc import Sequence

from ....components.notation import Notation
from ....components.row_operations import list_row_operations
from ....framework.lesson import Step
from ....maths.eigen import Eigenspace
from ....maths.eigen.elimination import PivotStep, list_pivot_steps
from ....maths.eigen.scalars import ScalarRows, negate
from ....maths.matrix import Matrix
from ....numbers import format_subscript
from ....text import _
from ..model import compute_eigensystem, list_reduction_steps
from .layout import stack_lines, wrap_statements

# A browser typesets about this many matrix entries in a quarter of a second.
_MAX_REDUCTION_ENTRIES = 1000


def derive_eigenspaces(matrix: Matrix, notation: Notation, complete: bool) -> list[Step]:
    eigensystem = compute_eigensystem(matrix)
    steps, first_column = [], 1
    is_reduction_shown = complete or _is_within_entry_limit(matrix)
    if not is_reduction_shown:
        text = _(
            "Row-reduce each A − λI, and read its eigenvectors from the free variables. For a matrix of this size, "
            "every step is in the Row reduction tab, and in Download full working under Export."
        )
        steps.append(Step(text))
    for index, space in enumerate(eigensystem.eigenspaces):
        name = f"λ{format_subscript(index + 1)}"
        if is_reduction_shown:
            text = _("For {name}, solve (A − λI)v = 0 by row reduction.").format(name=name)
            shifted = notation.typeset_matrix(space.shifted, with_relation=True)
            steps.append(Step(text, rf"A - \lambda_{{{index + 1}}} I {shifted}"))
            steps += derive_reduction(list_reduction_steps(matrix, index), notation)
            steps.append(derive_solution(space.shifted, notation))
        if not is_reduction_shown and space.parts[1].sign < 0:
            steps.append(_derive_conjugates(space, name, first_column))
        else:
            steps += _derive_basis(space, name, first_column, notation)
        first_column += space.algebraic_multiplicity
    return steps


def derive_reduction(pivot_steps: Sequence[PivotStep], notation: Notation) -> list[Step]:
    return [
        Step(
            _("Clear column {column}.").format(column=step.column + 1),
            rf"{stack_lines(list_row_operations(step, notation))} \quad\longrightarrow\quad "
            + notation.typeset_matrix(step.result),
        )
        for step in pivot_steps
        if step.has_operations
    ]


def derive_solution(matrix: ScalarRows, notation: Notation) -> Step:
    """Express each pivot variable of `matrix`·x = 0 in terms of the free variables."""
    pivot_steps = list_pivot_steps(matrix)
    free_columns = sorted(set(range(len(matrix))) - {step.column for step in pivot_steps})
    equations = []
    for step in pivot_steps:
        row = pivot_steps[-1].result[step.row]
        terms = [(negate(row[j]), f"x_{{{j + 1}}}") for j in free_columns]
        relation = notation.choose_relation(*(coefficient for coefficient, _symbol in terms))
        equations.append(f"x_{{{step.column + 1}}} {relation} {notation.format_sum(terms)}")
    names = ", ".join(f"x{format_subscript(j + 1)}" for j in free_columns)
    text = _("The columns with no pivot give the free variables: {names}.").format(names=names)
    return Step(text, wrap_statements(equations, 3) if equations else "")


def _is_within_entry_limit(matrix: Matrix) -> bool:
    entry_count = 0
    for index in range(len(compute_eigensystem(matrix).eigenspaces)):
        entry_count += (1 + len(list_reduction_steps(matrix, index))) * matrix.array.size
        if entry_count > _MAX_REDUCTION_ENTRIES:
            return False
    return True


def _derive_basis(space: Eigenspace, name: str, first_column: int, notation: Notation) -> list[Step]:
    text = _("The eigenspace of {name} has dimension {dimension}, its geometric multiplicity. A basis is:")
    text = text.format(name=name, dimension=space.geometric_multiplicity)
    if space.block_sizes[0] == 1:
        return [Step(text, _typeset_columns(space.exact_basis, first_column, notation))]
    steps = [Step(text, wrap_statements([notation.typeset_vector(vector) for vector in space.exact_basis], 6))]
    text = _(
        "That is less than its algebraic multiplicity, {multiplicity}. Generalised eigenvectors make up the "
        "difference: in a Jordan chain, A − λI takes each vector to the one before it, and the first to 0."
    ).format(multiplicity=space.algebraic_multiplicity)
    for chain in space.chains:
        last_column = first_column + len(chain) - 1
        images = [f"v_{{{j}}}" for j in range(last_column, first_column - 1, -1)]
        arrows = r" \xrightarrow{A - \lambda I} ".join([*images, "0"])
        steps.append(Step(text, stack_lines([arrows, _typeset_columns(chain, first_column, notation)])))
        text, first_column = _("Another chain:"), last_column + 1
    return steps


def _derive_conjugates(space: Eigenspace, name: str, first_column: int) -> Step:
    count = space.algebraic_multiplicity
    equations = [rf"v_{{{j}}} = \overline{{v_{{{j - count}}}}}" for j in range(first_column, first_column + count)]
    text = _("{name} is the conjugate of the previous eigenvalue, so its vectors are the conjugates too.")
    return Step(text.format(name=name), wrap_statements(equations, 6))


def _typeset_columns(vectors: ScalarRows, first_column: int, notation: Notation) -> str:
    return wrap_statements(
        [
            f"v_{{{number}}} {notation.typeset_vector(vector, with_relation=True)}"
            for number, vector in enumerate(vectors, first_column)
        ]
    )
