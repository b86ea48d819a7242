from urllib.parse import urlencode

import numpy as np
import pytest

from core.errors import InputError
from core.scenes.transform import LESSON
from core.scenes.transform.model import compute_eigensystem
from tests.scenes.driver import LessonDriver
from tests.server.client import Page


def test_a_drag_changes_one_column_and_keeps_the_other_as_typed():
    state = LessonDriver(LESSON, A="1 sqrt(2);0 1/3", t="0.5").drag_handle("A", 2.03, -0.77, snap_radius=0.05).state
    assert (state.A.text, state.time) == ("2 sqrt(2);-0.77 1/3", 1)


def test_the_probe_snaps_to_an_irrational_eigenline_and_shows_its_eigenvalue():
    driver = LessonDriver(LESSON, A="1 1;1 0")
    assert "Ax = λx, λ = 1.62" in driver.drag_handle("x", 1.3, 0.83, snap_radius=0.05).html
    assert "Ax = λx" not in driver.drag_handle("x", 1.3, 0.93, snap_radius=0.05).html


def test_eigenvectors_never_change_sign_on_a_drag_around_a_repeated_eigenvalue():
    driver, history = LessonDriver(LESSON, A="2 0;0 1"), []
    for angle in np.linspace(0, 4 * np.pi, 200):
        driver = driver.drag_handle("A", 1 + np.cos(angle), np.sin(angle) / 2)
        driver = driver.drag_handle("A", np.sin(angle) / 2, 1, index=1)
        history.append(compute_eigensystem(driver.state).vectors)
    assert np.abs(np.diff(history, axis=0)).max() < 0.1


@pytest.mark.parametrize("height", [0, 1])
def test_a_stationary_eigenline_keeps_its_index_as_the_other_eigenvalue_passes_it(height):
    driver = LessonDriver(LESSON, A=f"1 0;{height} 2")
    for x in np.linspace(1, 3, 21):
        driver = driver.drag_handle("A", x, height)
        eigensystem = compute_eigensystem(driver.state)
        if eigensystem.kind == "distinct":
            assert (eigensystem.values[0], abs(eigensystem.vectors[0][1])) == (2, 1)


def test_a_matrix_that_is_not_2x2_is_rejected():
    with pytest.raises(InputError, match="2×3"):
        LessonDriver(LESSON, A="1 2 3;4 5 6")


def test_a_larger_matrix_is_offered_to_the_eigen_lesson_and_the_picture_stays():
    larger = "2 1 0;0 2 1;0 0 2"
    typed = Page("transform", {"A": "0 1;1 0"}, event={"type": "SetValue", "name": "A", "value": larger})
    assert typed.params["A"] == "0 1;1 0"
    assert "3×3" in typed.error[2]
    for page in (typed, Page("transform", {"A": larger, "view": "orbit"})):
        assert page.find_with_attribute("data-lesson")[0]["href"].endswith("eigen?" + urlencode({"A": larger}))
    assert LessonDriver(LESSON, **typed.params).set_value("A", "1 0;0 2").state.larger_matrix is None
