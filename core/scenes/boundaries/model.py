"""The classifiers fitted to the state's points."""

import numpy as np

from ...maths import classifiers
from ...maths.conic import Conic
from ...maths.floats import Array
from ...runtime.cache import compute_cached
from .state import State

METHODS = {
    "lda": classifiers.fit_lda,
    "logistic": classifiers.fit_logistic,
    "bayes": classifiers.fit_naive_bayes,
    "qda": classifiers.fit_qda,
}


def to_class_arrays(state: State) -> tuple[Array, Array]:
    """Return the points of classes a and b, each of shape (n, 2)."""
    return np.array(state.a), np.array(state.b)


def fit_classifier(state: State, method: str) -> classifiers.Classifier:
    # Bytes are much faster than tuples of points for the cache to hash and measure.
    a, b = to_class_arrays(state)
    return compute_cached((METHODS[method], a.tobytes(), b.tobytes()), lambda: METHODS[method](a, b))


def find_misclassified(state: State, method: str) -> Array:
    return fit_classifier(state, method).find_misclassified(*to_class_arrays(state))


def list_terms(g: Conic) -> list[tuple[float, str]]:
    """Return (coefficient, monomial) for each term of `g`, with rounding noise set to 0."""
    A, w, c = g.coefficients
    coefficients = np.array([A[0, 0], 2 * A[0, 1], A[1, 1], *w, c])
    noise = 1e-13 * np.repeat([np.abs(A).max(), np.abs(w).max(), 1], [3, 2, 1])
    significant = np.where(np.abs(coefficients) > noise, coefficients, 0).tolist()
    return list(zip(significant, ("x^2", "xy", "y^2", "x", "y", ""), strict=True))
