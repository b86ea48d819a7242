import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import datasets
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from core.errors import InputError
from core.maths.lda import fit_lda

IRIS, SPECIES = datasets.load_iris(return_X_y=True)


def test_iris_gives_the_figures_of_r():
    lda = fit_lda(IRIS, SPECIES)
    assert (lda.eigenvalues[0].round(7), lda.eigenvalues[1].round(8)) == (32.1919292, 0.28539104)
    assert lda.variance_ratios.round(4).tolist() == [0.9912, 0.0088]
    assert_allclose(lda.directions[0], [-0.8293776, -1.5344731, 2.2012117, 2.8104603], atol=1e-7)
    assert (lda.predict_classes(IRIS) == SPECIES).sum() == 147


def test_unequal_classes_are_classified_as_scikit_learn_does():
    X, y = IRIS[:120, :2], SPECIES[:120]
    assert (fit_lda(X, y).predict_classes(X) == LinearDiscriminantAnalysis().fit(X, y).predict(X)).all()


def test_a_duplicate_column_changes_nothing():
    doubled = fit_lda(np.column_stack([IRIS, IRIS[:, 0]]), SPECIES)
    assert_allclose(doubled.eigenvalues, fit_lda(IRIS, SPECIES).eigenvalues)


def test_a_class_of_one_row():
    X, y = np.vstack([IRIS, [9, 9, 0, 9]]), [*SPECIES, 3]
    assert fit_lda(X, y).predict_classes(X)[-1] == 3


def test_no_scatter_within_classes_separates_perfectly():
    X = np.column_stack([IRIS, SPECIES])
    lda = fit_lda(X, SPECIES)
    assert np.isinf(lda.eigenvalues[0])
    assert lda.variance_ratios.tolist() == [1, 0]
    assert (lda.predict_classes(X) == SPECIES).all()


def test_more_columns_than_rows():
    y = np.repeat([0, 1], 5)
    X = np.random.default_rng(0).normal(size=(10, 60)) + 2 * y[:, None]
    lda = fit_lda(X, y)
    assert np.isfinite(lda.eigenvalues).all()
    assert (lda.predict_classes(X) == y).all()


@pytest.mark.parametrize("labels", ["aaaa", "abcd", "abba"])
def test_inseparable_classes_are_refused(labels):
    with pytest.raises(InputError):
        fit_lda([[1], [2], [3], [4]], list(labels))
