import pytest

from core.scenes.transform import LESSON
from core.scenes.transform.model import compute_related_eigensystem
from tests.scenes.driver import LessonDriver


@pytest.mark.parametrize(
    ("relation", "expected"),
    [("square", (4, 9)), ("inverse", (1 / 2, -1 / 3)), ("transpose", (2, -3)), ("shift", (3, -2))],
)
def test_each_eigenvalue_of_a_related_matrix_keeps_the_index_of_its_source(relation, expected):
    assert compute_related_eigensystem(LessonDriver(LESSON, A="2 1;0 -3", f=relation).state).eigenvalues == expected
