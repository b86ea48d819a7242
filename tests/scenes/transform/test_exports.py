import numpy as np
import pytest

from core.scenes.transform import LESSON
from tests.scenes.driver import LessonDriver


def test_results_list_each_eigenvalue_as_a_real_and_an_imaginary_part():
    results = LessonDriver(LESSON, A="1 -1;1 1").results
    assert (results["kind"], results["eigenvalues"]) == ("complex", [[1, 1], [1, -1]])
    assert (results["trace"], results["determinant"], results["rank"]) == (2, 2, 2)


@pytest.mark.parametrize("matrix", ["1 -1;1 1", "1 5;-2 3", "0.3 -sqrt(2);pi 1"])
def test_complex_eigenvectors_satisfy_the_eigenvalue_equation(matrix):
    results = LessonDriver(LESSON, A=matrix).results
    vectors, values = (np.array(results[key]) @ [1, 1j] for key in ("complex_eigenvectors", "eigenvalues"))
    assert np.allclose(results["A"] @ vectors.T, vectors.T * values)
