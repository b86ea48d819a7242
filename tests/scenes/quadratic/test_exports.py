from functools import partial

import pytest

from core.scenes.quadratic import LESSON
from tests.scenes.driver import LessonDriver

open_lesson = partial(LessonDriver, LESSON)


def test_the_numpy_source_gives_the_exported_results():
    driver = open_lesson(A="1 2 0;0 1/3 1;0 0 -sqrt(2)")
    variables = driver.run_numpy_source()
    assert variables["values"] == pytest.approx(driver.results["eigenvalues"])
    assert variables["minors"] == pytest.approx(driver.results["leading_minors"])
