import pytest

from core.scenes.taylor import LESSON
from tests.scenes.driver import LessonDriver

EXAMPLE_PARAMS = {example.label: example.params for example in LESSON.examples}


def render_summary(**params):
    driver = LessonDriver(LESSON, **params)
    assert driver.html
    return driver.scene.summary


@pytest.mark.parametrize("view", ["fit", "race"])
@pytest.mark.parametrize(
    ("f", "at", "expected_text"),
    [
        ("ln(x)", "-1 0", "outside the domain"),
        ("sqrt(-1 - x^2)", "0 0", "outside the domain"),
        ("1/(x - y)", "0.1 1/10", "outside the domain"),
        ("tan(x)", "pi/2 0", "outside the domain"),
        ("|x| + y^2", "0 1", "no gradient"),
        ("exp(x^2)", "100 0", "too large"),
    ],
)
def test_a_point_with_no_derivatives_is_explained(view, f, at, expected_text):
    assert expected_text in render_summary(f=f, at=at, view=view)
    assert LessonDriver(LESSON, f=f, at=at, view=view).results["hessian"] is None


@pytest.mark.parametrize(
    ("label", "expected_text"),
    [
        ("Level, but no minimum", "A saddle point"),
        ("The Hessian cannot tell", "inconclusive"),
        ("Semidefinite is not enough", "inconclusive"),
        ("Zigzag in a bowl", "Newton is first to a minimum, at step 1."),
        ("Just past 2/λmax", "η = 0.21 is not below 2/λmax = 0.2."),
        ("Newton walks to a saddle", "Newton stops at (0.0867, 2.88), which is a saddle"),
        ("A long, curved valley", "Gradient descent is still on its way."),
        ("Off the edge", "Newton steps to where f or its derivatives have no value"),
        ("The Hessian of xᵀAx is not A", "The common answer, A, is out by 50%."),
    ],
)
def test_each_guided_example_has_the_expected_summary(label, expected_text):
    assert expected_text in render_summary(**EXAMPLE_PARAMS[label])


def test_too_small_a_step_is_attributed_to_rounding_error():
    assert "Rounding error" in render_summary(view="rules", h="1e-12")
    assert "happens to be right" in render_summary(view="rules", A="2 1;1 3")
