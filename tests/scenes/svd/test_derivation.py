from functools import partial

import pytest

from core.scenes.svd import LESSON
from core.scenes.svd.samples import TWO_BLOCKS
from tests.scenes.driver import LessonDriver

open_lesson = partial(LessonDriver, LESSON)


def get_block_arrays(**params):
    return [[block.array for block in line] for line in open_lesson(**params).scene.panels[0].lines]


def test_the_two_block_example():
    driver = open_lesson(A=TWO_BLOCKS, k="1")
    assert "76.86%" in driver.scene.summary
    assert driver.results["squared_error"] == pytest.approx(28)
    assert r"\sigma_{1} = \sqrt{93},\quad \sigma_{2} = 2 \sqrt{7}" in driver.latex
    assert r"[u_{3}\;u_{4}\;u_{5}\;u_{6}\;u_{7}]" in driver.latex
    assert "exactly" in driver.set_value("k", "2").scene.summary


def test_separate_signs_change_the_product():
    ((*_, product),) = get_block_arrays(A="2 0;0 -1", view="factors", separate="true")
    assert product.tolist() == [[2, 0], [0, 1]]
    assert r"\begin{bmatrix} 2 & 0 \\ 0 & 1 \end{bmatrix} \ne A" in open_lesson(A="2 0;0 -1", separate="true").latex
    assert r"\ne A" not in open_lesson(A="2 0;0 -1").latex
