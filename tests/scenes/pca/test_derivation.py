import pytest
from numpy.testing import assert_allclose

from core.scenes.pca import LESSON, derivation
from tests.scenes.driver import LessonDriver
from tests.scenes.pca.helpers import TABLE


@pytest.mark.parametrize(
    "params",
    [
        {"flip": "1", "transform": "log", "extra_rows": "2-9"},
        {"data": "digits", "scale": "false"},
        {"view": "steps"},
        {"view": "why", "centre": "false", "v": "-1 0"},
        {"S": "1 4;4 100", "correlation": "true", "flip": "2"},
    ],
)
def test_the_numpy_source_gives_the_values_of_the_page(params):
    driver = LessonDriver(LESSON, **params)
    variables = driver.run_numpy_source()
    assert_allclose(variables["variances"], driver.results["variances"])
    assert_allclose(variables["loadings"], driver.results["loadings"], atol=1e-9)


def test_the_numpy_source_of_a_large_upload_reads_its_file(tmp_path, monkeypatch):
    monkeypatch.setattr(derivation, "_MAX_INLINE_CELLS", 1)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.csv").write_bytes(TABLE)
    variables = LessonDriver(LESSON).upload_file("t.csv", TABLE).run_numpy_source()
    assert variables["X"].tolist() == [[1, 2], [2, 9], [6, 1], [4, 4]]


def test_the_derivation_starts_from_the_covariance_matrix():
    steps = LessonDriver(LESSON, view="why", points="0 0;2 1;4 5").derivation.steps
    assert r"4 & 5 \\ 5 & 7" in steps[0].latex


def test_a_typed_covariance_matrix_is_solved_exactly():
    driver = LessonDriver(LESSON, S="5 2;2 2")
    assert driver.results["variances"].tolist() == [6, 1]
    for formula in (r"= \lambda^{2} - 7 \lambda + 6 = 0", r"\frac{2 \sqrt{5}}{5}", r"p_{1} = \frac{6}{7}"):
        assert formula in driver.latex
    assert r"S - \lambda_{1} I = \begin{bmatrix} -1 & 2 \\ 2 & -4 \end{bmatrix}" in driver.latex
