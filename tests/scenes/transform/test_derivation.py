import numpy as np
import pytest

from core.scenes.transform import LESSON
from tests.scenes.driver import LessonDriver

VIEWS = ("move", "steps", "orbit", "related", "compose")


def test_the_derivation_uses_decimals_when_they_were_typed():
    assert "0.8 + 0.7 = 1.5" in LessonDriver(LESSON, A="0.8 0.3;0.2 0.7").latex
    assert r"\frac{4}{5} + 1 = \frac{9}{5}" in LessonDriver(LESSON, A="4/5 1;0 1").latex


def test_the_derivation_is_in_surds_and_has_no_correction_of_a_mistake():
    assert r"\lambda_1 = \frac{1 + \sqrt{5}}{2}" in LessonDriver(LESSON, A="1 1;1 0").latex
    assert r"X^{-1} \Lambda X" not in LessonDriver(LESSON, A="2 1;0 3").latex


def test_the_derivation_gives_conjugate_complex_eigenvectors():
    latex = LessonDriver(LESSON, A="1 -2;1 3").latex
    assert r"v_1 = \begin{bmatrix} -1 + i \\ 1 \end{bmatrix}" in latex
    assert r"v_2 = \begin{bmatrix} -1 - i \\ 1 \end{bmatrix}" in latex


@pytest.mark.parametrize("view", VIEWS)
def test_the_numpy_source_runs_and_agrees(view):
    driver = LessonDriver(LESSON, A="1/3 sqrt(2);1 -2", view=view)
    assert np.allclose(sorted(driver.run_numpy_source()["values"])[::-1], np.array(driver.results["eigenvalues"])[:, 0])


def test_a_factorisation_that_overflows_is_omitted():
    assert "∞" not in LessonDriver(LESSON, A="1 0;1e50 1+1e-290").latex
