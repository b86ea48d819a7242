from functools import partial

import numpy as np
import pytest

from core.errors import InputError
from core.framework.events import Click, Remove
from core.scenes.boundaries import LESSON, samples
from tests.scenes.driver import LessonDriver

open_lesson = partial(LessonDriver, LESSON)


def test_points_are_moved_added_and_removed_within_the_limits():
    driver = open_lesson(a="0 0\n1\t0\n(0, 1)\n", add="b").drag_handle("a′", 2, 3, index=1)
    assert driver.state.a == ((0, 0), (2, 3), (0, 1))
    click, remove = Click(name="click", position=(1.5, 2)), Remove(name="a", index=0)
    assert driver.send_event(click).state.b == (*driver.state.b, (1.5, 2))
    driver = driver.send_event(remove)
    assert driver.state.a == ((2, 3), (0, 1))
    with pytest.raises(InputError, match="2 to 40 points"):
        driver.send_event(remove)
    with pytest.raises(InputError, match="2 to 40 points"):
        open_lesson(a="1 1;" * 40).send_event(click)


def test_dragging_a_mean_preserves_the_covariance():
    driver = open_lesson(**samples.EQUAL_COVARIANCES).drag_handle("b-mean", 2.345, -0.678)
    assert np.mean(driver.state.b, axis=0) == pytest.approx((2.345, -0.678), abs=0.01)
    assert driver.results["qda"]["curve"] == "line"
