"""Compares the principal components with the linear discriminants, as inputs to a classifier."""

from dataclasses import dataclass

import numpy as np

from ....errors import InputError
from ....maths.lda import LDA, fit_lda
from ....runtime import Context
from ....text import _
from .analysis import PcaAnalysis
from .classes import UNCLASSIFIED
from .projection import Projection, project_rows


@dataclass(frozen=True, eq=False)
class LdaComparison:
    """How many of the `row_count` labelled rows each classifier predicts correctly."""

    lda: LDA
    row_count: int
    correct_by_components: int
    correct_by_discriminants: int
    """This and `correct_by_components` use as many axes as the LDA plot has."""
    correct_by_lda: int
    projection: Projection


def compare_with_lda(analysis: PcaAnalysis, context: Context) -> LdaComparison:
    classes = analysis.classes
    if classes is None:
        raise InputError(_("LDA needs classes: colour by a column whose role is Class."))

    def compare_classifiers() -> LdaComparison:
        labelled = classes.codes != UNCLASSIFIED
        X, y = analysis.selection.matrix, classes.codes[labelled]
        X = X if labelled.all() else X[labelled]
        lda = fit_lda(X, y)
        axes = slice(min(2, len(lda.eigenvalues)))
        correct_by_components = _count_correct(analysis.pca.encode_rows(X, axes), y)
        correct_by_discriminants = _count_correct(lda.encode_rows(X)[:, axes], y)
        correct_by_lda = int((lda.predict_classes(X) == y).sum())
        projection = project_rows(analysis, lambda matrix: lda.encode_rows(matrix)[:, axes])
        return LdaComparison(lda, len(y), correct_by_components, correct_by_discriminants, correct_by_lda, projection)

    return analysis.compute_result(context, ("lda", analysis.state.colour_number), compare_classifiers)


def _count_correct(scores: np.ndarray, classes: np.ndarray) -> int:
    try:
        return int((fit_lda(scores, classes).predict_classes(scores) == classes).sum())
    except InputError:  # the class means coincide, so predict the largest class
        return int(np.bincount(classes).max())
