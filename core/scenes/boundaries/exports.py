"""The content of Download numbers."""

from ...maths.classifiers import is_linearly_separable
from ...runtime import Context
from .model import METHODS, find_misclassified, fit_classifier, to_class_arrays
from .state import State


def export_results(state: State, _context: Context) -> dict[str, object]:
    classifiers = {name: fit_classifier(state, name) for name in METHODS}
    methods = {
        name: {
            **dict(zip("Awc", classifier.log_odds.coefficients, strict=True)),
            "eigenvalues": classifier.log_odds.curvatures,
            "definiteness": classifier.log_odds.form.definiteness,
            "curve": classifier.log_odds.curve_type,
            "covariances": classifier.covariances,
            "widened": classifier.regularised,
            "mistakes": len(find_misclassified(state, name)),
        }
        for name, classifier in classifiers.items()
    }
    return {"a": state.a, "b": state.b, "line_separates": is_linearly_separable(*to_class_arrays(state)), **methods}
