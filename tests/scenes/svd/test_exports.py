from functools import partial

import pytest

from core.scenes.svd import LESSON
from core.scenes.svd.model import compute_svd
from tests.scenes.driver import LessonDriver

open_lesson = partial(LessonDriver, LESSON)
WIDE = "1 2 0 1;0 1 3 -1;2 0 1 1"


def test_the_numpy_source_gives_the_exported_results():
    driver = open_lesson(A=WIDE, view="inverse", k="2")
    variables = driver.run_numpy_source()
    assert variables["sigma"] == pytest.approx(driver.results["singular_values"])
    assert variables["A_k"] == pytest.approx(compute_svd(driver.state).layers[:2].sum(axis=0))
