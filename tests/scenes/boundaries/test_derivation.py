from functools import partial

import numpy as np
import pytest

from core.scenes.boundaries import LESSON
from tests.scenes.driver import LessonDriver

open_lesson = partial(LessonDriver, LESSON)


@pytest.mark.parametrize("params", [{}, {"curved": "bayes"}, {"a": "0 0;1 1"}])
def test_the_numpy_source_gives_the_exported_results(params):
    driver = open_lesson(**params)
    variables = driver.run_numpy_source()
    for key in "Awc":
        assert np.allclose(variables[key], driver.results[driver.state.curved_method][key])
