import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.rendering.marks import Dots, Line
from core.scenes.eigen import LESSON
from core.scenes.eigen.views.series import spread_positions
from tests.scenes.driver import LessonDriver


@pytest.mark.parametrize(
    ("view", "matrix", "params", "expected"),
    [
        ("space", "-2 1 1;0 2 0;-4 1 3", {}, "Eigenvalues: 2, 2, −1. A is diagonalisable"),
        ("space", "2 1 0;0 2 1;0 0 2", {}, "Only one eigenline"),
        ("space", "1/2", {}, "inside the unit circle"),
        ("spectrum", "1 1;0 1", {}, "a Jordan block on it"),
        ("spectrum", "cos(1) -sin(1);sin(1) cos(1)", {}, "neither vanishes"),
        ("reduce", "-2 1 1;0 2 0;-4 1 3", {}, "3 − 1 = 2"),
        ("powers", "2 1;1 2", {"x": "1 0"}, "about 0.333"),
        ("powers", "2 1;1 2", {"x": "1 -1"}, "never finds it"),
        ("powers", "0 1;1 0", {}, "never settles"),
        ("powers", "2 1;0 2", {}, "but slowly"),
        ("powers", "0 1;0 0", {}, "0 from n = 2"),
        ("powers", "1 1;1 0", {"x": "1+sqrt(5) 2"}, "x is an eigenvector"),
        ("markov", "0.9 0.1;0.5 0.5", {}, "(5/6, 1/6)"),
        ("markov", "0 1;1 0", {}, "periodic"),
        ("markov", "0 1;1 0", {"p": "1 1"}, "tends to"),
        ("markov", "1 0;0 1", {}, "depends on the start"),
        ("markov", "0.333 0.5;0.666 0.5", {}, "columns sum to 0.999, 1"),
    ],
)
def test_the_summary_states_the_right_case(view, matrix, params, expected):
    assert expected in LessonDriver(LESSON, view=view, A=matrix, **params).scene.summary


def test_the_reduction_lists_the_operations_of_the_chosen_eigenvalue():
    html = LessonDriver(LESSON, A="-2 1 1;0 2 0;-4 1 3", view="reduce", k="2", step="1").html
    assert "R₃ ← R₃ + 4R₁" in html
    assert "Clear column 2" not in html


def test_the_axes_are_an_optional_layer():
    assert "x₃" not in LessonDriver(LESSON).html
    assert "x₃" in LessonDriver(LESSON, axes="true").html


def test_no_entry_of_x_has_the_colour_of_the_dominant_eigenvalue():
    panels = LessonDriver(LESSON, view="powers", A="2 0 0;1 1 0;1 1 -3").scene.panels
    entry_colours, estimate_colours = (
        {mark.colour for mark in panel.marks if isinstance(mark, Dots | Line)} for panel in panels
    )
    assert (len(entry_colours), len(estimate_colours), entry_colours & estimate_colours) == (3, 2, set())


def test_a_read_out_rounds_a_long_fraction():
    assert "≈ (1, −2730, −2731)" in LessonDriver(LESSON, view="powers").html


@pytest.mark.parametrize(("view", "panel_index"), [("powers", 0), ("markov", 1)])
def test_each_of_twelve_series_has_its_own_style(view, panel_index):
    matrix = ";".join(" ".join(map(str, row)) for row in np.roll(np.eye(12, dtype=int), 1, axis=0))
    marks = LessonDriver(LESSON, view=view, A=matrix).scene.panels[panel_index].marks
    assert len({(mark.colour, mark.shape) for mark in marks if isinstance(mark, Dots)}) == 12


@given(st.lists(st.floats(0, 300), min_size=1, max_size=12))
def test_end_labels_keep_their_order_and_spacing_within_the_chart(positions):
    rows = spread_positions(np.array(positions), 15, 10, 290)[np.argsort(positions, kind="stable")]
    assert (np.diff([10 - 15, *rows, 290 + 15]) > 15 - 1e-9).all()
