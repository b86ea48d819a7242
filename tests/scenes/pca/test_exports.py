import numpy as np
import pytest
from numpy.testing import assert_allclose

from core.scenes.pca import LESSON
from tests.scenes.driver import LessonDriver
from tests.scenes.pca.helpers import TABLE, read_download, read_download_values, write_table


def test_penguins_give_the_published_variance_ratios():
    results = LessonDriver(LESSON).results
    assert results["rows_used"] == 342
    assert_allclose(results["variance_share"], [0.6884388, 0.1931292, 0.09130898, 0.02712305], 1e-6)


def test_scores_are_matched_to_their_source_rows_and_follow_a_flip():
    driver = LessonDriver(LESSON, scale="false").upload_file("t.csv", TABLE).set_value("flip-component", "true")
    header, *rows = read_download(driver, "scores")
    assert header == ["Source row", "name", "kind", "PC1", "PC2"]
    assert [row[:2] for row in rows] == [["2", "Al"], ["5", "Cy"], ["6", "Di"], ["7", "Ed"]]
    scores = np.array([row[3:] for row in rows], float)
    loadings = np.array([row[1:] for row in read_download(driver, "loadings")[1:]], float)
    assert_allclose(scores @ loadings.T + [3.25, 4], [[1, 2], [2, 9], [6, 1], [4, 4]])
    assert loadings[1, 0] < -0.9


def test_classes_count_the_rows_in_the_fit():
    assert LessonDriver(LESSON).results["classes"] == {"Adelie": 151, "Chinstrap": 68, "Gentoo": 123}
    assert LessonDriver(LESSON, colour="0").results["classes"] == {}


def test_iris_gives_the_tables_of_factominer():
    driver = LessonDriver(LESSON, data="iris")
    eigenvalues = read_download_values(driver, "eigenvalues")
    assert_allclose(eigenvalues[:, 0], [2.918498, 0.914030, 0.146757, 0.020715], atol=1e-6)
    assert_allclose(eigenvalues[:, 3], [0.729624, 0.958132, 0.994821, 1], atol=1e-6)
    expected_pc1 = {
        "correlations": [0.890169, -0.460143, 0.991555, 0.964979],
        "contributions": [0.271510, 0.072548, 0.336879, 0.319063],
        "cos2": [0.792400, 0.211731, 0.983182, 0.931184],
    }
    for name, expected in expected_pc1.items():
        assert_allclose(read_download_values(driver, name)[:, 0], expected, atol=1e-6)
        assert_allclose(driver.results[name][0], expected, atol=1e-6)


@pytest.mark.parametrize("shape", [(12, 4), (4, 7)])
@pytest.mark.parametrize("scale", [True, False])
def test_the_tables_follow_their_definitions(shape, scale):
    X = np.random.default_rng(1).normal(size=shape) * np.arange(1, shape[1] + 1)
    driver = LessonDriver(LESSON, scale=str(scale), flip="2").upload_file("t.csv", write_table(X))
    scores, p = read_download_values(driver, "scores"), shape[1]
    assert_allclose(read_download_values(driver, "correlations"), np.corrcoef(X.T, scores.T)[:p, p:], atol=1e-12)
    assert_allclose(read_download_values(driver, "covariance"), np.corrcoef(X.T) if scale else np.cov(X.T))
    for name, axis in {"contributions": 0, "row-contributions": 0, "cos2": 1, "row-cos2": 1}.items():
        assert_allclose(read_download_values(driver, name).sum(axis=axis), 1)


def test_the_correlation_matrix_of_us_arrests_gives_the_components_of_r():
    a, b, c, d, e, f = 0.80187331, 0.06957262, 0.56357883, 0.25887170, 0.66524123, 0.41134124
    results = LessonDriver(LESSON, S=f"1 {a} {b} {c};{a} 1 {d} {e};{b} {d} 1 {f};{c} {e} {f} 1").results
    assert_allclose(results["standard_deviations"], [1.5748783, 0.9948694, 0.5971291, 0.4164494], atol=1e-7)
    assert_allclose(results["loadings"][0], [0.5358995, 0.5831836, 0.2781909, 0.5434321], atol=1e-7)


def test_the_plotly_page_holds_the_camera_and_needs_no_network():
    page = LessonDriver(LESSON, z="3", camera="0 0 1", title="<i>Mine").download_file("plotly").data.decode()
    assert '"eye":{"x":2.3,"y":0.0' in page
    assert "<script src" not in page
    assert "<i>Mine" not in page
