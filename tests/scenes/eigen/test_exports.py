from core.scenes.eigen import LESSON
from tests.scenes.driver import LessonDriver


def test_download_numbers_of_a_jordan_block():
    results = LessonDriver(LESSON, A="2 1 0;0 2 1;0 0 2").results
    assert results["eigenvalues"] == [[2, 0]] * 3
    assert (results["characteristic_polynomial"], results["diagonalisable"]) == ([1, -6, 12, -8], False)
    (space,) = results["eigenspaces"]
    assert (space["algebraic_multiplicity"], space["basis"]) == (3, [[[1, 0], [0, 0], [0, 0]]])


def test_rows_and_columns_give_the_same_steady_state():
    for matrix in ("0.7 0.1;0.3 0.9", "0.7 0.3;0.1 0.9"):
        assert LessonDriver(LESSON, A=matrix).results["steady_states"].tolist() == [[0.25, 0.75]]
