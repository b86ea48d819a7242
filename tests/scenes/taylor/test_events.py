import pytest

from core.errors import InputError
from core.framework.events import Drag
from core.scenes.taylor import LESSON
from core.scenes.taylor.model.rules import get_vector
from core.scenes.taylor.samples import HIMMELBLAU
from tests.scenes.driver import LessonDriver


@pytest.mark.parametrize("f", ["__import__('os')", "x.real", "9^9^9^9", "x^9999", "z", "x = y"])
def test_text_that_is_not_a_formula_in_x_and_y_is_rejected(f):
    with pytest.raises(InputError):
        LessonDriver(LESSON, f=f)


def test_a_drag_snaps_to_an_irrational_critical_point():
    driver = LessonDriver(LESSON, **HIMMELBLAU).send_event(
        Drag(name="at", position=(3.55, -1.8), snap_radius=0.08, grid_step=1)
    )
    assert driver.state.point == pytest.approx((3.584428, -1.848126))
    assert driver.scene.summary.startswith("A local minimum")


def test_a_new_matrix_shape_resets_only_the_incompatible_vectors():
    driver = LessonDriver(LESSON, x="5 6", b="7 8").set_value("A", "1 2;3 4;5 6")
    assert (get_vector(driver.state, "x").text, get_vector(driver.state, "b").array.size) == ("5 6", 3)
    with pytest.raises(InputError, match="A is 3×2, so b must have length 3"):
        driver.set_value("b", "1 2")
