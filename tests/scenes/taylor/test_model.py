import numpy as np
import pytest

from core.scenes.taylor import LESSON
from core.scenes.taylor.model import expand_at_point
from core.scenes.taylor.model.terrain import compute_terrain
from tests.scenes.driver import LessonDriver

EXAMPLE_PARAMS = {example.label: example.params for example in LESSON.examples}


def test_halving_the_radius_divides_the_errors_by_about_four_and_eight():
    state = LessonDriver(LESSON, **EXAMPLE_PARAMS["The nearer, the better"]).state
    angles = np.linspace(0, 2 * np.pi, 99)
    offsets = state.radius_fraction * state.half_width * np.c_[np.cos(angles), np.sin(angles)]
    compute_error = expand_at_point(state).compute_max_error
    assert [round(compute_error(offsets, order) / compute_error(offsets / 2, order)) for order in (1, 2)] == [4, 8]


def test_the_terrain_lists_the_classes_that_have_positive_area():
    assert set(compute_terrain(LessonDriver(LESSON, f="(x + y)^2").state).class_centres) == {"positive semidefinite"}
    assert set(compute_terrain(LessonDriver(LESSON, f="x + y").state).class_centres) == {"zero"}
    classes = compute_terrain(LessonDriver(LESSON, f="x^3 + y^3").state).class_centres
    signs = {name: np.sign(point).sum() for name, point in classes.items()}
    assert signs == {"positive definite": 2, "negative definite": -2, "indefinite": 0}


@pytest.mark.parametrize("f", ["(x-20)^2+(y-30)^2", "(x+900)^2+3(y-0.5)^2", "(x-8)^4+(y+40)^2"])
@pytest.mark.parametrize("n", ["1", "200"])
def test_the_map_holds_a_race_to_a_distant_minimum(f, n):
    driver = LessonDriver(LESSON, f=f, view="race", n=n)
    assert np.abs(driver.results["runs"]["newton"]["path"]).max() < compute_terrain(driver.state).half_width
    assert "Newton leaves the map" not in driver.html


def test_a_diverging_run_is_labelled_and_does_not_enlarge_the_map():
    driver = LessonDriver(LESSON, **EXAMPLE_PARAMS["Just past 2/λmax"])
    assert compute_terrain(driver.state).half_width == 3
    assert "Gradient descent leaves the map" in driver.html
