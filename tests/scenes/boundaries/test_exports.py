from functools import partial

import pytest

from core.scenes.boundaries import LESSON, samples
from core.scenes.boundaries.model import METHODS
from tests.scenes.driver import LessonDriver

open_lesson = partial(LessonDriver, LESSON)
STRETCHED = {"a": "1 2;-1 -2;-2 1;2 -1", "b": "4 4;0 -4;0 1;4 -1"}
"""The second class is the first, moved and then stretched along (1, 2)."""


@pytest.mark.parametrize(
    ("sample", "separating", "curve"),
    [
        (samples.CLUSTER_AND_ARC, {"bayes", "qda"}, "ellipse"),
        (samples.EQUAL_COVARIANCES, set(METHODS), "line"),
        (samples.RING, {"bayes", "qda"}, "ellipse"),
        (samples.CORNERS, {"qda"}, "hyperbola"),
        (samples.OUTLIERS, {"logistic", "bayes", "qda"}, "hyperbola"),
    ],
)
def test_each_sample_is_separated_by_the_expected_methods(sample, separating, curve):
    result = open_lesson(**sample).results
    assert {name for name in METHODS if not result[name]["mistakes"]} == separating
    assert result["qda"]["curve"] == curve


def test_covariances_that_differ_along_one_axis_give_a_parabola():
    result = open_lesson(**STRETCHED).results["qda"]
    assert (result["curve"], result["definiteness"]) == ("parabola", "negative semidefinite")
