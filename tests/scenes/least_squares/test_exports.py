from core.scenes.least_squares import LESSON
from tests.scenes.driver import LessonDriver


def test_a_singular_matrix_inverts_only_its_nonzero_singular_value():
    results = LessonDriver(LESSON, A="1 2;2 4", b="3 1").results
    assert results["singular_values"].tolist() == [5, 0]
    assert results["pseudo_inverse"].tolist() == [[0.04, 0.08], [0.08, 0.16]]
