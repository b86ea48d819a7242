"""The full working of a 3×3 eigenproblem with integer eigenvalues."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from flint import fmpq

from ....components.latex import SEPARATOR, typeset_matrix, typeset_sum, typeset_vector
from ....components.notation import Notation
from ....components.row_operations import list_row_operations
from ....framework.lesson import Step
from ....maths import exact
from ....maths.eigen.elimination import list_pivot_steps
from ....maths.practice.seeded_random import IntRows
from ....numbers import format_number
from ....text import _
from ..model.topics.eigen import EigenExercise

_NOTATION = Notation(latex=True)
_POWERS = (r"\lambda^3", r"\lambda^2", r"\lambda", "")


def derive_3x3_solution(exercise: EigenExercise) -> Iterator[Step]:
    yield from _derive_eigenvalues(exercise.problem.matrix, exercise.roots)
    for value, basis in exercise.eigenspaces.items():
        yield from _derive_eigenspace(exercise.problem.matrix, value, basis)
    if len(exercise.vectors) < exercise.size:
        yield Step(_("The repeated eigenvalue has only one eigenline, so A is not diagonalisable."))
        return
    basis_matrix, diagonal = exact.transpose(exercise.vectors), exact.build_diagonal(exercise.values)
    yield Step(
        _("There are three independent eigenvectors, so A is diagonalisable: A = XΛX⁻¹."),
        rf"X = {typeset_matrix(basis_matrix)}{SEPARATOR}\Lambda = {typeset_matrix(diagonal)}",
    )


def _derive_eigenvalues(matrix: IntRows, roots: Sequence[int]) -> Iterator[Step]:
    # Each entry of A − λI, as its coefficients of λ and of 1.
    entries = [[(-int(i == j), entry) for j, entry in enumerate(row)] for i, row in enumerate(matrix)]
    cells = [[typeset_sum([(constant, ""), (slope, r"\lambda")]) for slope, constant in row] for row in entries]
    yield Step(
        _("Subtract λ from the diagonal. The eigenvalues make this determinant 0."),
        rf"\det(A - \lambda I) = {_typeset_determinant(cells)}",
    )
    cofactors, expansions = [], []
    for j, (left, right) in enumerate([(1, 2), (0, 2), (0, 1)]):
        if not any(entries[0][j]):
            continue
        factor = f"{'+-'[j % 2] if j else ''} ({cells[0][j]})"
        minor = np.convolve(entries[1][left], entries[2][right]) - np.convolve(entries[1][right], entries[2][left])
        cofactors.append(factor + _typeset_determinant([[row[left], row[right]] for row in cells[1:]]))
        expansions.append(f"{factor}({_typeset_polynomial(minor.tolist())})")
    yield Step(_("Expand along the first row."), " ".join(cofactors))
    yield Step(_("Work out each 2×2 determinant."), " ".join(expansions))
    factors = "".join(
        (r"\lambda " if not root else f"({_typeset_polynomial([1, -root])})") + f"^{count}" * (count > 1)
        for root, count in Counter(roots).items()
    )
    yield Step(
        _("Collect the characteristic polynomial, and factor it. An integer root divides the constant term."),
        f"{_typeset_polynomial((-np.poly(roots)).tolist())} = -{factors}",
    )


def _derive_eigenspace(matrix: IntRows, value: int, basis: Sequence[exact.Vector]) -> Iterator[Step]:
    shifted = tuple(tuple(fmpq(x - value * (i == j)) for j, x in enumerate(row)) for i, row in enumerate(matrix))
    yield Step(
        _("For λ = {value}, row-reduce A − λI.").format(value=format_number(value)),
        typeset_sum([(1, "A"), (-value, "I")]) + " = " + typeset_matrix(exact.shift_diagonal(matrix, -value)),
    )
    steps = list_pivot_steps(shifted)
    for step in steps:
        if step.has_operations:
            operations = r" \\ ".join(list_row_operations(step, _NOTATION))
            yield Step(
                _("Clear column {column}.").format(column=step.column + 1),
                rf"\begin{{matrix}} {operations} \end{{matrix}} \quad\longrightarrow\quad "
                + _NOTATION.typeset_matrix(step.result),
            )
    equations = [_NOTATION.format_sum(zip(row, "xyz", strict=True)) + " = 0" for row in steps[-1].result[: len(steps)]]
    yield Step(
        _("One variable is free. Choose it to give the smallest integers; any multiple but 0 will do.")
        if len(basis) == 1
        else _("Two variables are free, so the eigenspace is a plane. Any basis of it will do."),
        SEPARATOR.join([*equations, *(f"v = {typeset_vector(vector)}" for vector in basis)]),
    )


def _typeset_polynomial(coefficients: Sequence[float]) -> str:
    return typeset_sum(zip(coefficients, _POWERS[-len(coefficients) :], strict=True))


def _typeset_determinant(cells: Sequence[Sequence[str]]) -> str:
    return r"\begin{vmatrix} " + r" \\ ".join(map(" & ".join, cells)) + r" \end{vmatrix}"
