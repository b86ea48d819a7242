import numpy as np
import pytest

from core.maths.completion import METHODS
from core.scenes.recommend import LESSON
from tests.scenes.driver import LessonDriver


@pytest.mark.parametrize("method", METHODS)
def test_the_numpy_source_gives_the_same_predictions(method):
    driver = LessonDriver(LESSON, blanks=method, R="2 ? ? 4 ?;5 5 5 3 ?;2 4 2 1 ?;? ? ? ? ?")
    assert np.allclose(driver.run_numpy_source()["guesses"], driver.results["predictions"])
