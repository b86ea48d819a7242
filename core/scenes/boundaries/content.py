"""Guided examples, theory and summary sentences."""

from ...framework.lesson import GuidedExample, Step
from ...maths.classifiers import is_linearly_separable
from ...maths.conic import Conic
from ...text import N_, _
from .model import find_misclassified, to_class_arrays
from .samples import CORNERS, EQUAL_COVARIANCES, OUTLIERS, RING, SPIRALS, UNEQUAL_VARIANCES
from .state import State

GUIDED_EXAMPLES = (
    GuidedExample(
        N_("One shape, one line"),
        {**EQUAL_COVARIANCES, "gaussians": "true"},
        N_("Equal covariances cancel, so QDA is LDA. Drag one point, and the line bends."),
        question=N_(
            "QDA fits an ellipse, a covariance, to each class. If the two have one shape, what is the boundary?"
        ),
    ),
    GuidedExample(
        N_("A dome shuts a class in"),
        {**RING, "view": "form"},
        N_(
            "A definite form closes the curve: here the score g falls whichever way you go. Drag a circle far out to "
            "open the curve."
        ),
        question=N_(
            "The boundary is where a quadratic score g is 0. Which kind of quadratic form closes it into a loop?"
        ),
    ),
    GuidedExample(
        N_("A saddle splits the corners"),
        {**CORNERS, "view": "form"},
        N_("A hyperbola does it: the form is indefinite, positive in two corners and negative in two. Drag a diamond."),
        question=N_("Can one curve separate opposite corners?"),
    ),
    GuidedExample(
        N_("What naive Bayes misses"),
        {**CORNERS, "curved": "bayes", "gaussians": "true"},
        N_(
            "Its covariances are diagonal, so g has no xy term. Under “Compare four methods”, choose QDA, which has "
            "one."
        ),
        question=N_("Can every curved method separate opposite corners?"),
    ),
    GuidedExample(
        N_("Easy points mislead LDA"),
        {**OUTLIERS, "boundary": "both", "gaussians": "true"},
        N_(
            "The far squares drag their mean away. Logistic regression, under “Compare four methods”, all but ignores"
            " them."
        ),
        question=N_("If some line separates the classes, will LDA find it?"),
    ),
    GuidedExample(
        N_("The far side"),
        {**UNEQUAL_VARIANCES, "gaussians": "true"},
        N_("The wide Gaussian fades more slowly, so squares win even behind the circles."),
        question=N_("A narrow class lies left of a wide one. Which wins on the far left?"),
    ),
    GuidedExample(
        N_("Beyond both"),
        SPIRALS,
        N_("Along a line, a quadratic changes sign at most twice. These arms alternate more often."),
        question=N_("Can a quadratic boundary always separate two classes?"),
    ),
    GuidedExample(
        N_("A line between two classes"),
        {**EQUAL_COVARIANCES, "boundary": "line"},
        N_(
            "The line passes midway between the means. That decision boundary classifies any new point. Drag a diamond."
        ),
        question=N_("Circles cluster on one side, and squares on the other. Where would you draw a line between them?"),
    ),
    GuidedExample(
        N_("No line will do"),
        {**RING, "boundary": "line"},
        N_("Each ringed point is on the wrong side. Choose “The curve” to let the boundary bend."),
        question=N_("Now the squares surround the circles. Can a straight line part them?"),
    ),
)
METHOD_NAMES = {"lda": N_("LDA"), "logistic": N_("Logistic regression"), "bayes": N_("Naive Bayes"), "qda": N_("QDA")}
CURVE_NAMES = {
    "ellipse": N_("An ellipse"),
    "hyperbola": N_("A hyperbola"),
    "parabola": N_("A parabola"),
    "crossing": N_("Two crossing lines"),
    "parallel": N_("Two parallel lines"),
    "line": N_("A straight line"),
    "none": N_("No boundary"),
}
_BOUNDARY_SUMMARIES = {
    "ellipse": N_("A is definite, so the boundary is an ellipse: one class is shut inside it."),
    "hyperbola": N_("A is indefinite, so the boundary is a hyperbola, with two branches."),
    "parabola": N_("One eigenvalue of A is 0, so the boundary is a parabola."),
    "crossing": N_("A is indefinite and g is 0 at its centre, so the boundary is two crossing lines."),
    "parallel": N_("g does not change along one axis, so the boundary is two parallel lines."),
    "line": N_("The two covariances are equal, so A is 0 and the boundary is a straight line."),
    "none": N_("g never changes sign, so there is no boundary: one class takes the whole plane."),
}


def summarise_boundary(g: Conic) -> str:
    return _(_BOUNDARY_SUMMARIES[g.curve_type])


def summarise_line(state: State) -> str:
    summary = _("The decision boundary of {method} is a straight line. Points on the wrong side: {count}.")
    error_count = len(find_misclassified(state, state.linear_method))
    return summary.format(method=_(METHOD_NAMES[state.linear_method]), count=error_count)


def summarise_comparison(state: State) -> str:
    linear_errors = len(find_misclassified(state, state.linear_method))
    curved_errors = len(find_misclassified(state, state.curved_method))
    if linear_errors and curved_errors:
        summary = _("Neither separates the classes: {linear} gets {straight} wrong, and {curved} {bent}.")
    elif linear_errors:
        summary = _("{curved} separates the classes, but {linear} gets {straight} wrong.")
    elif curved_errors:
        summary = _("{linear} separates the classes, but {curved} gets {bent} wrong.")
    else:
        return _("Both separate the classes, so a straight line is enough.")
    names = {
        "linear": _("the line ({method})").format(method=_(METHOD_NAMES[state.linear_method])),
        "curved": _("the curve ({method})").format(method=_(METHOD_NAMES[state.curved_method])),
    }
    summary = summary.format(straight=linear_errors, bent=curved_errors, **names)
    summary = summary[0].upper() + summary[1:]
    if not linear_errors:
        return summary
    is_separable = is_linearly_separable(*to_class_arrays(state))
    remark = _("Another line would get them all right.") if is_separable else _("No line gets them all right.")
    return f"{summary} {remark}"


def build_theory() -> list[Step]:
    return [
        Step(
            _("Each method scores a point by its log-odds. On the boundary the odds are even."),
            r"g(x) = \ln \frac{P(a \mid x)}{P(b \mid x)} = x^\mathsf{T} A x + w^\mathsf{T} x + c",
        ),
        Step(
            _("The logarithm of a Gaussian is a quadratic form. Each class's share is its prior."),
            r"\ln p(x \mid a) = -\tfrac{1}{2} (x - \mu_a)^\mathsf{T} \Sigma_a^{-1} (x - \mu_a)"
            r" - \tfrac{1}{2} \ln \det (2 \pi \Sigma_a)",
        ),
        Step(
            _("LDA shares one covariance, so A is 0. Naive Bayes makes A diagonal. QDA frees it."),
            r"A = \tfrac{1}{2} \left(\Sigma_b^{-1} - \Sigma_a^{-1}\right)",
        ),
        Step(
            _("Logistic regression sets A to 0, and picks w and c to make the labels most likely."),
            r"P(a \mid x) = \frac{1}{1 + e^{-(w^\mathsf{T} x + c)}}",
        ),
        Step(_("A definite form gives an ellipse, and an indefinite one a hyperbola. w and c only shift and size it.")),
        Step(
            _(
                "Mistakes are counted on the points that were fitted. "
                "A curve can fit those better, yet do worse on new ones."
            )
        ),
    ]
