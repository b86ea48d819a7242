"""Classify the quadratic form of a symmetric matrix."""

from functools import cached_property

from .....components.definiteness import CLASS_NAMES
from .....framework.params import Params
from .....maths import exact
from .....maths.exact import Vector
from .....maths.practice.approximation import compare_values
from .....maths.practice.directions import scale_to_integers
from .....maths.quadratic import QuadraticForm, quadratic_form
from .....maths.real import Real
from .....numbers import format_number, format_vector
from .....text import N_, _
from ..exercise import AnswerField, Answers, Exercise, format_exact
from ..feedback import describe_mismatch

SIGNS_BY_CLASS = {
    "positive definite": {1},
    "positive semidefinite": {1, 0},
    "indefinite": {1, 0, -1},
    "negative semidefinite": {-1, 0},
    "negative definite": {-1},
}
"""The signs that xᵀAx takes for x ≠ 0, in each class."""


class DefinitenessExercise(Exercise):
    title = N_("Definiteness")

    @cached_property
    def form(self) -> QuadraticForm:
        return quadratic_form(self.problem.matrix)

    def format_question(self) -> str:
        return _("Find the determinant of A, and choose the class that describes xᵀAx best.")

    def build_field_rows(self) -> list[list[AnswerField]]:
        options = {name: _(CLASS_NAMES[name]) for name in SIGNS_BY_CLASS}
        return [
            [AnswerField("determinant", "det A", format_exact(self.form.minors[1]))],
            [AnswerField("class", _("Class"), self.form.definiteness, options=options)],
        ]

    def list_input_fields(self) -> dict[str, AnswerField]:
        return super().list_input_fields() | {"x": AnswerField("x", "x", "", size=2)}

    def check_answer(self, field: AnswerField, answers: Answers) -> str:
        if field.name == "determinant":
            feedback = _("Multiply down the diagonal, then take away the product of the other two entries.")
            return describe_mismatch(compare_values(answers[field.key], [self.form.minors[1]]), feedback)
        chosen_class = self.get_chosen_class(answers)
        if chosen_class == self.form.definiteness:
            return ""
        if counterexample := self.find_counterexample(chosen_class):
            message = _("Try x = {x}: it gives xᵀAx = {height}.")
            return message.format(
                x=format_vector(counterexample), height=format_number(self.evaluate_form(counterexample))
            )
        if chosen_class == "indefinite":
            return _("That needs xᵀAx to take both signs, and here it never changes sign.")
        return _("A stronger class fits: no x but 0 gives xᵀAx = 0.")

    def get_chosen_class(self, answers: Answers) -> str:
        return [*SIGNS_BY_CLASS][int(answers["class"].values[0])]

    def evaluate_form(self, x: Vector) -> Real:
        return exact.dot(x, exact.apply_matrix(self.problem.matrix, x))

    def find_counterexample(self, chosen_class: str) -> Vector | None:
        """Return an x that contradicts `chosen_class`. Completing the square shows that two candidates suffice."""
        (a, b), _row = self.form.rows
        candidates = (Real(1), Real(0)), scale_to_integers((-b, a))
        return next((x for x in candidates if self.evaluate_form(x).sign not in SIGNS_BY_CLASS[chosen_class]), None)

    def locate_lesson(self) -> tuple[str, Params]:
        return "quadratic", {"A": self.matrix_text}
