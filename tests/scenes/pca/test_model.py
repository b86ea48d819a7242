import numpy as np
import pytest
from numpy.testing import assert_allclose

from core.components.tables.samples import load_sample_table
from core.errors import InputError
from core.numbers import format_percent
from core.paths import ASSETS
from core.readers.table import read_table
from core.scenes.pca import LESSON
from core.scenes.pca.model import analysis
from core.scenes.pca.model.cloud import fit_cloud, split_variance, transform_points
from core.scenes.pca.state import TABLE_VIEWS, State
from tests.scenes.driver import LessonDriver
from tests.scenes.pca.helpers import write_table


@pytest.mark.parametrize("name", ["penguins", "iris"])
def test_a_sample_equals_its_parsed_file(name):
    parsed = read_table((ASSETS / "samples" / "tables" / f"{name}.csv").read_bytes())
    for actual, expected in zip(load_sample_table(name).table.columns, parsed.columns, strict=True):
        assert (actual.name, actual.role) == (expected.name, expected.role)
        np.testing.assert_array_equal(actual.values, expected.values)


@pytest.mark.parametrize(("name", "class_count"), [("wine", 3), ("digits", 10)])
def test_a_simulated_sample_has_separable_classes(name, class_count):
    lda = LessonDriver(LESSON, data=name, view="lda").results["lda"]
    assert len(lda["eigenvalues"]) == class_count - 1
    assert lda["correct"] > 0.9 * lda["rows"]


def test_pc1_maximises_variance_and_variance_plus_error_is_constant():
    points = fit_cloud(State(view="why"))
    retained, error = split_variance(points, np.linspace(-90, 90, 3601))
    assert_allclose(retained + error, points.X.var(axis=0, ddof=1).sum())
    assert_allclose(retained.max(), points.variances[0], 1e-6)


@pytest.mark.parametrize("scale", [True, False])
def test_the_steps_encode_and_decode(scale):
    points = fit_cloud(State(view="steps", scale=scale))
    scores = points.Z @ points.D
    stages = [points.X, points.Z, scores, scores * [1, 0], points.reconstruction]
    for step, expected in enumerate(stages):
        assert_allclose(transform_points(points, points.X, step), expected, atol=1e-12)


def test_supplementary_data_is_projected_but_changes_no_component():
    X = np.random.default_rng(0).uniform(1, 9, (9, 4))
    X[0, 0] = X[8, 3] = np.nan
    names = [*"ABCDEF", '"Korea, Rep."', "H", "I"]
    driver = LessonDriver(LESSON).upload_file("t.csv", write_table(X, name=names)).set_value("fill", "true")
    driver = driver.set_value("extra_rows", "Korea, Rep.; B, 4-5").set_value("supplementary-column", "true", index=4)
    results, fitted_rows = driver.set_value("transform", "log").results, [0, 4, 5, 7, 8]
    logarithms = np.log(X[:, :3])
    logarithms[0, 0] = np.nanmean(logarithms[fitted_rows, 0])
    Z = (logarithms - logarithms[fitted_rows].mean(axis=0)) / logarithms[fitted_rows].std(axis=0, ddof=1)
    scores = Z @ results["loadings"].T
    assert_allclose(results["variances"], np.linalg.eigvalsh(np.cov(Z[fitted_rows].T))[::-1])
    assert results["supplementary_rows"]["names"] == ["B", "C", "D", "Korea, Rep."]
    assert_allclose(results["supplementary_rows"]["scores"], scores[[1, 2, 3, 6]])
    expected = np.corrcoef(X[fitted_rows[:-1], 3], scores[fitted_rows[:-1]].T)[1:, :1]
    assert_allclose(results["supplementary_columns"]["correlations"], expected)


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"data": "digits", "transform": "log"}, "holds 0, but"),
        ({"extra_rows": "Emperor"}, "“Emperor”"),
        ({"extra_rows": "1-999"}, "two rows"),
        ({"extra_columns": "3 4 5 6"}, "one measurement"),
        ({"S": "1 2 3;2 1 3"}, "square"),
        ({"S": "5 2;3 2"}, "symmetric"),
        ({"S": "1 2;2 1"}, "negative eigenvalue"),
        ({"S": "0 0;0 0"}, "no variance"),
        ({"S": "1 0;0 0", "correlation": "true"}, "x₂ has variance 0"),
    ],
)
def test_an_impossible_analysis_is_refused_with_its_cause(params, message):
    with pytest.raises(InputError, match=message):
        _ = LessonDriver(LESSON, **params).scene


def test_a_large_table_is_plotted_from_leading_components_and_exported_in_full(monkeypatch):
    monkeypatch.setattr(analysis, "MIN_LANCZOS_SIZE", 60)
    X = np.random.default_rng(0).normal(size=(70, 64))
    driver = LessonDriver(LESSON, scree="true").upload_file("t.csv", write_table(X))
    for changed, expected_count in [(driver, 6), (driver.set_value("y", "7"), 20), (driver.set_value("kept", "1"), 64)]:
        assert len(changed.call(analysis.analyse_table).pca.variances) == expected_count
    shares = driver.results["variance_share"]
    assert len(shares) == 64
    assert format_percent(shares[:2].sum()) in driver.scene.summary
    assert all(driver.set_value("view", view).html for view in TABLE_VIEWS)
