import numpy as np
import pytest

from core.readers.expression import read_expression
from core.scenes.taylor import LESSON
from core.scenes.taylor.derivation.formulas import typeset_expression
from tests.scenes.driver import LessonDriver


@pytest.mark.parametrize("f", ["-(x - 2y)^2/(3 - -x)", "cbrt(x) y^(2/3) - (x - y)", "e^(x/y)^2 sin(pi x)", "2^x^-2"])
def test_the_numpy_source_gives_the_downloaded_numbers(f):
    driver = LessonDriver(LESSON, f=f, at="-1.3 -0.7")
    variables = driver.run_numpy_source()
    for key in ("value", "gradient", "hessian"):
        assert np.allclose(variables[key], driver.results[key])


def test_derivatives_are_simplified():
    latex = LessonDriver(LESSON, f="x^3-3xy^2").latex
    for line in ("f_x &= 3 x^{2} - 3 y^{2}", "f_y &= -6 x y", "f_{xx} &= 6 x", "f_{xy} &= -6 y"):
        assert line in latex


@pytest.mark.parametrize("f", ["-xy", "x - (-x)y", "(-x)^2 (x - y)", "x(-2y)", "-(x + y) x", "(x^y)^2", "x * 2 * 3"])
def test_the_latex_of_a_formula_round_trips(f):
    tree = read_expression(f, "xy")
    assert read_expression(typeset_expression(tree), "xy") == tree
