import re

import numpy as np
import pytest

from core.scenes.eigen import LESSON
from tests.scenes.driver import LessonDriver


def get_working(matrix, **params):
    derivation = LessonDriver(LESSON, A=matrix, **params).derivation
    return re.sub(r"\\left(?=\()|\\right(?=\))", "", "\n".join(f"{s.text}\n{s.latex}" for s in derivation.steps))


@pytest.mark.parametrize(
    ("matrix", "expected"),
    [
        ("-2 1 1;0 2 0;-4 1 3", r"\det(A - \lambda I) = -\lambda^{3} + 3 \lambda^{2} - 4"),
        ("-2 1 1;0 2 0;-4 1 3", r"(\lambda - 2)^{2}"),
        ("-2 1 1;0 2 0;-4 1 3", r"\end{vmatrix} = \lambda^{2} - \lambda - 2"),
        ("1 2 3;4 5 6;7 8 10", r"\end{vmatrix} = -4 \lambda - 2"),
        ("-2 1 1;0 2 0;-4 1 3", r"R_{3} \leftarrow R_{3} + 4 R_{1}"),
        ("2 1 0;0 2 1;0 0 2", r"J = \begin{bmatrix} 2 & 1 & 0 \\ 0 & 2 & 1 \\ 0 & 0 & 2 \end{bmatrix}"),
        ("2 1 0;0 2 1;0 0 2", r"(A^n x)_{1} = \binom{n}{2} \cdot 2^{n-2}"),
        ("2 1 1;1 2 1;1 1 2", r"q_{3} = \frac{1}{\sqrt{6}} \begin{bmatrix} 1 \\ 1 \\ -2 \end{bmatrix}"),
        (
            "1 1;1 0",
            r"\frac{\sqrt{5}}{5} (\frac{1 + \sqrt{5}}{2})^{n} - \frac{\sqrt{5}}{5} (\frac{1 - \sqrt{5}}{2})^{n}",
        ),
        ("1 1;1 0", "Binet's formula"),
        ("101 57;33 -209", r"\lambda_{1} = -54 + \sqrt{25906}"),
        ("1 -2;1 3", r"v_{1} = \begin{bmatrix} -1 + i \\ 1 \end{bmatrix}"),
        ("0 0 2;1 0 0;0 1 0", r"\lambda_{1} \approx 1.26"),
        ("cos(30°) -sin(30°);sin(30°) cos(30°)", r"\lambda = \frac{\sqrt{3} \pm"),
        ("cos(30°) -sin(30°);sin(30°) cos(30°)", r"x_{1} = i x_{2}"),
        ("sqrt(2) 0 0;0 1 0;0 0 1", r"= -\lambda^{3} + (2 + \sqrt{2}) \lambda^{2}"),
        ("0.9 0.1;0.5 0.5", r"p = \begin{bmatrix} \frac{5}{6} \\[4pt] \frac{1}{6} \end{bmatrix}"),
        ("1 -2 1 0;1 -1 0 1;0 0 1 -2;0 0 1 -1", r"i \cdot i^{n}"),
        ("0 1;0 0", "vanished from n = 2 on"),
    ],
)
def test_the_working_matches_a_solution_by_hand(matrix, expected):
    assert expected in get_working(matrix)


def test_the_download_has_the_row_reductions_that_a_large_page_omits():
    matrix = ";".join(" ".join(map(str, row)) for row in np.random.default_rng(0).integers(-9, 10, (7, 7)))
    assert "Clear column" not in get_working(matrix)
    assert LessonDriver(LESSON, A=matrix).download_file("working").data.decode().count("Clear column") == 7 * 6


def test_the_numpy_source_runs():
    assert sorted(LessonDriver(LESSON).run_numpy_source()["eigenvalues"].real) == pytest.approx([0.5, 1, 2])


def test_a_12_by_12_page_abbreviates_conjugates():
    working = get_working(";".join(" ".join(map(str, row)) for row in np.roll(np.eye(12, dtype=int), 1, axis=0)))
    assert r"v_{3} = \overline{v_{2}}" in working
    assert r"\lambda^{12} - 1" in working
