"""XΛX⁻¹ or the Jordan form, and QΛQᵀ for a symmetric matrix."""

from ....components.latex import typeset_grid
from ....components.notation import Notation
from ....framework.lesson import Step
from ....maths.eigen import Eigensystem
from ....maths.eigen.gram_schmidt import OrthogonalVector, orthonormalise_basis
from ....maths.eigen.scalars import Scalar, negate, transpose_rows
from ....text import _
from .layout import wrap_statements


def derive_factorisation(eigensystem: Eigensystem, notation: Notation, abridged: bool) -> list[Step]:
    spaces = eigensystem.eigenspaces
    if not eigensystem.diagonalisable:
        symbol = "J"
        text = _(
            "There are too few independent eigenvectors, so A is not diagonalisable. With the chains as the columns "
            "of X, it has a Jordan form instead: one block of J for each chain."
        )
    else:
        symbol = r"\Lambda"
        text = _(
            "Each geometric multiplicity equals the algebraic one, so A is diagonalisable. "
            "The eigenvectors are the columns of X, in the order of the eigenvalues in Λ."
        )
        if eigensystem.kind == "complex":
            text += " " + _("X and Λ are complex: no real matrix diagonalises A.")
    basis = transpose_rows(vector for space in spaces for vector in space.columns)
    inverse = [row for space in spaces for row in space.inverse_rows]
    steps = [
        Step(text, f"A = X {symbol} X^{{-1}}"),
        Step("", f"X {notation.typeset_matrix(basis, with_relation=True)}"),
        Step("", f"{symbol} {notation.typeset_matrix(_build_jordan_matrix(eigensystem), with_relation=True)}"),
        Step("", f"X^{{-1}} {notation.typeset_matrix(inverse, with_relation=True)}"),
    ]
    if abridged:
        names = [f"v_{{{j + 1}}}" for j in range(eigensystem.size)]
        steps[1] = Step("", f"X = {typeset_grid(names, len(names))}")
        steps[3] = Step(_("Download full working, under Export, has every entry of X and X⁻¹."))
        if eigensystem.diagonalisable:
            names = [rf"\lambda_{{{i}}}" for i, space in enumerate(spaces, 1) for _vector in space.columns]
            steps[2] = Step("", rf"\Lambda = \operatorname{{diag}}({', '.join(names)})")
    elif eigensystem.size <= 3:
        steps[1:] = [Step("", wrap_statements([step.latex for step in steps[1:]], 2))]
    return steps + (_derive_orthogonal_form(eigensystem, notation) if eigensystem.is_symmetric else [])


def _build_jordan_matrix(eigensystem: Eigensystem) -> list[list[Scalar]]:
    rows: list[list[Scalar]] = [[0] * eigensystem.size for _row in range(eigensystem.size)]
    diagonal = [(space, j) for space in eigensystem.eigenspaces for size in space.block_sizes for j in range(size)]
    for i, (space, position) in enumerate(diagonal):
        rows[i][i] = space.value
        if position:
            rows[i - 1][i] = 1
    return rows


def _derive_orthogonal_form(eigensystem: Eigensystem, notation: Notation) -> list[Step]:
    text = _("A is symmetric, so by the spectral theorem its eigenspaces are real and orthogonal to each other.")
    steps = [Step(text)]
    results: list[OrthogonalVector] = []
    for space in eigensystem.eigenspaces:
        first_number = len(results) + 1
        for result in orthonormalise_basis(space):
            results.append(result)
            if result.coefficients:
                steps.append(_derive_projection(result, first_number, notation))
    units = []
    for number, result in enumerate(results, 1):
        norm = rf"\sqrt{{{notation.format_scalar(result.squared_norm)}}}"
        relation = notation.choose_relation(result.squared_norm, *result.vector)
        scale = "" if notation.format_scalar(result.squared_norm) == "1" else rf"\frac{{1}}{{{norm}}}"
        units.append(f"q_{{{number}}} {relation} {scale} {notation.typeset_vector(result.vector)}")
    orthogonal = notation.typeset_matrix(transpose_rows(result.unit for result in results), with_relation=True)
    return [
        *steps,
        Step(_("Divide each vector by its length."), wrap_statements(units, 3)),
        Step(
            _("These are the columns of an orthogonal matrix Q, whose inverse is its transpose."),
            rf"A = Q \Lambda Q^{{\mathsf{{T}}}},\quad Q {orthogonal}",
        ),
    ]


def _derive_projection(result: OrthogonalVector, first_number: int, notation: Notation) -> Step:
    number = first_number + len(result.coefficients)
    earlier = [f"v_{{{first_number}}}", *(f"w_{{{j}}}" for j in range(first_number + 1, number))]
    source = f"v_{{{number}}}"
    projections = [rf"-\frac{{{source} \cdot {w}}}{{{w} \cdot {w}}} {w}" for w in earlier]
    combination = notation.format_sum([(1, source), *zip(map(negate, result.coefficients), earlier, strict=True)])
    residual = notation.typeset_vector(result.residual, with_relation=True)
    equation = f"{notation.join_sum([source, *projections])} {notation.choose_relation(*result.coefficients)}"
    vector = f"w_{{{number}}} {notation.typeset_vector(result.vector, with_relation=True)}"
    return Step(
        _("Gram–Schmidt within an eigenspace: subtract the projections on the earlier vectors, and clear fractions."),
        rf"{equation} {combination} {residual} \quad\Rightarrow\quad {vector}",
    )
