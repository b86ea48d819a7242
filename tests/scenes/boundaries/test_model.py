from functools import partial

import numpy as np
from scipy.optimize import linprog

from core.scenes.boundaries import LESSON, samples
from core.scenes.boundaries.model import fit_classifier, to_class_arrays
from tests.scenes.driver import LessonDriver

open_lesson = partial(LessonDriver, LESSON)


def test_no_quadratic_separates_the_spirals():
    def is_separable(sample):
        a, b = (
            np.array([(x * x, x * y, y * y, x, y, 1) for x, y in points])
            for points in to_class_arrays(open_lesson(**sample).state)
        )
        rows = np.r_[-a, b]
        return linprog(np.zeros(6), rows, -np.ones(len(rows)), bounds=(None, None)).success

    assert is_separable(samples.CORNERS)
    assert not is_separable(samples.SPIRALS)
    assert open_lesson(**samples.SPIRALS).scene.summary.startswith("Neither")


def test_the_class_with_more_variance_is_predicted_far_from_both_means():
    fit_method = partial(fit_classifier, open_lesson(**samples.UNEQUAL_VARIANCES).state)
    assert fit_method("qda").log_odds.evaluate((-3.5, 0)) < 0 < fit_method("lda").log_odds.evaluate((-3.5, 0))
