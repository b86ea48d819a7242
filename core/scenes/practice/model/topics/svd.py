"""Find the singular values of a 2×2 matrix, and their vectors with matching signs."""

from functools import cached_property

import numpy as np

from .....framework.params import Params
from .....maths import exact
from .....maths.exact import Rows, Vector
from .....maths.practice.approximation import Approximation, is_parallel, is_perpendicular
from .....maths.practice.directions import scale_to_integers
from .....maths.svd import Svd, svd
from .....numbers import format_number, format_subscript, format_vector
from .....text import N_, _
from ..exercise import AnswerField, Answers, Exercise, format_exact, format_exact_vector, format_key
from ..feedback import describe_mismatch, describe_non_eigenvector, describe_zero_vector, match_eigenspace, match_value


class SvdExercise(Exercise):
    title = N_("The SVD")

    @cached_property
    def factors(self) -> Svd:
        return svd(self.problem.matrix)

    @cached_property
    def vector_pairs(self) -> list[tuple[Vector, Vector]]:
        """Each pair (v, u), scaled to integers."""
        return [
            (scale_to_integers(v), scale_to_integers(u))
            for v, u in zip(self.factors.right, self.factors.left, strict=True)
        ]

    @cached_property
    def gram_matrices(self) -> dict[str, tuple[str, Rows]]:
        """For "v" and for "u": the name and rows of the matrix that has them as eigenvectors."""
        matrix = self.problem.matrix
        outer = exact.multiply_matrices(matrix, exact.transpose(matrix))
        return {"v": ("AᵀA", self.factors.gram), "u": ("AAᵀ", outer)}

    def format_question(self) -> str:
        return _(
            "Find both singular values of A, each with its v and its u. Vectors may have any "
            "length, but Av must point along u."
        )

    def build_field_rows(self) -> list[list[AnswerField]]:
        triples = [
            (
                AnswerField("sigma", f"σ{format_subscript(i)}", format_exact(sigma), number=i),
                AnswerField("v", f"v{format_subscript(i)}", format_exact_vector(v), size=2, number=i),
                AnswerField("u", f"u{format_subscript(i)}", format_exact_vector(u), size=2, number=i),
            )
            for i, sigma, (v, u) in zip((1, 2), self.factors.values, self.vector_pairs, strict=True)
        ]
        return [list(row) for row in zip(*triples, strict=True)]

    def check_answer(self, field: AnswerField, answers: Answers) -> str:
        symbol, number = field.name, field.number
        if symbol == "sigma":
            return self._check_singular_value(number, answers)
        return self._check_singular_vector(symbol, number, answers) or (
            self._check_vector_pair(number, answers) if symbol == "u" else ""
        )

    def _check_singular_value(self, number: int, answers: Answers) -> str:
        answer, (first, second) = answers[format_key("sigma", number)], self.factors.values
        comparison, value_index = match_value(answer, self.factors.values)
        if value_index is not None:
            is_duplicate = number == 2 and match_value(answers.get("sigma1"), self.factors.values)[1] == value_index
            duplicate_message = _("That is a singular value, but you have it already. There is another.")
            return duplicate_message if is_duplicate and first != second else ""
        if answer.values[0] < 0:
            return _("A singular value is a length, so it is never negative.")
        if match_value(answer, self.factors.squares)[0] == "correct":
            return _("That is an eigenvalue of AᵀA. Take its square root.")
        differences = np.array(self.factors.squares, dtype=float) - answer.values[0] ** 2
        message = _("With your σ, det(AᵀA − σ²I) is {determinant}. A singular value makes it 0.")
        return describe_mismatch(comparison, message.format(determinant=format_number(differences.prod())))

    def _find_value_index(self, symbol: str, answer: Approximation | None) -> int | None:
        return match_eigenspace(answer, self.gram_matrices[symbol][1], self.factors.squares)[1]

    def _check_singular_vector(self, symbol: str, number: int, answers: Answers) -> str:
        answer, (gram_name, gram) = answers[format_key(symbol, number)], self.gram_matrices[symbol]
        if not answer.norm:
            return describe_zero_vector()
        comparison, value_index = match_eigenspace(answer, gram, self.factors.squares)
        if value_index is None:
            return describe_mismatch(
                comparison, describe_non_eigenvector(gram_name, np.array(gram, dtype=float), answer)
            )
        if match_value(answers.get(format_key("sigma", number)), self.factors.values)[1] not in (value_index, None):
            return _("That is a singular vector, but it belongs with the other σ.")
        first = answers.get(format_key(symbol, 1)) if number == 2 else None
        if first and self._find_value_index(symbol, first) is not None and not is_perpendicular(first, answer):
            return _("It must be perpendicular to {other}.").format(other=f"{symbol}₁")
        return ""

    def _check_vector_pair(self, number: int, answers: Answers) -> str:
        """Av = σu determines the direction and the sign of u from v, unless σ is 0."""
        u, v = answers[format_key("u", number)], answers.get(format_key("v", number))
        if v is None or (value_index := self._find_value_index("v", v)) is None:
            return ""
        if value_index != self._find_value_index("u", u):
            return _("That is a singular vector, but it belongs with the other v.")
        if not self.factors.values[value_index]:
            return ""
        image = v.transform(self.array)
        if self.factors.values[0] == self.factors.values[1] and not is_parallel(u, image):
            message = _("A sends your v to {image}, which is off the line of your u.")
        elif u.values @ image.values < 0:
            message = _("A sends your v to {image}, and your u points the other way. The signs must match.")
        else:
            return ""
        return message.format(image=format_vector(image.values, 4))

    def locate_lesson(self) -> tuple[str, Params]:
        return "svd", {"A": self.matrix_text}
