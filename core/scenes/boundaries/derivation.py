"""The steps from the points to each decision boundary."""

from collections.abc import Iterator

from ...components.latex import SEPARATOR, typeset_list, typeset_matrix, typeset_number, typeset_sum, typeset_vector
from ...components.numpy_source import format_numpy_array
from ...framework.lesson import Derivation, Step
from ...maths.classifiers import RIDGE, is_linearly_separable
from ...maths.conic import Conic
from ...runtime import Context
from ...text import _
from .content import summarise_boundary
from .model import fit_classifier, list_terms, to_class_arrays
from .state import State


def build_derivation(state: State, _context: Context) -> Derivation:
    means = [
        rf"n_{name} = {len(points)}{SEPARATOR}\mu_{name} \approx {typeset_vector(points.mean(axis=0))}"
        for name, points in zip("ab", to_class_arrays(state), strict=True)
    ]
    steps = [
        Step(_("Count the circles, a, and the squares, b, and find their means."), SEPARATOR.join(means)),
        *(_derive_linear_boundary(state) if state.view == "compare" else ()),
        *_derive_curved_boundary(state),
    ]
    return Derivation(steps, _build_numpy_source(state))


def _derive_linear_boundary(state: State) -> Iterator[Step]:
    classifier = fit_classifier(state, state.linear_method)
    if classifier.covariances:
        yield Step(
            _("LDA pools one covariance. It turns the gap between the means into w."),
            rf"\Sigma \approx {typeset_matrix(classifier.covariances[0])}{SEPARATOR}"
            rf"w = \Sigma^{{-1}} (\mu_a - \mu_b) \approx {typeset_vector(classifier.log_odds.coefficients[1])}",
        )
    else:
        yield Step(
            _("Logistic regression fits no Gaussians. Newton's method minimises this loss."),
            r"\sum_{x \in a} \ln\left(1 + e^{-g(x)}\right)"
            r" + \sum_{x \in b} \ln\left(1 + e^{g(x)}\right)",
        )
        if is_linearly_separable(*to_class_arrays(state)):
            yield Step(
                _("A line separates them, so w would grow for ever. A slight penalty stops it."),
                rf"\tfrac{{1}}{{2}} \cdot {typeset_number(RIDGE)}"
                r"\left(\sigma_x^2 w_1^2 + \sigma_y^2 w_2^2\right)",
            )
    yield Step(
        _("The line is where the log-odds g is 0. Circles win where it is positive."),
        _typeset_log_odds(classifier.log_odds),
    )


def _derive_curved_boundary(state: State) -> Iterator[Step]:
    classifier = fit_classifier(state, state.curved_method)
    g, (first, second) = classifier.log_odds, map(typeset_matrix, classifier.covariances)
    yield Step(
        _("QDA gives each class its own covariance.")
        if state.curved_method == "qda"
        else _("Naive Bayes gives each class its own variances, and takes x and y as independent."),
        rf"\Sigma_a \approx {first}{SEPARATOR}\Sigma_b \approx {second}",
    )
    yield Step(
        _("Subtract the two log-densities. The squared terms leave a quadratic form."),
        r"A = \tfrac{1}{2} \left(\Sigma_b^{-1} - \Sigma_a^{-1}\right) \approx " + typeset_matrix(g.coefficients[0]),
    )
    yield Step(_("The curve is where the log-odds g is 0."), _typeset_log_odds(g))
    yield Step(summarise_boundary(g), typeset_list(r"\lambda", g.curvatures))


def _typeset_log_odds(g: Conic) -> str:
    return rf"g \approx {typeset_sum(list_terms(g))}"


def _build_numpy_source(state: State) -> str:
    classifier = fit_classifier(state, state.curved_method)
    if classifier.regularised:
        covariances = ", ".join(map(format_numpy_array, classifier.covariances))
    elif state.curved_method == "qda":
        covariances = "np.cov(a.T), np.cov(b.T)"
    else:
        covariances = "np.diag(a.var(0, ddof=1)), np.diag(b.var(0, ddof=1))"
    return (
        f"import numpy as np\n\na = {format_numpy_array(state.a)}\nb = {format_numpy_array(state.b)}\n"
        f"p, q = a.mean(0), b.mean(0)\nP, Q = np.linalg.inv([{covariances}])\n"
        "A, w = (Q - P) / 2, P @ p - Q @ q\n"
        "c = (q @ Q @ q - p @ P @ p + np.log(np.linalg.det(P) / np.linalg.det(Q))) / 2\n"
        "c += np.log(len(a) / len(b))\n"
    )
