import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.scenes.least_squares import LESSON
from tests.scenes.driver import LessonDriver

ENTRIES = st.sampled_from(["0", "0", "1", "-2", "1/3", "sqrt(2)", "1e-9", "1e9"])


@pytest.mark.parametrize(
    ("A", "b", "expected"),
    [
        ("2 -1;1 1", "1;2", "One solution: x̂ = (1, 1)"),
        ("1 2", "5", "The shortest is x̂ = (1, 2)"),
        ("1;1", "0 2", "x̂ = (1) comes nearest, 1.41 away"),
        ("1 1 0;1 1 0", "0 2", "No solution. Many x miss b by the least, 1.41"),
    ],
)
def test_the_summary_classifies_the_system(A, b, expected):
    assert expected in LessonDriver(LESSON, A=A, b=b).scene.summary


@given(st.data(), st.integers(1, 4), st.integers(1, 4), st.sampled_from(["system", "pseudo"]))
def test_any_system_renders_and_has_a_derivation(data, row_count, column_count, view):
    rows = [[data.draw(ENTRIES) for _ in range(column_count + 1)] for _ in range(row_count)]
    A, b = ";".join(" ".join(row[1:]) for row in rows), ";".join(row[0] for row in rows)
    driver = LessonDriver(LESSON, A=A, b=b, view=view, x="1 1")
    assert "nan" not in driver.html + driver.scene.summary
    assert r"\hat x" in driver.derivation.steps[-1].latex


@pytest.mark.parametrize(
    ("params", "expected"),
    [({}, ["rows"]), ({"A": "2 -1;1 1"}, ["columns"]), ({"picture": "both"}, ["rows", "floor"])],
)
def test_a_system_opens_on_the_one_picture_that_can_be_dragged(params, expected):
    assert [panel.name for panel in LessonDriver(LESSON, **params).scene.panels] == expected
