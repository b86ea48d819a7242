import pytest

from core.scenes.taylor import LESSON
from core.scenes.taylor.samples import BOWL
from tests.scenes.driver import LessonDriver


@pytest.mark.parametrize("f", ["x^2y+2xy", "f(x, y) = x²y + 2·x·y", "z=x**2*y+2*x*y", "Ｘ^2Y+2XY"])
def test_every_notation_gives_the_same_derivatives(f):
    results = LessonDriver(LESSON, f=f, at="(1/2, 3)").results
    assert (results["value"], results["gradient"]) == (3.75, [9, 1.25])
    assert results["hessian"].tolist() == [[6, 3], [3, 0]]


def test_the_rate_limit_is_that_of_the_minimum():
    assert LessonDriver(LESSON, **BOWL, view="race").results["rate_limit"] == 0.2
    assert LessonDriver(LESSON, f="-x^2 - y^2", view="race").results["rate_limit"] is None
