import numpy as np
import pytest

from core.scenes.recommend import LESSON
from tests.scenes.driver import LessonDriver


def test_the_fourth_diner_is_nearest_by_both_cosines():
    nearest = LessonDriver(LESSON).results["neighbours"][0]
    assert (nearest["person"], nearest["raw_cosine"]) == (4, pytest.approx(38 / 6 / 44**0.5))


def test_the_textbook_grid_with_zeros_for_missing_ratings_equals_the_default_sample():
    typed = LessonDriver(LESSON, R="2 0 0 4 4; 5 5 5 3 3; 2 4 2 1 2; 1 1 1 5 4")
    assert np.array_equal(typed.results["predictions"], LessonDriver(LESSON).results["predictions"])


def test_the_film_sample_confirms_the_guided_examples():
    errors = LessonDriver(LESSON, data="films").results["held_out_rmse_by_rank"]
    assert errors["missing"].argmin() + 1 == 2
    assert errors["mean"][-1] > 1.2 * errors["mean"].min()
