from functools import partial

from core.scenes.quadratic import LESSON
from tests.scenes.driver import LessonDriver

open_lesson = partial(LessonDriver, LESSON)


def test_the_derivation_is_in_surds_and_shows_the_symmetric_part_and_hessian():
    latex = open_lesson(A="2 2;0 1").latex
    assert r"(A + A^\mathsf{T}) = \begin{bmatrix} 2 & 1 \\ 1 & 1 \end{bmatrix}" in latex
    assert r"\lambda_{1} = \frac{3 + \sqrt{5}}{2}" in latex
    assert r"\begin{bmatrix} 4 & 2 \\ 2 & 2 \end{bmatrix}" in latex


def test_minors_that_underflow_are_shown_by_their_signs():
    driver = open_lesson(A=";".join(" ".join("1e-40" if i == j else "0" for j in range(9)) for i in range(9)))
    assert ", ".join("+" * 9) in driver.html
    assert "D_{9} > 0" in driver.latex


def test_the_square_is_completed_and_a_conic_is_put_in_standard_form():
    assert r"\left(x + 2 y\right)^2 - 3 y^2" in open_lesson(A="x^2+4xy+y^2").latex
    assert r"\left(x + y\right)^2 - \left(x - y\right)^2" in open_lesson(A="4xy").latex
    assert r"\frac{y_{2}^2}{9} + \frac{y_{1}^2}{4} = 1" in open_lesson(A="5x^2-4xy+8y^2=36").latex
