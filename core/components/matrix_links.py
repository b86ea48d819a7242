"""Links that open a matrix in the other lessons that support its shape."""

from ..maths.matrix import Matrix
from ..rendering.buttons import LessonLink
from ..rendering.layout import Row
from ..text import _


def build_matrix_links(matrix: Matrix, current_path: str) -> Row:
    row_count, column_count = matrix.shape
    lessons = (
        ("transform", _("Its eigenlines"), row_count == column_count == 2),
        ("eigen", _("Its eigenvalues, step by step"), row_count == column_count),
        ("svd", _("Its SVD"), True),
        ("quadratic", _("Its quadratic form"), row_count == column_count),
        ("least-squares", _("Solve Ax = b with it"), True),
    )
    return Row(
        [
            LessonLink(label, path, {"A": matrix.text})
            for path, label, is_supported in lessons
            if is_supported and path != current_path
        ]
    )
