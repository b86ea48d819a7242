import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.scenes.vectors import LESSON
from tests.scenes.driver import LessonDriver

VIEWS = ("span", "dot", "norms", "matrices")
entries = st.sampled_from(["0", "1", "-2", "1/3", "sqrt(2)", "1e-50", "-1e50"])
vectors = st.lists(entries, min_size=2, max_size=2).map(" ".join)


@given(vectors, vectors, vectors, st.sampled_from(VIEWS))
def test_any_vectors_render_and_their_numpy_source_runs(u, v, w, view):
    driver = LessonDriver(LESSON, u=u, v=v, w=w, A=f"{u};{v}", B=w, r=w, view=view, p="inf")
    assert "nan" not in driver.html
    variables = driver.run_numpy_source()
    first = variables["A"][0] if view == "matrices" else variables["u"]
    assert first.tolist() == driver.results["u"]


@pytest.mark.filterwarnings("error::RuntimeWarning")
@given(st.lists(st.lists(entries, min_size=3, max_size=3).map(" ".join), min_size=3, max_size=3), st.data())
def test_any_3d_vectors_render_and_have_a_derivation(rows, data):
    view, shown = (
        data.draw(st.sampled_from(["span", "dot", "norms", "independence"])),
        data.draw(st.sampled_from("123")),
    )
    driver = LessonDriver(LESSON, u=rows[0], v=rows[1], w=rows[2], vectors=";".join(rows), view=view, shown=shown)
    assert "data-camera" in driver.html
    assert "nan" not in driver.html + driver.latex
