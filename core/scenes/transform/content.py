"""Guided examples, theory and summary sentences."""

import math

from ...framework.lesson import GuidedExample, Step
from ...maths.eigen import Eigensystem
from ...maths.real import Real
from ...numbers import format_distinct, format_number
from ...rendering.context import Point
from ...text import N_, _
from .model import find_dominant_index
from .state import State

GUIDED_EXAMPLES = (
    GuidedExample(
        N_("Which vectors keep their line?"),
        {"A": "2 1;1 2"},
        N_("The eigenvectors (1, 1) and (−1, 1) do. Every grey arrow leaves its line. Drag a ring to change A."),
        question=N_("A = [2 1; 1 2]. Which of (1, 0), (1, 1) and (−1, 1) does it leave on their own lines?"),
        play_slider="t",
    ),
    GuidedExample(
        N_("An eigenvector can reverse"),
        {"A": "2 0;0 -1", "x": "0 1.5"},
        N_("x reverses: its eigenvalue is −1. An eigenvector keeps its line, not its direction. Drag x off the line."),
        question=N_("A = [2 0; 0 −1] sends x = (0, 1.5) to (0, −1.5). Is x an eigenvector?"),
        play_slider="t",
    ),
    GuidedExample(
        N_("Eigenlines at 45°"),
        {"A": "2 1;0 3", "view": "steps", "step": "0", "v": "1 0;1 1"},
        N_("These meet at 45°. Only a symmetric matrix promises a right angle."),
        question=N_("Are eigenvectors always perpendicular?"),
    ),
    GuidedExample(
        N_("A turn of 45°"),
        {"A": "1 -1;1 1"},
        N_(
            "No vector keeps its line, so λ is complex: 1 ± i. The turn is its angle, 45°, not always 90°. Drag a "
            "ring until lines return."
        ),
        question=N_("A = [1 −1; 1 1] turns the plane. Which vectors keep their line now?"),
        play_slider="t",
    ),
    GuidedExample(
        N_("Half turn or flip?"),
        {"A": "-1 0;0 -1", "motion": "turn", "picture": "true"},
        N_("Now play the flip: it ends here too. A matrix says where points land, not how."),
        question=N_("Is −I a turn, or a flip?"),
        play_slider="t",
    ),
    GuidedExample(
        N_("Flatten the plane"),
        {"A": "1 1;1/2 1/2", "picture": "true", "area": "true", "grid": "true", "probe": "true"},
        N_("The columns share a line, so the area is 0. Drag x on to the kernel: Ax vanishes."),
        question=N_("What happens when both columns lie on one line?"),
        play_slider="t",
    ),
    GuidedExample(
        N_("A shear has no X"),
        {"A": "1 1;0 1", "view": "steps"},
        N_("λ = 1 is repeated, but it has only one eigenline. Diagonalising needs two."),
        question=N_("Does every square matrix diagonalise?"),
    ),
    GuidedExample(
        N_("XΛX⁻¹, not X⁻¹ΛX"),
        {"A": "2 1;0 3", "view": "steps", "v": "1 0;1 1"},
        N_("X⁻¹ acts first, so it stands on the right. X⁻¹ΛX is [2 −1; 0 3], which is not A."),
        question=N_("Is A equal to XΛX⁻¹, or to X⁻¹ΛX?"),
        play_slider="step",
    ),
    GuidedExample(
        N_("Fibonacci"),
        {"A": "1 1;1 0", "view": "orbit", "x": "1 0"},
        N_("Each point is two Fibonacci numbers. Their ratio closes on λ₁, the golden ratio."),
        question=N_("Where does x head if A acts again and again?"),
        play_slider="n",
    ),
    GuidedExample(
        N_("A Markov chain"),
        {"A": "0.8 0.3;0.2 0.7", "view": "orbit", "x": "0 1"},
        N_("Each year 20% leave the town and 30% leave the country. Any start ends at 60:40."),
        question=N_("Does the end depend on where everyone starts?"),
        play_slider="n",
    ),
    GuidedExample(
        N_("Shear, then turn"),
        {"A": "1 1;0 1", "view": "compose", "picture": "true"},
        N_("The same two moves leave different pictures. The matrix on the right acts first."),
        question=N_("Does the order of two moves matter?"),
        play_slider="moves",
    ),
    GuidedExample(
        N_("The columns move the plane"),
        {"A": "2 -1;1 1", "x": "1 1", "t": "0", "grid": "true", "fan": "false", "eigenlines": "false"},
        N_(
            "x lands at (2, 1) + (−1, 1) = (1, 2). The columns of A decide where every vector lands. Drag x, or a ring."
        ),
        question=N_("A sends e₁ = (1, 0) to (2, 1), and e₂ = (0, 1) to (−1, 1). Where does x = e₁ + e₂ land?"),
        visible_panel_count=1,
        play_slider="t",
    ),
    GuidedExample(
        N_("Eigenvalues multiply to the area"),
        {"A": "2 1;0 1.5", "area": "true", "fan": "false"},
        N_("2 × 1.5 = 3. The determinant is the product of the eigenvalues. Drag a ring to make the area 0."),
        question=N_("A stretches one line ×2 and another ×1.5. What area does the unit square get?"),
        play_slider="t",
    ),
)

