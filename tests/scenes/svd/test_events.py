from functools import partial

import numpy as np
import pytest

from core.scenes.svd import LESSON
from core.scenes.svd.model import compute_svd
from tests.scenes.driver import LessonDriver

open_lesson = partial(LessonDriver, LESSON)


def test_the_pair_reports_the_true_angle_and_snaps_to_the_singular_vectors():
    initial = open_lesson(A="3 0;4 5", view="pair")
    assert "meet at 36.9°" in initial.drag_handle("p", 1, 0).scene.summary
    result = initial.drag_handle("p", -1, 1.05, snap_radius=0.05)
    assert result.scene.summary.startswith("Found")
    assert "2.24, 6.71" in result.html


def test_the_arrows_do_not_flip_during_a_drag():
    driver = open_lesson(A="1 0;0 2")
    for x in np.linspace(-0.5, 0.5, 11):
        before, driver = compute_svd(driver.state), driver.drag_handle("A", x, 2, index=1)
        assert (compute_svd(driver.state).Vt * before.Vt).sum(axis=1).min() > 0.5
        assert compute_svd(driver.state).layers.sum(axis=0) == pytest.approx(driver.state.matrix.array)
