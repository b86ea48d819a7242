"""Guided examples, theory and summary sentences."""

from ...framework.lesson import GuidedExample, Step
from ...maths.level_sets import LevelSet
from ...maths.quadratic import QuadraticForm
from ...maths.real import Real
from ...numbers import format_number
from ...text import N_, _

GUIDED_EXAMPLES = (
    GuidedExample(
        N_("From bowl to saddle"),
        {"A": "1 0.8;0.8 1", "camera": "-38 24 1"},
        N_("Slide b up. At 1 the bowl opens into a valley, and past 1 it is a saddle."),
        question=N_("How large can b grow before x² + 2bxy + y² goes below 0?"),
    ),
    GuidedExample(
        N_("Positive entries, yet a saddle"),
        {"A": "x^2+4xy+y^2", "angle": "135"},
        N_("Along y = −x the cross term wins. The eigenvalues decide the class, not the entries."),
        question=N_("Every coefficient is positive. Is x² + 4xy + y² always positive?"),
    ),
    GuidedExample(
        N_("A flat valley"),
        {"A": "(x+y)^2", "angle": "135"},
        N_("A perfect square is never negative, but this one is 0 all along y = −x."),
        question=N_("Is (x + y)² positive definite?"),
    ),
    GuidedExample(
        N_("Minors can mislead"),
        {"A": "0 0;0 -1", "angle": "90"},
        N_("Its leading minors are 0 and 0, yet −y² falls. They never look at the −1 on its own."),
        question=N_("No leading minor is negative. Is the form positive semidefinite?"),
    ),
    GuidedExample(
        N_("Only the symmetric part counts"),
        {"A": "1 4;0 1"},
        N_("A has eigenvalues 1 and 1, but its symmetric part has 3 and −1. Those are what count."),
        question=N_("Both eigenvalues of this A are 1. Is xᵀAx positive definite?"),
    ),
    GuidedExample(
        N_("Find the peak"),
        {"A": "2 1;1 2", "view": "circle", "angle": "0"},
        N_("Drag x until uphill points straight out of the circle. There Ax = λx: an eigenvector."),
        question=N_("Which unit vector makes xᵀAx largest?"),
    ),
    GuidedExample(
        N_("The Hessian is not A"),
        {"A": "1 1;0 1"},
        N_("Differentiate x² + xy + y² twice: the Hessian is [2 1; 1 2], which is A + Aᵀ."),
        question=N_("Is A the Hessian of xᵀAx?"),
    ),
    GuidedExample(
        N_("Nearly flat is not flat"),
        {"A": "1 0;0 1e-12"},
        N_("It looks like a valley, but λ₂ is above 0. The verdict comes from exact arithmetic."),
        question=N_("Is this a bowl or a valley?"),
    ),
    GuidedExample(
        N_("Three variables"),
        {"A": "x^2+2y^2-z^2"},
        N_("Two axes rise and one falls, so level 1 has one sheet and level −1 has two."),
        question=N_("What shape is x² + 2y² − z² = 1?"),
    ),
    GuidedExample(
        N_("A tilted ellipse"),
        {"A": "5x^2-4xy+8y^2", "level": "36"},
        N_("Slice the bowl at height 36. Each semi-axis is √(36/λ), along an eigenvector. Slide b to turn it."),
        question=N_("Does the long axis of 5x² − 4xy + 8y² = 36 belong to the larger eigenvalue or the smaller?"),
    ),
)
_SHAPE_SUMMARIES = {
    "positive definite": N_("Positive definite: a bowl. xᵀAx rises in every direction."),
    "positive semidefinite": N_("Positive semidefinite: a valley. xᵀAx never falls, but it is flat along one line."),
    "negative definite": N_("Negative definite: a dome. xᵀAx falls in every direction."),
    "negative semidefinite": N_("Negative semidefinite: a ridge. xᵀAx never rises, but it is flat along one line."),
    "indefinite": N_("Indefinite: a saddle. xᵀAx rises along one axis and falls along the other."),
}
_DEFINITENESS_SUMMARIES = {
    "positive definite": N_("Positive definite: every eigenvalue is above 0."),
    "positive semidefinite": N_("Positive semidefinite: no eigenvalue is below 0, but 0 is one."),
    "negative definite": N_("Negative definite: every eigenvalue is below 0."),
    "negative semidefinite": N_("Negative semidefinite: no eigenvalue is above 0, but 0 is one."),
    "indefinite": N_("Indefinite: there are eigenvalues of both signs."),
    "zero": N_("Zero: xᵀAx is 0 for every x."),
}
# Keyed by the counts of eigenvalues with the sign of the level, and with the opposite sign.
_QUADRIC_SUMMARIES = {
    (3, 0): N_("xᵀAx = {level} is an ellipsoid."),
    (2, 0): N_("xᵀAx = {level} is an elliptic cylinder."),
    (1, 0): N_("xᵀAx = {level} is a pair of parallel planes."),
    (2, 1): N_("xᵀAx = {level} is a hyperboloid of one sheet."),
    (1, 2): N_("xᵀAx = {level} is a hyperboloid of two sheets."),
    (1, 1): N_("xᵀAx = {level} is a hyperbolic cylinder."),
}
_CONIC_SUMMARIES = {
    (2, 0): N_(
        "xᵀAx = {level} is an ellipse with semi-axes {0} and {1}. Its major axis is rotated {angle} from the x-axis."
    ),
    (1, 1): N_(
        "xᵀAx = {level} is a hyperbola with semi-axes {0} and {1}. Its transverse axis is rotated {angle} "
        "from the x-axis."
    ),
    (1, 0): N_("xᵀAx = {level} is a pair of parallel lines, each {0} from the origin."),
}
# Keyed by the size, and then by the counts of eigenvalues of each sign, larger first.
_ZERO_LEVEL_SUMMARIES = {
    (2, 1, 1): N_("xᵀAx = 0 is a pair of crossing lines."),
    (2, 1, 0): N_("xᵀAx = 0 is one line."),
    (3, 2, 0): N_("xᵀAx = 0 is one line."),
    (3, 2, 1): N_("xᵀAx = 0 is a cone."),
    (3, 1, 1): N_("xᵀAx = 0 is a pair of crossing planes."),
    (3, 1, 0): N_("xᵀAx = 0 is one plane."),
}


