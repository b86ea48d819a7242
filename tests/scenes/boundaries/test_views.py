import re
from functools import partial
from html import unescape
from urllib.parse import parse_qsl

import numpy as np
import pytest

from core.rendering.context import RenderContext
from core.rendering.marks import Line
from core.rendering.viewport import Viewport
from core.scenes import quadratic
from core.scenes.boundaries import LESSON, samples
from core.scenes.boundaries.model import fit_classifier
from core.scenes.boundaries.views.marks import DecisionRegions
from tests.scenes.driver import LessonDriver

open_lesson = partial(LessonDriver, LESSON)
STRETCHED = {"a": "1 2;-1 -2;-2 1;2 -1", "b": "4 4;0 -4;0 1;4 -1"}
"""The second class is the first, moved and then stretched along (1, 2)."""


@pytest.mark.parametrize("sample", [*samples.SAMPLES.values(), STRETCHED])
def test_the_link_opens_a_form_of_the_same_class(sample):
    html = RenderContext().render_all(open_lesson(**sample).scene.controls)
    params = dict(parse_qsl(unescape(re.search(r'href="\./quadratic\?(.*?)"', html)[1])))
    actual = LessonDriver(quadratic.LESSON, **params).results
    expected = open_lesson(**sample).results["qda"]
    assert actual["definiteness"] == expected["definiteness"]
    assert np.allclose(actual["eigenvalues"], expected["eigenvalues"])


def test_a_very_thin_ellipse_is_drawn_through_its_exact_boundary():
    g = fit_classifier(open_lesson(a="-1 -0.5;0 0.02;1 0.5;0.5 0.24").state, "qda").log_odds
    view = Viewport(RenderContext(), (-4, 4, -4, 4), (0, 800, 800, 0))
    path = re.findall(r'd="(.*?)"', DecisionRegions(g).render_svg(view))[-1]
    points = (np.array(re.findall(r"-?[\d.]+", path), float).reshape(-1, 2) - 400) / [100, -100]
    semi_axes = np.abs((points - g.centre) @ g.axes.T).max(axis=0)
    assert semi_axes == pytest.approx(np.sqrt(-g.evaluate(g.centre) / g.curvatures), rel=0.05)
    assert semi_axes.min() < 0.05


def test_the_lesson_opens_on_one_panel_whose_dashed_line_is_the_linear_boundary():
    driver = open_lesson()
    [panel], lda = driver.scene.panels, driver.results["lda"]
    [line] = [mark for mark in panel.marks if isinstance(mark, Line)]
    assert np.dot([line.through, line.direction], lda["w"]) == pytest.approx([-lda["c"], 0])
