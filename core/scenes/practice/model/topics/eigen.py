"""Find the eigenvalues of a matrix, and an eigenvector for each."""

from functools import cached_property

import numpy as np

from .....framework.params import Params
from .....maths import exact
from .....maths.exact import Vector
from .....maths.orthogonal import make_first_entry_positive
from .....maths.practice.approximation import is_parallel
from .....maths.practice.directions import scale_to_integers
from .....maths.real import Real
from .....numbers import format_number, format_subscript
from .....text import N_, _
from ..exercise import AnswerField, Answers, Exercise, format_exact, format_exact_vector, format_key
from ..feedback import describe_mismatch, describe_non_eigenvector, describe_zero_vector, match_eigenspace, match_value


class EigenExercise(Exercise):
    title = N_("Eigenpairs")

    @property
    def size(self) -> int:
        return len(self.array)

    @cached_property
    def values(self) -> Vector:
        return tuple(map(Real, self.problem.values))

    @property
    def roots(self) -> list[int]:
        """The eigenvalues, repeated by algebraic multiplicity. The trace gives the one that lacks an eigenvector."""
        missing = int(self.array.trace()) - sum(self.problem.values)
        return sorted([*self.problem.values, missing][: self.size], reverse=True)

    @cached_property
    def eigenspaces(self) -> dict[int, list[Vector]]:
        """A basis for each eigenvalue."""
        shifts = {value: exact.shift_diagonal(self.problem.matrix, -value) for value in self.problem.values}
        return {
            value: [make_first_entry_positive(scale_to_integers(v)) for v in exact.find_null_space(shifted)]
            for value, shifted in shifts.items()
        }

    @property
    def vectors(self) -> list[Vector]:
        return [vector for basis in self.eigenspaces.values() for vector in basis]

    def format_question(self) -> str:
        if len(self.values) == 1:
            return _("A has only one eigenline. Find its eigenvalue and an eigenvector.")
        if self.size == 3:
            return _("One eigenvalue of A repeats. Find three independent eigenvectors, each with its eigenvalue.")
        return _("Find both eigenvalues of A, and an eigenvector for each.")

    def build_field_rows(self) -> list[list[AnswerField]]:
        return [
            [
                AnswerField("lambda", f"λ{format_subscript(i)}", format_exact(value), number=i),
                AnswerField("v", f"v{format_subscript(i)}", format_exact_vector(vector), size=self.size, number=i),
            ]
            for i, (value, vector) in enumerate(zip(self.values, self.vectors, strict=True), 1)
        ]

    def check_answer(self, field: AnswerField, answers: Answers) -> str:
        check = self._check_eigenvector if field.name == "v" else self._check_eigenvalue
        return check(field.number, answers)

    def _check_eigenvalue(self, number: int, answers: Answers) -> str:
        answer = answers[format_key("lambda", number)]
        comparison, value_index = match_value(answer, self.values)
        if value_index is None:
            determinant = np.prod([value - answer.values[0] for value in self.roots])
            message = _("With your λ, det(A − λI) is {determinant}. An eigenvalue makes it 0.")
            return describe_mismatch(comparison, message.format(determinant=format_number(determinant)))
        earlier = [match_value(answers.get(format_key("lambda", i)), self.values)[1] for i in range(1, number)]
        if earlier.count(value_index) >= self.values.count(self.values[value_index]):
            return _("That is an eigenvalue, but you have it already. There is another.")
        return ""

    def _check_eigenvector(self, number: int, answers: Answers) -> str:
        answer, matrix = answers[format_key("v", number)], self.problem.matrix
        if not answer.norm:
            return describe_zero_vector()
        comparison, value_index = match_eigenspace(answer, matrix, self.values)
        if value_index is None:
            return describe_mismatch(comparison, describe_non_eigenvector("A", self.array, answer))
        earlier = [answers[format_key("v", i)] for i in range(1, number) if format_key("v", i) in answers]
        same_eigenspace = [v for v in earlier if match_eigenspace(v, matrix, self.values)[1] == value_index]
        multiplicity = self.values.count(self.values[value_index])
        if any(is_parallel(answer, v) for v in same_eigenspace) or (
            len(same_eigenspace) == multiplicity == 2 and not is_parallel(*same_eigenspace)
        ):
            return _("That is an eigenvector, but it depends on those before it. Find a new direction.")
        if match_value(answers.get(format_key("lambda", number)), self.values)[1] not in (value_index, None):
            return _("That is an eigenvector, but not for the eigenvalue beside it.")
        return ""

    def locate_lesson(self) -> tuple[str, Params]:
        lesson = "transform" if self.size == 2 else "eigen"
        return lesson, {"A": self.matrix_text}


class NonSymmetricEigenExercise(EigenExercise):
    title = N_("Eigenpairs of a 3×3 matrix")

    def format_question(self) -> str:
        if len(self.values) == 2:
            return _("A has only two eigenlines. Find its two different eigenvalues, and an eigenvector for each.")
        if len(self.eigenspaces) == 3:
            return _("Find the three eigenvalues of A, and an eigenvector for each.")
        return super().format_question()
