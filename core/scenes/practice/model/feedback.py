"""Comparisons and feedback messages that several topics share."""

from collections.abc import Mapping, Sequence

from ....maths.exact import MatrixLike
from ....maths.floats import Array
from ....maths.practice.approximation import Approximation, Comparison, compare_to_eigenspace, compare_values
from ....maths.real import Operand, Real, to_real
from ....numbers import format_vector
from ....text import _


def describe_mismatch(comparison: Comparison, feedback: str) -> str:
    if comparison == "close":
        return _("That is close. Check your rounding, give more digits, or use a fraction.")
    return feedback if comparison == "incorrect" else ""


def describe_zero_vector() -> str:
    return _("The zero vector has no direction, so it never counts.")


def describe_non_eigenvector(matrix_name: str, matrix: Array, answer: Approximation) -> str:
    image = format_vector(answer.transform(matrix).values, 4, scale=answer.norm)
    message = _("{matrix} sends your vector to {image}, which is off its line.")
    return message.format(matrix=matrix_name, image=image)


def _select_best_match(comparisons: Mapping[int, Comparison]) -> tuple[Comparison, int | None]:
    """Return the best comparison, and the first index whose comparison is "correct"."""
    matched_index = next((index for index, comparison in comparisons.items() if comparison == "correct"), None)
    return (
        "correct" if matched_index is not None else "close" if "close" in comparisons.values() else "incorrect",
        matched_index,
    )


def match_value(answer: Approximation | None, values: Sequence[Operand]) -> tuple[Comparison, int | None]:
    """Compare a number with each of `values`. Return the best comparison, and the index of the first match."""
    return _select_best_match({i: compare_values(answer, [to_real(value)]) for i, value in enumerate(values) if answer})


def match_eigenspace(
    answer: Approximation | None, matrix: MatrixLike, values: Sequence[Real]
) -> tuple[Comparison, int | None]:
    """Like `match_value`, for a vector and the eigenspace of each of `values`."""
    if answer is None or not answer.norm:
        return "incorrect", None
    return _select_best_match({i: compare_to_eigenspace(answer, matrix, value) for i, value in enumerate(values)})
