from functools import partial

import pytest

from core.errors import InputError
from core.scenes.quadratic import LESSON
from core.scenes.quadratic.model import compute_slider_limit
from tests.scenes.driver import LessonDriver

open_lesson = partial(LessonDriver, LESSON)


def test_a_slider_changes_its_own_entries_and_no_others():
    assert open_lesson(A="1/3 4;0 sqrt(2)").set_value("b", "0.5").state.source.text == "1/3 0.5;0.5 sqrt(2)"


def test_the_sliders_keep_their_limit_until_a_matrix_is_typed():
    initial = open_lesson(A="4e-9 0;0 0")
    shrunk = initial.set_value("a", "1e-10")
    assert 4e-9 < compute_slider_limit(initial.state) == compute_slider_limit(shrunk.set_value("a", "0").state) < 1e-8
    assert compute_slider_limit(shrunk.set_value("A", "400 0;0 0").state) > 400


def test_the_point_snaps_to_the_maximum_which_is_the_largest_eigenvalue():
    initial = open_lesson(A="2 1;1 1", view="circle")
    assert "Drag x" in initial.drag_handle("x", 2, 0.5, snap_radius=0.05).scene.summary
    assert initial.drag_handle("x", 2, 1.3, snap_radius=0.05).scene.summary.endswith("xᵀAx = λ₁ = 2.62.")
    assert initial.drag_handle("x", -1.3, 2, snap_radius=0.05).scene.summary.endswith("xᵀAx = λ₂ = 0.382.")


def test_a_matrix_that_is_not_square_is_rejected():
    with pytest.raises(InputError, match="2×3"):
        open_lesson(A="1 2 3;4 5 6")


def test_the_level_outlasts_a_slider_and_goes_with_the_equals_sign():
    conic = open_lesson(A="5x^2-4xy+8y^2=36")
    assert conic.set_value("b", "0").results["semi_axes"] == pytest.approx([(36 / 5) ** 0.5, (36 / 8) ** 0.5])
    assert conic.set_value("level", "9").results["semi_axes"] == [1.5, 1]
    assert "level" not in conic.set_value("polynomial", "x^2+y^2").results