_EIGENSPACE_DESCRIPTIONS = {
    "distinct": N_("Each line is an eigenspace: its vectors are eigenvectors, and its factor λ is an eigenvalue."),
    "scalar": N_("The eigenvalue has multiplicity 2, and its eigenspace is the whole plane."),
    "defective": N_("The eigenvalue has multiplicity 2, but its eigenspace is one line."),
    "complex": N_("The eigenvalues and eigenvectors are complex."),
}


def build_theory() -> list[Step]:
    return [
        Step(
            _("The columns of A are where the two basis vectors land. They fix all the rest."),
            r"A x = x_1 \, A e_1 + x_2 \, A e_2",
        ),
        Step(
            _(
                "An eigenvector is a vector, not 0, that stays on its line. Its eigenvalue λ is the scale factor, "
                "and all the vectors that λ scales make up its eigenspace."
            ),
            r"A v = \lambda v \quad\Longrightarrow\quad \det(A - \lambda I) = 0",
        ),
        Step(
            _("The determinant scales every area. It is negative when the plane is mirrored."),
            r"\lambda_1 \lambda_2 = \det A, \qquad \lambda_1 + \lambda_2 = \operatorname{tr} A",
        ),
        Step(
            _("With two eigenlines as axes, A only scales. That makes its powers easy."),
            r"A = X \Lambda X^{-1}, \qquad A^n = X \Lambda^n X^{-1}",
        ),
        Step(
            _("With complex eigenvalues, A is a turn and a scaling, seen in a slanted basis."),
            r"\lambda = r e^{\pm i\theta}, \qquad A = P \, r \begin{bmatrix} \cos\theta &"
            r" -\sin\theta \\ \sin\theta & \cos\theta \end{bmatrix} P^{-1}",
        ),
        Step(
            _("The animation goes straight if the eigenvalues are real, and along an arc if not."),
            r"(1 - t) I + t A, \qquad A^t",
        ),
    ]


def summarise_eigensystem(eigensystem: Eigensystem) -> str:
    first, second = map(_describe_scaling, eigensystem.values)
    if eigensystem.rank == 0:
        sentence = _("Everything goes to 0: the kernel is the whole plane.")
    elif eigensystem.rank == 1 and eigensystem.kind == "defective":
        sentence = _("The plane flattens on to one line, and that line goes to 0: so A² = 0.")
    elif eigensystem.rank == 1:
        first = _describe_scaling(eigensystem.trace)
        sentence = _("The plane flattens: the kernel goes to 0, and the image is a line that {first}.")
    elif eigensystem.kind == "distinct":
        sentence = _("Two lines stay put: one {first}, one {second}.")
    elif eigensystem.kind == "scalar":
        sentence = _("Every line stays put: each {first}.")
    elif eigensystem.kind == "defective":
        sentence = _("Only one line stays put, and it {first}. The rest shear along it.")
    else:
        return _summarise_rotation(eigensystem)
    return sentence.format(first=first, second=second)


def describe_eigenspaces(eigensystem: Eigensystem) -> str:
    """Return the textbook's terms for what `summarise_eigensystem` says."""
    return _(_EIGENSPACE_DESCRIPTIONS[eigensystem.kind])


def summarise_diagonalisation(eigensystem: Eigensystem, stage: int) -> str:
    if eigensystem.is_symmetric:
        start = _(
            "A is symmetric, so it has perpendicular (orthogonal) eigenvectors. That is the spectral theorem: A = QΛQᵀ."
        )
        first = _("Move 1: Qᵀ turns the eigenvectors on to the axes.")
        last = _("Move 3: Q turns them back. Together the three moves make A = QΛQᵀ.")
    else:
        start = _("A has two eigenlines, so A = XΛX⁻¹. Read it from the right.")
        first = _("Move 1: X⁻¹ carries the eigenvectors on to the axes.")
        last = _("Move 3: X carries them back. Together the three moves make A = XΛX⁻¹.")
    middle = _("Move 2: Λ scales the axes, by {first} and by {second}.")
    middle = middle.format(first=format_number(eigensystem.values[0]), second=format_number(eigensystem.values[1]))
    return (start, first, middle, last)[stage]


