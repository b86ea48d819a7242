"""Solve Ax = b by least squares, where Ax is a line evaluated at a few times t."""

from functools import cached_property

from .....framework.params import Params
from .....maths import exact
from .....maths.exact import Rows, Vector
from .....maths.least_squares import Solution, solve
from .....maths.practice.approximation import compare_to_solutions, compare_values
from .....maths.real import Real
from .....numbers import format_vector
from .....text import N_, _
from ..exercise import AnswerField, Answers, Exercise, GivenMatrix, format_exact, format_exact_vector
from ..feedback import describe_mismatch


class LeastSquaresExercise(Exercise):
    title = N_("Least squares")

    @cached_property
    def normal_equations(self) -> tuple[Rows, Vector]:
        """AᵀA and Aᵀb."""
        columns = exact.transpose(self.problem.matrix)
        return exact.multiply_matrices(columns, self.problem.matrix), exact.apply_matrix(columns, self.problem.values)

    @cached_property
    def optimum(self) -> Solution:
        return solve(self.problem.matrix, self.problem.values)

    @property
    def squared_error(self) -> Real:
        return exact.dot(self.optimum.residual, self.optimum.residual)

    @property
    def is_unique(self) -> bool:
        return not self.optimum.nullity

    def list_givens(self) -> list[GivenMatrix]:
        return [*super().list_givens(), GivenMatrix("b", tuple((b,) for b in self.problem.values))]

    def export_givens(self) -> dict[str, object]:
        return super().export_givens() | {"b": self.problem.values}

    def format_question(self) -> str:
        if self.is_unique:
            return _("Ax = b has no solution. Find the x that makes ‖b − Ax‖² least, and that least value.")
        return _("Many x make ‖b − Ax‖² least. Find any one of them, and that least value.")

    def build_field_rows(self) -> list[list[AnswerField]]:
        x = AnswerField("x", "x", format_exact_vector(self.optimum.x), size=2)
        return [[x, AnswerField("error", "‖b − Ax‖²", format_exact(self.squared_error))]]

    def check_answer(self, field: AnswerField, answers: Answers) -> str:
        answer = answers[field.key]
        if field.name == "x":
            normal_residual = self.array.T @ (self.problem.values - self.array @ answer.values)
            message = _(
                "Your x gives Aᵀ(b − Ax) = {lean}, not 0: the residual is not yet perpendicular to the columns."
            )
            feedback = message.format(lean=format_vector(normal_residual, scale=1))
            return describe_mismatch(compare_to_solutions(answer, *self.normal_equations), feedback)
        if compare_values(answer, [self.squared_error.sqrt()]) == "correct":
            feedback = _("That is the length of the residual. Square it.")
        elif answer.values[0] < float(self.squared_error):
            feedback = _("No x makes the squared error that small.")
        else:
            feedback = _("The best x makes the squared error smaller than that.")
        return describe_mismatch(compare_values(answer, [self.squared_error]), feedback)

    def locate_lesson(self) -> tuple[str, Params]:
        params = {"A": self.matrix_text, "b": ";".join(map(str, self.problem.values))}
        return "least-squares", params
