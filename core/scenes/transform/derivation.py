"""The steps from the entries of A to its eigenvalues and eigenvectors."""

import math
from collections.abc import Iterator

from ...components.latex import (
    SEPARATOR,
    choose_relation,
    typeset_characteristic,
    typeset_equality,
    typeset_equation,
    typeset_factor,
    typeset_number,
    typeset_sum,
    typeset_vector,
    typeset_vector_equality,
    use_notation_of,
)
from ...components.numpy_source import format_numpy_array
from ...framework.lesson import Derivation, Step
from ...maths import exact
from ...maths.eigen import Eigensystem
from ...maths.motion import compute_eigenbasis
from ...maths.real import Real
from ...maths.vectors import clear_denominators
from ...runtime import Context
from ...text import _
from .model import compute_complex_eigenvector, compute_eigensystem, compute_related_eigensystem, get_probe
from .state import State

_RELATION_LATEX_AND_SOURCE = {
    "square": ("A^2", "A @ A"),
    "inverse": ("A^{-1}", "np.linalg.inv(A)"),
    "transpose": (r"A^\mathsf{T}", "A.T"),
    "shift": ("A + cI", "A + {c} * np.eye(2)"),
}


def build_derivation(state: State, _context: Context) -> Derivation:
    eigensystem = compute_eigensystem(state)
    with use_notation_of(state.A):
        steps = [*_derive_eigenvalues(eigensystem), *_derive_eigenvectors(eigensystem)]
        steps += [*_derive_diagonal_form(eigensystem), *_derive_for_view(state)]
    return Derivation(steps, "\n".join(_generate_numpy_source(state)) + "\n")


def _generate_numpy_source(state: State) -> Iterator[str]:
    yield f"import numpy as np\n\nA = {format_numpy_array(state.A)}"
    if compute_eigensystem(state).kind == "defective":
        yield "# " + _("Rounding can split the repeated eigenvalue, and fake a second vector.")
    yield "values, vectors = np.linalg.eig(A)"
    yield "print(np.trace(A), np.linalg.det(A), values, vectors, sep='\\n')"
    if state.view == "compose":
        yield f"B = {format_numpy_array(state.B)}\nprint(A @ B, B @ A, sep='\\n')"
    elif state.view == "related" and compute_related_eigensystem(state):
        yield f"print(np.linalg.eigvals({_RELATION_LATEX_AND_SOURCE[state.relation][1].format(c=state.shift)}))"
    elif state.view == "orbit":
        yield f"print(np.linalg.matrix_power(A, {state.iteration_count}) @ {list(get_probe(state))})"


def _derive_for_view(state: State) -> Iterator[Step]:
    if state.view == "compose":
        yield from _derive_products(state)
    elif state.view == "orbit":
        yield from _derive_powers(compute_eigensystem(state))
    elif state.view == "related" and (related := compute_related_eigensystem(state)):
        equation = typeset_equation(_RELATION_LATEX_AND_SOURCE[state.relation][0], related.rows)
        latex = equation + SEPARATOR + _typeset_eigenvalues(related)
        yield Step(_("The same steps give the eigenvalues of the related matrix."), latex)


def _derive_eigenvalues(eigensystem: Eigensystem) -> Iterator[Step]:
    entries = [entry for row in eigensystem.rows for entry in row]
    (a, b, c, d), relation = map(typeset_factor, entries), choose_relation(*entries)
    trace, determinant = eigensystem.trace, eigensystem.determinant
    yield Step(_("The columns of A are the tips of the two arrows."), typeset_equation("A", eigensystem.rows))
    yield Step(
        _("The trace is the sum of the diagonal."),
        rf"\operatorname{{tr}} A {relation} {a} + {d} {typeset_equality(trace)}",
    )
    yield Step(
        _("The determinant is the signed area of the unit square after A."),
        rf"\det A {relation} {a} \cdot {d} - {b} \cdot {c} {typeset_equality(determinant)}",
    )
    yield Step(
        _("Av = λv for some v ≠ 0 exactly when A − λI flattens the plane."),
        typeset_characteristic("A", trace, determinant),
    )
    discriminant = trace * trace - 4 * determinant
    yield Step(
        _("The discriminant says how many real roots there are."),
        rf"D = (\operatorname{{tr}} A)^2 - 4 \det A {typeset_equality(discriminant)}",
    )
    root_descriptions = {
        "distinct": _("D is positive, so (tr A ± √D)/2 gives two real eigenvalues."),
        "complex": _("D is negative, so (tr A ± √D)/2 gives two complex eigenvalues."),
    }
    text = root_descriptions.get(eigensystem.kind, _("D is 0, so one eigenvalue is repeated."))
    yield Step(text, _typeset_eigenvalues(eigensystem))