def summarise_orbit(eigensystem: Eigensystem, x: Point) -> str:
    line_index, dominant_index = eigensystem.find_eigenline(x), find_dominant_index(eigensystem)
    if not any(x):
        return _("0 stays at 0: drag x somewhere else.")
    if line_index is not None:
        sentence = _("x is an eigenvector, so it never leaves its line: each step is ×{value}.")
        return sentence.format(value=format_number(eigensystem.values[line_index]))
    if dominant_index is not None:
        sentence = _("Aⁿx closes on the line with λ = {value}, the eigenvalue of larger size.")
        return sentence.format(value=format_number(eigensystem.values[dominant_index]))
    if eigensystem.kind == "distinct":
        return _("The eigenvalues are equal in size, so Aⁿx hops between two lines for ever.")
    if eigensystem.kind == "defective":
        if eigensystem.rank == 1:
            return _("Ax lands on the kernel, so A²x is 0.")
        return _("The direction of Aⁿx creeps towards the only eigenline.")
    return {
        -1: _("With no eigenline to close on and |λ| < 1, Aⁿx spirals in."),
        0: _("With no eigenline to close on and |λ| = 1, Aⁿx goes round an ellipse for ever."),
        1: _("With no eigenline to close on and |λ| > 1, Aⁿx spirals out."),
    }[(eigensystem.determinant - 1).sign]


def summarise_related_matrix(state: State, related: Eigensystem | None) -> str:
    if related is None:
        return _("A has no inverse: one eigenvalue is 0, and nothing undoes ×0.")
    return {
        "square": _("A² squares each eigenvalue. Every eigenline of A is an eigenline of A²."),
        "inverse": _("A⁻¹ turns each eigenvalue λ into 1/λ. The eigenlines are the same."),
        "shift": _("A + cI adds c to each eigenvalue. The eigenlines are the same."),
        "transpose": _("A is symmetric, so Aᵀ is A itself.")
        if related.is_symmetric
        else _("Aᵀ has the same eigenvalues. Any eigenlines it has are perpendicular to A’s."),
    }[state.relation]


def summarise_products(commute: bool) -> str:
    if commute:
        return _("AB = BA: these two moves give the same result in either order.")
    return _("AB ≠ BA: the order matters, though both have the same eigenvalues.")


def format_eigenvalues(eigensystem: Eigensystem) -> str:
    if eigensystem.kind != "complex":
        return ", ".join(map(format_number, eigensystem.values))
    return format_complex(eigensystem.values[0], eigensystem.imaginary, "±")


def format_complex(real: Real, imaginary: Real, sign: str = "") -> str:
    """Format as "1 − 2i". A `sign` replaces that of `imaginary`, which must not be 0."""
    sign, magnitude = sign or "+−"[imaginary.sign < 0], format_number(abs(imaginary))
    term = {"1": "i"}.get(magnitude, f"({magnitude})i" if "×" in magnitude else magnitude + "i")
    return f"{format_number(real)} {sign} {term}" if real else sign.strip("+") + term


def _summarise_rotation(eigensystem: Eigensystem) -> str:
    (a, b), (c, d) = eigensystem.rows
    if a == d and b == -c:
        sentence = _("No line stays put: the plane turns {angle} and {effect}.")
    else:
        sentence = _("No line stays put: the plane turns {angle} round an ellipse and {effect}.")
    angle_template = _("{degrees}° anticlockwise") if c.sign > 0 else _("{degrees}° clockwise")
    angle = angle_template.format(degrees=format_distinct(abs(math.degrees(eigensystem.angle)), 180))
    return sentence.format(angle=angle, effect=_describe_scaling(eigensystem.determinant.sqrt()))


def _describe_scaling(value: Real) -> str:
    magnitude = abs(float(value))
    # Exact comparisons are slow, so they are used only where the float cannot decide.
    excess = (abs(value) - 1).sign if magnitude == 1 else magnitude - 1
    if not excess:
        return _("keeps its size") if value.sign > 0 else _("flips")
    if value.sign > 0:
        effect = _("stretches ×{size}") if excess > 0 else _("shrinks ×{size}")
    else:
        effect = _("flips and stretches ×{size}") if excess > 0 else _("flips and shrinks ×{size}")
    text = format_distinct(magnitude, 1)
    return effect.format(size=f"({text})" if "×" in text else text)
