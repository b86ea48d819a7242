import numpy as np
import pytest

from core.runtime.jobs import Lane
from core.scenes.pca import LESSON
from core.scenes.pca.model import projection
from tests.scenes.driver import LessonDriver
from tests.scenes.pca.helpers import TABLE, build_figures, list_labels, read_download, write_table


def test_names_are_escaped():
    name = "=<b>$x$%{y}"
    rows = [f"{name}{i},{i * i},{i % 3}.5,{name}{i % 2}" for i in range(8)]
    driver = LessonDriver(LESSON).upload_file("t.csv", "\n".join([f"who,{name},b,kind", *rows]).encode())
    assert "<b>$" not in driver.html
    assert not any(text in repr(build_figures(driver)) for text in ("<b>$", "$x$", "$%{y}"))
    assert read_download(driver, "scores")[1][1] == f"'{name}0"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("view", ["scores", "variables", "tables", "rebuild", "lda"])
@pytest.mark.parametrize(
    ("table", "rank"),
    [
        ("a,b,c\n1.5,2,3\n4,7,1", 1),
        ("a\n1.5\n4\n2", 1),
        ("a,b,c,class\n1.5,1.5,3,x\n4,4,1,x\n2,2,2,y\n7,7,0,", 2),
        ("a,b,c,d,e,class\n1.5,2,3,4,9,x\n4,7,1,1,1,x\n2,0,2,8,3,y", 2),
    ],
)
def test_degenerate_tables_render(view, table, rank):
    driver = LessonDriver(LESSON, view=view, z="3", k="9").upload_file("t.csv", table.encode())
    assert "undefined" not in driver.scene.summary + driver.html
    assert all(figure["data"] for figure in build_figures(driver).values())
    assert len(driver.results["variance_share"]) == rank


def test_a_large_table_is_fitted_in_full_and_plotted_as_a_sample(monkeypatch):
    monkeypatch.setattr(projection, "MAX_SAMPLED_ROWS", 20)
    driver = LessonDriver(LESSON)
    html = driver.html
    plotted_count = sum(len(trace.get("text", [])) for trace in build_figures(driver)["scores"]["data"])
    assert 20 < plotted_count < 342
    assert f"the plot draws {plotted_count}: a sample" in html
    assert driver.results["rows_used"] == 342


def test_pc1_cannot_separate_the_stripes():
    summary = LessonDriver(LESSON, data="stripes", view="lda").scene.summary
    assert "PC1 alone puts 50%" in summary
    assert "gets 100%" in summary


def test_an_outlier_has_the_largest_reconstruction_error():
    rows = "".join(f"p{i},{i}.5,{2 * i}\n" for i in range(12))
    driver = LessonDriver(LESSON, view="rebuild", k="1").upload_file("t.csv", f"name,a,b\n{rows}odd,9,2".encode())
    assert "“odd” fits worst" in driver.scene.summary


@pytest.mark.parametrize("view", ["scores", "variables", "tables", "rebuild", "lda"])
def test_an_analysis_in_background_jobs_renders_the_same_page(monkeypatch, view):
    expected = LessonDriver(LESSON, view=view, flip="2").html
    monkeypatch.setattr("core.components.tables.source.choose_lane", lambda _size: Lane.READ)
    assert LessonDriver(LESSON, view=view, flip="2").html == expected


@pytest.mark.parametrize("view", ["scores", "lda"])
def test_a_sampled_plot_always_draws_the_outliers(view):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(30_000, 2)) + np.arange(30_000)[:, None] % 3 * [8, 3]
    outliers = {777: (60, -40), 15_001: (-30, 50), 29_998: (4, 25)}
    X[list(outliers)] = list(outliers.values())
    table = write_table(X.round(3), kind=["pqr"[index % 3] for index in range(len(X))])
    figure = build_figures(LessonDriver(LESSON, view=view).upload_file("t.csv", table))[view]
    names = [name for trace in figure["data"] for name in trace.get("text", [])]
    assert {f"Row {index + 2}" for index in outliers} <= set(names)
    assert len(names) < 2500


def test_each_of_40_classes_has_a_legend_entry_and_a_marker_of_its_own():
    X = np.random.default_rng(0).normal(size=(200, 3))
    driver = LessonDriver(LESSON).upload_file("t.csv", write_table(X, group=[f"g{i % 40}" for i in range(200)]))
    traces = build_figures(driver)["scores"]["data"]
    assert len({(t["marker"]["color"], t["marker"]["symbol"]) for t in traces if t["showlegend"]}) == 40
    assert {trace["type"] for trace in traces} == {"scatter"}


def test_labels_and_arrows_are_chosen():
    driver = LessonDriver(LESSON).upload_file("t.csv", TABLE)
    assert sorted(list_labels(driver)) == ["a", "b"]
    driver = driver.set_value("arrow-column-name", "b").set_value("labels", "all")
    assert sorted(list_labels(driver)) == ["Al", "Cy", "Di", "Ed", "b"]
    assert "Row 187" in list_labels(LessonDriver(LESSON, labels="extremes"))[:6]


def test_the_correlation_circle_draws_each_column_at_its_correlations():
    driver = LessonDriver(LESSON, view="variables", x="3", y="1", extra_columns="6")
    tips = {label["annotation"]["text"]: label["annotation"] for label in build_figures(driver)["circle"]["labels"]}
    results = driver.results
    correlations = np.hstack([results["correlations"], results["supplementary_columns"]["correlations"]])
    actual = [(tips[name]["x"], tips[name]["y"]) for name in (*results["columns"], "body_mass_g")]
    assert np.allclose(actual, correlations[[2, 0]].T)