def _derive_eigenvectors(eigensystem: Eigensystem) -> Iterator[Step]:
    if eigensystem.kind == "complex":
        modulus, degrees = eigensystem.determinant.sqrt(), abs(math.degrees(eigensystem.angle))
        yield Step(
            _("No real vector keeps its line. The scale is |λ|, and the turn is the angle of λ."),
            rf"|\lambda| = \sqrt{{\det A}} {typeset_equality(modulus)}{SEPARATOR}"
            rf"\cos\theta {typeset_equality(eigensystem.values[0] / modulus)}{SEPARATOR}"
            rf"\theta \approx {typeset_number(degrees)}^\circ",
        )
        yield from _derive_complex_eigenvectors(eigensystem)
        return
    if eigensystem.kind == "scalar":
        yield Step(_("A − λI is zero, so every v ≠ 0 is an eigenvector."), r"A - \lambda I = 0")
        return
    for index, direction in enumerate(eigensystem.directions):
        subscript = f"_{index + 1}" if eigensystem.kind == "distinct" else ""
        shifted = exact.shift_diagonal(eigensystem.rows, -eigensystem.values[index])
        equation = typeset_equation(rf"A - \lambda{subscript} I", shifted)
        integers = clear_denominators(direction)
        multiple = "" if integers == direction else r" \parallel " + typeset_vector(integers)
        yield Step(
            _("Do the same for the other eigenvalue.")
            if index
            else _("Subtract λ from the diagonal, and find a vector that the result sends to 0."),
            f"{equation}{SEPARATOR}v{subscript} {typeset_vector_equality(direction)}{multiple}",
        )


def _derive_complex_eigenvectors(eigensystem: Eigensystem) -> Iterator[Step]:
    (a, b), (c, d) = eigensystem.rows
    mean, imaginary = eigensystem.values[0], eigensystem.imaginary
    p, q = compute_complex_eigenvector(eigensystem)
    top, bottom = (_typeset_complex(entry - mean, -imaginary) for entry in (a, d))
    yield Step(
        _("Subtract λ₁, the eigenvalue with positive imaginary part, from the diagonal."),
        rf"A - \lambda_1 I {choose_relation(a - mean, b, c, imaginary)} \begin{{bmatrix}} {top} & {typeset_number(b)}"
        rf" \\ {typeset_number(c)} & {bottom} \end{{bmatrix}}",
    )
    yield Step(
        _("Set the second entry to 1 and solve row 2. The conjugate of v₁ is an eigenvector of λ₂."),
        SEPARATOR.join(
            rf"v_{number} {choose_relation(p, q)} \begin{{bmatrix}} {_typeset_complex(p, part)} \\ 1 \end{{bmatrix}}"
            for number, part in ((1, q), (2, -q))
        ),
    )
    yield Step(
        _("In the basis P of the real and imaginary parts of v₁, A is a rotation and a scaling: A = PCP⁻¹."),
        typeset_equation("P", [[p, q], [1, 0]])
        + SEPARATOR
        + typeset_equation("C", [[mean, imaginary], [-imaginary, mean]]),
    )


def _typeset_complex(real: Real, imaginary: Real) -> str:
    imaginary_text = typeset_sum([(imaginary, "i")])
    return f"{typeset_number(real)} {'+ ' * (imaginary.sign > 0)}{imaginary_text}" if real else imaginary_text


def _derive_diagonal_form(eigensystem: Eigensystem) -> Iterator[Step]:
    if eigensystem.kind == "defective":
        yield Step(_("λ has algebraic multiplicity 2, but its eigenspace is only a line, so A does not diagonalise."))
    if eigensystem.kind != "distinct" or not (inverse := exact.invert_matrix(basis := compute_eigenbasis(eigensystem))):
        return
    # For nearly parallel eigenlines, X⁻¹ overflows a float and cannot be typeset.
    if not all(math.isfinite(entry) for row in inverse for entry in row):
        return
    diagonal = exact.build_diagonal(eigensystem.values)
    if eigensystem.is_symmetric:
        text = _("A is symmetric, so by the spectral theorem its unit eigenvectors make a rotation Q, which Qᵀ undoes.")
        yield Step(text, typeset_equation(r"A = Q \Lambda Q^\mathsf{T}", basis, diagonal, inverse))
        return
    text = _("Put the eigenvectors in the columns of X, and the eigenvalues in Λ.")
    yield Step(text, typeset_equation(r"A = X \Lambda X^{-1}", basis, diagonal, inverse))


def _derive_powers(eigensystem: Eigensystem) -> Iterator[Step]:
    if eigensystem.kind == "distinct":
        first, second = map(typeset_factor, eigensystem.values)
        yield Step(
            _("Write x as c₁v₁ + c₂v₂. Each step multiplies each part by its own eigenvalue."),
            rf"A^n x {choose_relation(*eigensystem.values)} c_1 \cdot {{{first}}}^n v_1"
            rf" + c_2 \cdot {{{second}}}^n v_2",
        )


def _derive_products(state: State) -> Iterator[Step]:
    a, b = state.A.reals, state.B.reals
    for text, name, left, right in (
        (_("In AB, B acts first: each column of AB is A times that column of B."), "AB", a, b),
        (_("In BA, A acts first."), "BA", b, a),
    ):
        product = exact.multiply_matrices(left, right)
        yield Step(text, typeset_equation(name, left, right) + typeset_equation("", product))


def _typeset_eigenvalues(eigensystem: Eigensystem) -> str:
    first, second = eigensystem.values
    if eigensystem.kind == "complex":
        real_part = typeset_number(first) if first else ""
        relation = choose_relation(first, eigensystem.imaginary)
        return rf"\lambda {relation} {real_part} \pm {typeset_sum([(eigensystem.imaginary, 'i')])}"
    if eigensystem.kind == "distinct":
        return rf"\lambda_1 {typeset_equality(first)}{SEPARATOR}\lambda_2 {typeset_equality(second)}"
    return rf"\lambda {typeset_equality(first)}"
