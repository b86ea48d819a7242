"""Find the mean and the first principal component of a few points."""

from functools import cached_property

import numpy as np

from .....framework.params import Params
from .....maths import exact
from .....maths.eigen import Eigensystem, eigen
from .....maths.exact import MatrixLike, Rows, Vector
from .....maths.practice.approximation import Approximation, compare_to_eigenspace, compare_values, is_parallel
from .....maths.practice.directions import scale_to_integers
from .....maths.real import Real
from .....numbers import format_percent, format_vector
from .....text import N_, _
from ..exercise import AnswerField, Answers, Exercise, GivenMatrix, format_exact, format_exact_vector
from ..feedback import describe_mismatch, describe_zero_vector


class PcaExercise(Exercise):
    title = N_("Principal components")

    @cached_property
    def mean(self) -> Vector:
        return tuple(Real(sum(axis)) / len(axis) for axis in zip(*self.problem.matrix, strict=True))

    @cached_property
    def centred(self) -> Rows:
        return tuple((x - self.mean[0], y - self.mean[1]) for x, y in self.problem.matrix)

    @cached_property
    def scatter(self) -> Eigensystem:
        return _decompose_scatter(self.centred)

    @property
    def axis(self) -> Vector:
        return scale_to_integers(self.scatter.directions[0])

    @property
    def variance_fraction(self) -> Real:
        return self.scatter.values[0] / self.scatter.trace

    def list_givens(self) -> list[GivenMatrix]:
        return [GivenMatrix("", tuple(zip(*self.problem.matrix, strict=True)), ["x", "y"])]

    def export_givens(self) -> dict[str, object]:
        return {"points": self.problem.matrix}

    def format_question(self) -> str:
        return _(
            "Find the mean of these points, the direction of PC1, and its share of the variance. Do not scale x or y."
        )

    def build_field_rows(self) -> list[list[AnswerField]]:
        return [
            [AnswerField("mean", _("Mean"), format_exact_vector(self.mean), size=2)],
            [
                AnswerField("axis", "PC1", format_exact_vector(self.axis), size=2),
                AnswerField("share", _("Share of PC1"), format_exact(self.variance_fraction), is_proportion=True),
            ],
        ]

    def check_answer(self, field: AnswerField, answers: Answers) -> str:
        answer = answers[field.key]
        if field.name == "mean":
            total = format_vector((self.array - answer.values).sum(axis=0), scale=1)
            message = _("Measured from there, the points add up to {total}. From the mean they add up to 0.")
            return describe_mismatch(compare_values(answer, self.mean), message.format(total=total))
        return self._check_axis(answer) if field.name == "axis" else self._check_variance_fraction(answer)

    def _check_axis(self, answer: Approximation) -> str:
        if not answer.norm:
            return describe_zero_vector()
        rows, (largest, smallest) = self.scatter.rows, self.scatter.values
        if compare_to_eigenspace(answer, rows, smallest) == "correct":
            feedback = _("That is PC2, the direction of least variance.")
        elif is_parallel(answer, Approximation.from_exact(_decompose_scatter(self.problem.matrix).vectors[0])):
            feedback = _("That is the axis of the points as they stand. Centre them first.")
        else:
            unit = answer.values / answer.norm
            percentage = format_percent(unit @ self.scatter.array @ unit / float(self.scatter.trace))
            feedback = _("Your direction holds {share} of the variance. Another holds more.").format(share=percentage)
        return describe_mismatch(compare_to_eigenspace(answer, rows, largest), feedback)

    def _check_variance_fraction(self, answer: Approximation) -> str:
        roots = np.sqrt(np.array(self.scatter.values, dtype=float))
        if compare_values(answer, [1 - self.variance_fraction]) == "correct":
            feedback = _("That is the share of PC2.")
        elif compare_values(answer, [roots[0] / roots.sum()]) == "correct":
            feedback = _("That compares standard deviations. Variances are their squares.")
        else:
            feedback = _("Divide the larger eigenvalue of the covariance matrix by the sum of both.")
        return describe_mismatch(compare_values(answer, [self.variance_fraction]), feedback)

    def locate_lesson(self) -> tuple[str, Params]:
        return "pca", {"view": "why", "points": self.matrix_text}


def _decompose_scatter(points: MatrixLike) -> Eigensystem:
    return eigen(exact.multiply_matrices(exact.transpose(points), points))
