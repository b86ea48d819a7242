import re
from functools import partial

import numpy as np
import pytest

from core.rendering.space import Quadric
from core.scenes.svd import LESSON
from core.scenes.svd.state import VIEWS
from tests.scenes.driver import LessonDriver

open_lesson = partial(LessonDriver, LESSON)
WIDE = "1 2 0 1;0 1 3 -1;2 0 1 1"


def get_block_arrays(**params):
    return [[block.array for block in line] for line in open_lesson(**params).scene.panels[0].lines]


@pytest.mark.parametrize(
    ("A", "expected"),
    [
        ("3 0;4 5", "ellipse. Its semi-axes are the singular values, σ = 6.71, 2.24."),
        ("2 0;0 -1", "U is a reflection"),
        ("1 2;2 4", "on to a line, reaching σ₁ = 5"),
        ("cos(30°) -sin(30°);sin(30°) cos(30°)", "keeps the unit circle round"),
        ("0 0;0 0", "a single point"),
        ("1 0 0;0 2 0", "the unit sphere an ellipse"),
        ("1 0 0;0 2 0;0 0 3", "an ellipsoid"),
    ],
)
def test_the_summary_describes_the_image_of_the_circle(A, expected):
    assert expected in open_lesson(A=A).scene.summary


def test_the_shear_rotates_its_first_singular_vector():
    assert "26.6°" in open_lesson(A="1 1;0 1").html


def test_a_tiny_error_is_not_reported_as_exact():
    assert "nearly 100%" in open_lesson(A="1 0;0 1e-12", view="layers", k="1").scene.summary


def test_every_equation_of_heat_maps_is_true():
    lines = [
        *get_block_arrays(A=WIDE),
        *get_block_arrays(A=WIDE, view="inverse"),
        *get_block_arrays(A=WIDE, view="compress", k="2"),
    ]
    assert len(lines) == 4
    for *factors, product in lines:
        assert np.linalg.multi_dot(factors) == pytest.approx(product)
    terms, (matrix, approximation, error) = get_block_arrays(A=WIDE, view="layers", k="2")
    assert sum(terms[:2]) == pytest.approx(approximation)
    assert matrix - approximation == pytest.approx(error)


def test_only_a_sigma_that_is_not_zero_is_inverted():
    ((_v, inverted, *_),) = get_block_arrays(A="1 2;2 4", view="inverse")
    assert inverted.tolist() == [[0.2, 0], [0, 0]]


@pytest.mark.parametrize(
    ("A", "lessons"), [("1 2;3 4", ["transform", "eigen", "quadratic"]), ("5", ["eigen", "quadratic"]), ("1 2", [])]
)
def test_a_matrix_is_linked_only_to_lessons_that_accept_it(A, lessons):
    assert re.findall(r'data-lesson="(.*?)"', open_lesson(A=A).html) == [*lessons, "least-squares"]


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("A", ["0 0;0 0", "1e50 0;0 -1e-50", "1e-9 1e-9;1e-9 1e-9", "5", "0;0;0", "0 0 0;0 0 0"])
def test_degenerate_matrices_render_with_finite_numbers(A, view):
    driver = open_lesson(A=A, view=view)
    assert not re.search(r"\bnan\b|\binf\b|∞|undefined", driver.html + driver.latex)


@pytest.mark.parametrize("A", ["1 1 0;0 1 1;1 0 2", "1 1 0;0 1 1", "1 2;0 1;1 0"])
def test_the_drawn_ellipsoid_has_the_singular_values_as_semi_axes(A):
    driver = open_lesson(A=A)
    (ellipsoid,) = [item for item in driver.scene.panels[0].primitives if isinstance(item, Quadric)]
    expected = np.linalg.svd(driver.results["A"], compute_uv=False)
    assert np.linalg.eigvalsh(ellipsoid.form)[: len(expected)] ** -0.5 == pytest.approx(expected)
