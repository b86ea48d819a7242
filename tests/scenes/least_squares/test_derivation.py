import pytest

from core.scenes.least_squares import LESSON
from tests.scenes.driver import LessonDriver


@pytest.mark.parametrize("example", [example for example in LESSON.examples if "sample" not in example.params])
def test_the_numpy_source_gives_the_same_solution(example):
    driver, printed = LessonDriver(LESSON, **example.params), []
    exec(driver.derivation.numpy_source, {"print": lambda solution, *_rest: printed.append(solution)})  # noqa: S102
    assert printed[0] == pytest.approx(driver.results["solution"])
