"""Write w as a linear combination of u and v, and find their dot product."""

from functools import cached_property

from .....framework.params import Params
from .....maths import exact
from .....maths.exact import Vector
from .....maths.least_squares import solve
from .....maths.practice.approximation import compare_values
from .....maths.real import Real
from .....numbers import format_vector, serialise_row
from .....text import N_, _
from ..exercise import AnswerField, Answers, Exercise, GivenMatrix, format_exact, format_exact_vector
from ..feedback import describe_mismatch


class VectorsExercise(Exercise):
    title = N_("Combinations and dot products")

    @cached_property
    def weights(self) -> Vector:
        return solve(exact.transpose(self.problem.matrix), self.problem.values).x

    @property
    def dot_product(self) -> Real:
        return exact.dot(*self.problem.matrix)

    @property
    def vectors(self) -> dict[str, tuple[int, ...]]:
        return dict(zip("uvw", (*self.problem.matrix, self.problem.values), strict=True))

    def list_givens(self) -> list[GivenMatrix]:
        return [GivenMatrix(_("Vectors"), tuple(self.vectors.values()), tuple(self.vectors))]

    def export_givens(self) -> dict[str, object]:
        return dict(self.vectors)

    def format_question(self) -> str:
        return _("Find the weights a and b with au + bv = w. Then find the dot product u · v.")

    def build_field_rows(self) -> list[list[AnswerField]]:
        weights = AnswerField("weights", "(a, b)", format_exact_vector(self.weights), size=2)
        return [[weights, AnswerField("dot", "u · v", format_exact(self.dot_product))]]

    def check_answer(self, field: AnswerField, answers: Answers) -> str:
        answer = answers[field.key]
        if field.name == "dot":
            feedback = _("Multiply the first entries, multiply the second entries, and add. Mind the signs.")
            return describe_mismatch(compare_values(answer, [self.dot_product]), feedback)
        point = format_vector(answer.values @ self.array, scale=answer.norm)
        feedback = _("Your weights reach {point}, not w.").format(point=point)
        return describe_mismatch(compare_values(answer, self.weights), feedback)

    def locate_lesson(self) -> tuple[str, Params]:
        return "vectors", {name: serialise_row(vector) for name, vector in self.vectors.items()}
