"""The worked solution of each topic."""

from functools import singledispatch

import numpy as np

from ....components.latex import SEPARATOR, typeset_factor, typeset_matrix, typeset_number, typeset_sum, typeset_vector
from ....framework.lesson import Step
from ....maths import exact
from ....maths.real import Real
from ....numbers import format_number, format_percent
from ....text import _
from ..model.exercise import Exercise
from ..model.topics.definiteness import DefinitenessExercise
from ..model.topics.eigen import EigenExercise
from ..model.topics.energy import EnergyExercise
from ..model.topics.least_squares import LeastSquaresExercise
from ..model.topics.pca import PcaExercise
from ..model.topics.svd import SvdExercise
from ..model.topics.vectors import VectorsExercise
from .eigen_3x3 import derive_3x3_solution


@singledispatch
def derive_solution(exercise: Exercise) -> list[Step]:
    raise NotImplementedError(f"no worked solution for topic {exercise.topic!r}")


@derive_solution.register
def _derive_vectors(exercise: VectorsExercise) -> list[Step]:
    (u, v), w, (a, b) = exercise.problem.matrix, exercise.problem.values, map(typeset_number, exercise.weights)
    equations = (f"{typeset_sum([(x, 'a'), (y, 'b')])} = {z}" for x, y, z in zip(u, v, w, strict=True))
    eliminated = f"{typeset_sum([(u[0] * v[1] - u[1] * v[0], 'a')])} = {w[0] * v[1] - w[1] * v[0]}"
    products = " + ".join(rf"{typeset_factor(x)} \cdot {typeset_factor(y)}" for x, y in zip(u, v, strict=True))
    text = _("Multiply the first by {first} and the second by {second}, and subtract to remove b. Then substitute a.")
    return [
        Step(_("Each entry gives one equation."), SEPARATOR.join(equations)),
        Step(
            text.format(first=format_number(v[1]), second=format_number(v[0])),
            SEPARATOR.join([eliminated, f"a = {a}", f"b = {b}"]),
        ),
        Step(
            _("Multiply matching entries, and add."),
            rf"u \cdot v = {products} = {typeset_number(exercise.dot_product)}",
        ),
    ]


@derive_solution.register
def _derive_eigen(exercise: EigenExercise) -> list[Step]:
    if exercise.size == 3:
        return list(derive_3x3_solution(exercise))
    roots, powers = exercise.roots, [r"\lambda^2", r"\lambda", ""]
    factors = "".join("(" + typeset_sum([(1, r"\lambda"), (-root, "")]) + ")" for root in roots)
    polynomial = typeset_sum(zip(np.poly(roots), powers, strict=True))
    steps = [
        Step(
            _("The eigenvalues are the roots of the characteristic polynomial."),
            rf"\det(\lambda I - A) = {polynomial} = {factors}",
        )
    ]
    for value, basis in exercise.eigenspaces.items():
        text = _("For λ = {value}, solve (A − λI)v = 0. Any multiple but 0 will do.")
        shifted = typeset_matrix(exact.shift_diagonal(exercise.problem.matrix, -value))
        vectors = SEPARATOR.join(map(typeset_vector, basis))
        steps.append(Step(text.format(value=format_number(value)), f"{shifted} v = 0{SEPARATOR}v = {vectors}"))
    return steps


@derive_solution.register
def _derive_definiteness(exercise: DefinitenessExercise) -> list[Step]:
    (a, b), (_b, d) = exercise.form.rows
    determinant = exercise.form.minors[1]
    reasons = {
        "positive definite": _("Both are positive, so both eigenvalues are: A is positive definite."),
        "negative definite": _("The eigenvalues share a sign and their sum is negative: A is negative definite."),
        "positive semidefinite": _("One eigenvalue is 0 and the other is positive: A is positive semidefinite."),
        "negative semidefinite": _("One eigenvalue is 0 and the other is negative: A is negative semidefinite."),
        "indefinite": _("The determinant is negative, so the eigenvalues differ in sign: A is indefinite."),
    }
    product = rf"{typeset_factor(a)} \cdot {typeset_factor(d)} - {typeset_factor(b)}^2"
    return [
        Step(
            _("The determinant and the trace are the product and the sum of the eigenvalues."),
            rf"\det A = {product} = {typeset_number(determinant)},\quad "
            rf"\operatorname{{tr}} A = {typeset_number(a + d)}",
        ),
        Step(reasons[exercise.form.definiteness]),
    ]


