import math

import pytest

from core.errors import InputError
from core.scenes.vectors import LESSON
from core.scenes.vectors.model import get_weights
from core.scenes.vectors.state import POWERS
from tests.scenes.driver import LessonDriver


@pytest.mark.parametrize("u", ["1.37 0.61", "1/3 1/7"])
def test_a_drag_near_the_other_line_loses_independence_exactly(u):
    driver = LessonDriver(LESSON, u=u)
    x, y = -1.7 * driver.state.u.array[0] + (0, 0.04)
    assert driver.drag_handle("v", x, y, snap_radius=0.1).results["rank"] == 1
    assert driver.drag_handle("v", x, y).results["rank"] == 2


def test_a_drag_snaps_to_a_right_angle():
    driver = LessonDriver(LESSON, view="dot", v="1.37 0.61").drag_handle("u", -0.75, 1.62, snap_radius=0.1)
    assert driver.results["dot"] == 0


def test_a_weight_set_manually_keeps_the_other_until_a_vector_moves():
    driver = LessonDriver(LESSON).set_value("a", "0.5")
    assert driver.scene.summary == "0.5u − v misses w by 2.24."
    assert driver.set_value("a", "1.5").scene.summary == "1.5u − v lands on w."
    assert get_weights(driver.set_value("w", "3.5 2.5").state) == (1, 1)


def test_the_slider_for_p_ends_at_infinity():
    assert LessonDriver(LESSON).set_value("power_index", str(len(POWERS) - 1)).state.p == math.inf


@pytest.mark.parametrize("params", [{"u": "1 2 3 4"}, {"A": "1 2 3 4 5"}, {"p": "0"}, {"entry": "x"}])
def test_a_parameter_out_of_range_is_rejected(params):
    with pytest.raises(InputError):
        LessonDriver(LESSON, **params)


def test_switching_to_3d_and_back_keeps_the_vectors_as_typed():
    driver = LessonDriver(LESSON, u="1/3 sqrt(2)")
    in_space = driver.set_value("dimension", "3")
    assert in_space.state.u.text == "1/3 sqrt(2) 1"
    assert in_space.set_value("dimension", "2").state == driver.state


def test_typing_a_third_entry_puts_the_other_vectors_in_the_plane_z_0():
    results = LessonDriver(LESSON, v="3 1").set_value("u", "1 2 3").results
    assert (results["u"], results["v"]) == ([1, 2, 3], [3, 1, 0])