def summarise_form(form: QuadraticForm) -> str:
    if form.size == 2 and form.rank:
        return _(_SHAPE_SUMMARIES[form.definiteness])
    if form.size == 3 and form.rank:
        level_set = LevelSet(form, Real(1 if form.signature.positive else -1))
        return f"{summarise_definiteness(form)} {summarise_level_set(level_set)}"
    return summarise_definiteness(form)


def summarise_definiteness(form: QuadraticForm) -> str:
    return _(_DEFINITENESS_SUMMARIES[form.definiteness])


def summarise_level_set(level_set: LevelSet) -> str:
    form, counts = level_set.form, level_set.sign_counts
    if not level_set.level and counts[0] == form.size:
        template = _("xᵀAx = 0 only at the origin.")
    elif level_set.level and not counts[0]:
        template = _("xᵀAx = {level} has no solutions: no eigenvalue has that sign.")
    elif form.size not in (2, 3) or not form.rank:
        template = summarise_definiteness(form)
    elif not level_set.level:
        template = _(_ZERO_LEVEL_SUMMARIES[form.size, *counts])
    elif form.size == 3:
        template = _(_QUADRIC_SUMMARIES[counts])
    elif form.values[0] == form.values[1]:
        template = _("xᵀAx = {level} is a circle of radius {0}.")
    else:
        template = _(_CONIC_SUMMARIES[counts])
    lengths = [format_number(axis.length) for axis in level_set.semi_axes]
    return template.format(*lengths, level=format_number(level_set.level, 6), angle=format_rotation(level_set))


def format_rotation(level_set: LevelSet) -> str:
    return f"{format_number(level_set.rotation_degrees or 0)}°"


def summarise_minors(form: QuadraticForm) -> str:
    """State what Sylvester's criterion proves about `form`."""
    if form.definiteness == "positive definite":
        return _("Sylvester's criterion: the leading minors are all above 0, so it is positive definite.")
    if form.definiteness == "negative definite":
        return _("Sylvester's criterion: the leading minors alternate −, +, …, so it is negative definite.")
    if form.signature.zero:
        return _(
            "The last minor is 0, so by Sylvester's criterion it is not definite. The eigenvalues decide the rest."
        )
    return _("The minors fit neither pattern of Sylvester's criterion and the last is not 0, so it is indefinite.")


def build_theory() -> list[Step]:
    return [
        Step(
            _("In a quadratic form every term has degree 2. A symmetric matrix holds them all."),
            r"a x^2 + 2b\,xy + c y^2 = \begin{bmatrix} x & y \end{bmatrix}"
            r" \begin{bmatrix} a & b \\ b & c \end{bmatrix} \begin{bmatrix} x \\ y \end{bmatrix}",
        ),
        Step(
            _("The spectral theorem: a symmetric matrix has orthogonal eigenvectors. On them, only squares remain."),
            r"A = Q \Lambda Q^\mathsf{T}, \qquad"
            r" \mathbf{x}^\mathsf{T} A \mathbf{x} = \lambda_1 y_1^2 + \dots + \lambda_n y_n^2",
        ),
        Step(
            _("So for a unit vector, the form is a weighted mean of the eigenvalues."),
            r"\lambda_n \le \mathbf{x}^\mathsf{T} A \mathbf{x} \le \lambda_1"
            r" \quad (\|\mathbf{x}\| = 1)",
        ),
        Step(
            _(
                "By Sylvester's criterion, leading minors can prove a form definite. To prove it positive "
                "semidefinite, "
                "every principal minor must be at least 0, not just the leading ones."
            ),
            r"\lambda_n > 0 \iff D_1 > 0, \; \dots, \; D_n > 0",
        ),
        Step(
            _("Near a minimum, a smooth loss is a bowl like these. Its Hessian gives the shape."),
            r"f(\mathbf{x}_0 + \mathbf{h}) \approx f(\mathbf{x}_0)"
            r" + \tfrac12 \mathbf{h}^\mathsf{T} H \mathbf{h}",
        ),
    ]