@derive_solution.register
def _derive_svd(exercise: SvdExercise) -> list[Step]:
    squares = SEPARATOR.join(map(typeset_number, exercise.factors.squares))
    steps = [
        Step(
            _("The eigenvalues of AᵀA are the squares of the singular values."),
            rf"A^\mathsf{{T}} A = {typeset_matrix(exercise.factors.gram)}{SEPARATOR}\sigma^2 = {squares}",
        )
    ]
    if exercise.factors.values[0] == exercise.factors.values[1]:
        steps.append(Step(_("They are equal, so any two perpendicular vectors will do for v.")))
    for i, sigma, (v, u) in zip((1, 2), exercise.factors.values, exercise.vector_pairs, strict=True):
        text = (
            _("Take an eigenvector of AᵀA for v. Then u points along Av.")
            if sigma
            else _("This σ is 0, so u need only be perpendicular to the first u.")
        )
        parts = [
            rf"\sigma_{i} = {typeset_number(sigma)}",
            rf"v_{i} \propto {typeset_vector(v)}",
            f"A {typeset_vector(v)} = {typeset_vector(exact.apply_matrix(exercise.problem.matrix, v))}",
            rf"u_{i} \propto {typeset_vector(u)}",
        ]
        steps.append(Step(text, SEPARATOR.join(parts)))
    return steps


@derive_solution.register
def _derive_energy(exercise: EnergyExercise) -> list[Step]:
    total, squares = exercise.cumulative_energy[-1], " + ".join(str(s * s) for s in exercise.sigma)
    fractions = (
        rf"k = {k}:\; \frac{{{exercise.cumulative_energy[k]}}}{{{total}}} "
        + _typeset_percentage(exercise.energy_fractions[k])
        for k in range(1, exercise.rank + 1)
    )
    text = _("Rank {rank} is the first to reach the target.").format(rank=exercise.rank)
    return [
        Step(_("The whole energy is the sum of the squares."), f"{squares} = {total}"),
        Step(text, SEPARATOR.join(fractions)),
    ]


@derive_solution.register
def _derive_pca(exercise: PcaExercise) -> list[Step]:
    largest, smallest = map(typeset_number, exercise.scatter.values)
    return [
        Step(
            _("Find the mean, and take it from each point."),
            rf"m = {typeset_vector(exercise.mean)}{SEPARATOR}"
            rf"X^\mathsf{{T}} = {typeset_matrix(exact.transpose(exercise.centred))}",
        ),
        Step(
            _("XᵀX is a multiple of the covariance matrix, so it has the same eigenvectors and shares."),
            rf"X^\mathsf{{T}} X = {typeset_matrix(exercise.scatter.rows)}{SEPARATOR}"
            rf"\lambda_1 = {largest}{SEPARATOR}\lambda_2 = {smallest}",
        ),
        Step(
            _("PC1 is the eigenvector with the larger eigenvalue."),
            rf"v \propto {typeset_vector(exercise.axis)}{SEPARATOR}"
            rf"\frac{{{largest}}}{{{largest} + {smallest}}} {_typeset_percentage(exercise.variance_fraction)}",
        ),
    ]


@derive_solution.register
def _derive_least_squares(exercise: LeastSquaresExercise) -> list[Step]:
    gram, moments = exercise.normal_equations
    text = (
        _("Solve the normal equations, AᵀAx = Aᵀb.")
        if exercise.is_unique
        else _("The two normal equations say the same. Any solution will do; this is the shortest.")
    )
    equations = f"{typeset_matrix(gram)} x = {typeset_vector(moments)}"
    return [
        Step(text, f"{equations}{SEPARATOR}x = {typeset_vector(exercise.optimum.x)}"),
        Step(
            _("Square the entries of the residual, and add."),
            rf"b - Ax = {typeset_vector(exercise.optimum.residual)}{SEPARATOR}"
            rf"\|b - Ax\|^2 = {typeset_number(exercise.squared_error)}",
        ),
    ]


def _typeset_percentage(fraction: Real) -> str:
    """Return the relation sign and the percentage that follow a fraction."""
    percent = format_percent(fraction).replace("%", r"\%")
    sign = "=" if (1000 * fraction.value).denominator == 1 else r"\approx"
    return f"{sign} {percent}"
