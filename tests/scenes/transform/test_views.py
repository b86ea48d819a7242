import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.rendering.context import RenderContext
from core.rendering.palette import EIGEN
from core.scenes.transform import LESSON
from tests.scenes.driver import LessonDriver

VIEWS = ("move", "steps", "orbit", "related", "compose")
entries = st.sampled_from(["0", "0", "1", "1", "-1", "2", "pi", "1e50", "-1e50", "1e-50", "1+1e-290", "1-1e-17"])
matrices = st.builds("{} {};{} {}".format, entries, entries, entries, entries)


@pytest.mark.parametrize(
    ("matrix", "expected"),
    [
        ("1 2;2 1", "Two lines stay put: one stretches ×3, one flips."),
        ("1.0002 0;0 -1/2", "one stretches ×1.0002, one flips and shrinks ×0.5"),
        ("2 0;0 2", "Every line stays put: each stretches ×2."),
        ("1.1 0.7;-0.7 2.5", "Only one line stays put, and it stretches ×1.8."),
        ("1 -1;1 1", "turns 45° anticlockwise and stretches ×1.41"),
        ("0 2;-1/2 0", "turns 90° clockwise round an ellipse and keeps its size"),
        ("1 2;2 4", "the kernel goes to 0, and the image is a line that stretches ×5"),
        ("0 1;0 0", "A² = 0"),
        ("0 0;0 0", "Everything goes to 0"),
    ],
)
def test_each_kind_of_matrix_has_its_own_summary(matrix, expected):
    assert expected in LessonDriver(LESSON, A=matrix).scene.summary


@pytest.mark.parametrize(
    ("matrix", "expected"),
    [
        ("1 1;1 0", "closes on the line with λ = 1.62"),
        ("1 1;0 -3", "λ = −3"),
        ("0 1;1 0", "hops"),
        ("1 1;0 1", "creeps"),
        ("0.6 -0.8;0.8 0.6", "for ever"),
        ("0 -1/2;1/2 0", "spirals in"),
        ("2 0;0 2", "never leaves its line"),
    ],
)
def test_the_orbit_converges_to_a_line_only_when_one_eigenvalue_dominates(matrix, expected):
    assert expected in LessonDriver(LESSON, A=matrix, view="orbit", x="1 2").scene.summary


def test_the_lesson_opens_on_one_panel_and_a_linked_x_shows_the_probe():
    assert len(LessonDriver(LESSON).scene.panels) == 1
    assert 'data-handle="x"' not in LessonDriver(LESSON).html
    assert 'data-handle="x"' in LessonDriver(LESSON, x="1 2").html
    assert 'data-handle="x"' not in LessonDriver(LESSON, x="1 2", probe="false").html


@pytest.mark.parametrize(
    ("matrix", "expected"),
    [
        ("4 2;3 -1", ["v₁ = (2, 1)", "v₂ = (−1, 3)", "c = (2, 1)"]),
        ("1 1;1 0", ["v₁ = (1, 0.618)"]),
        ("3 1;-1 1", ["λ₁ = λ₂ = 2", "v₁ = (1, −1)"]),
        ("1 -2;1 3", ["λ₁ = 2 + i", "v₁ = (−1 + i, 1)", "v₂ = (−1 − i, 1)"]),
    ],
)
def test_readouts_give_eigenvector_coordinates(matrix, expected):
    html = LessonDriver(LESSON, A=matrix, x="3 5").html
    assert [text for text in expected if text not in html] == []


def test_the_trace_map_uses_no_eigenvalue_colour():
    html = LessonDriver(LESSON, map="true").scene.panels[1].render_html(RenderContext())
    assert [colour for colour in EIGEN if colour.light in html] == []


def test_a_negative_eigenvalue_reports_when_the_path_is_singular():
    assert "flat on the way, at t = 0.25" in LessonDriver(LESSON, A="2 0;0 -3").html
    assert "flat" not in LessonDriver(LESSON, A="-1 0;0 -1", motion="turn").html
    assert "at t = 0.5" in LessonDriver(LESSON, A="-1 0;0 -1", motion="flip").html


def test_order_matters_unless_the_matrices_commute():
    assert LessonDriver(LESSON, A="1 1;0 1", view="compose").scene.summary.startswith("AB ≠ BA")
    assert LessonDriver(LESSON, A="cos(1) -sin(1);sin(1) cos(1)", view="compose").scene.summary.startswith("AB = BA")


@pytest.mark.parametrize("scale", [1e-9, 1e9])
def test_the_view_rescales_to_fit(scale):
    driver = LessonDriver(LESSON, A=f"{2 * scale} {scale};0 {scale}")
    assert 3 * scale <= driver.scene.panels[0].bounds[1] <= 6 * scale


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("view", VIEWS)
@given(
    st.fixed_dictionaries(
        {"A": matrices},
        optional={
            "B": matrices,
            "x": st.builds("{} {}".format, entries, entries),
            "v": matrices.filter(lambda text: "e50" not in text),
            "f": st.sampled_from(["inverse", "transpose", "shift"]),
            **dict.fromkeys(["picture", "grid", "area", "circle", "map"], st.just("true")),
            "n": st.sampled_from(["0", "20"]),
            **dict.fromkeys(["t", "step", "moves"], st.sampled_from(["0", "0.5", "1"])),
        },
    )
)
def test_every_state_can_be_rendered_and_derived(view, params):
    driver = LessonDriver(LESSON, view=view, **params)
    assert not re.search(r"\bnan\b|\binf\b|undefined|∞", re.sub(r'href="[^"]*"', "", driver.html + driver.latex))


def test_the_basis_vectors_and_their_targets_are_labelled_before_the_motion():
    labels = set(re.findall(">(A?e.)</text>", LessonDriver(LESSON, t="0").html))
    assert labels == {"e₁", "e₂", "Ae₁", "Ae₂"}
