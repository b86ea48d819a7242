"""Textbook terms and their definitions. Where a sentence uses a term, the term opens its definition."""

import re

from ..runtime.cache import cached
from ..text import N_, _, get_language
from .markup import Markup, join_markup, render_tag

GLOSSARY = {
    N_("basis"): N_(
        "Independent vectors whose linear combinations give every vector of a space, each in exactly one way."
    ),
    N_("characteristic polynomial"): N_("det(A − λI), as a polynomial in λ. Its roots are the eigenvalues of A."),
    N_("column space"): N_("The span of a matrix's columns: every vector that Ax can equal."),
    N_("covariance matrix"): N_(
        "The symmetric matrix with each column's variance on the diagonal, and each pair's covariance off it."
    ),
    N_("determinant"): N_(
        "The factor by which a square matrix scales area or volume. It is negative if the matrix mirrors space."
    ),
    N_("diagonalisable"): N_("Having enough eigenvectors to form a basis, so that A = XΛX⁻¹ with Λ diagonal."),
    N_("dot product"): N_(
        "The sum of the products of matching entries. It equals the two lengths times the cosine of the angle."
    ),
    N_("eigenspace"): N_(
        "All the vectors v with Av = λv for one eigenvalue λ. In the plane, it is a line or the whole plane."
    ),
    N_("eigenvalue"): N_("The number λ in Av = λv: the factor by which A scales the eigenvector v."),
    N_("eigenvector"): N_("A vector v, not zero, that a matrix keeps on its own line: Av = λv."),
    N_("gradient"): N_("The vector of a function's first derivatives. It points in the direction of steepest ascent."),
    N_("Hessian"): N_(
        "The symmetric matrix of a function's second derivatives. Its eigenvalues give the curvature along each "
        "principal axis."
    ),
    N_("indefinite"): N_("Of a quadratic form: positive in some directions and negative in others, like a saddle."),
    N_("independent"): N_("Of vectors: none of them is a linear combination of the others."),
    N_("Jordan form"): N_(
        "The nearest that a matrix comes to diagonal: eigenvalues on the diagonal, and a 1 above it for each "
        "missing eigenvector."
    ),
    N_("least squares"): N_("Choosing x to make the sum of the squared entries of b − Ax as small as possible."),
    N_("linear combination"): N_("A sum of multiples of vectors, such as 2u − 3v."),
    N_("loading"): N_("The weight of one column in a principal component."),
    N_("multiplicity"): N_(
        "Algebraic: how often an eigenvalue repeats as a root. Geometric: the dimension of its eigenspace, which is"
        " never larger."
    ),
    N_("null space"): N_("All the vectors x with Ax = 0. It is also called the kernel."),
    N_("orthogonal"): N_(
        "Perpendicular: the dot product is 0. An orthogonal matrix has perpendicular columns of length 1."
    ),
    N_("orthonormal"): N_("Of vectors: perpendicular to each other, and each of length 1."),
    N_("positive definite"): N_(
        "Of a quadratic form: positive for every x but 0, like a bowl. All its eigenvalues are positive."
    ),
    N_("principal component"): N_(
        "A direction of greatest variance, among those perpendicular to the earlier components."
    ),
    N_("projection"): N_("The point of a line or subspace that is nearest to a given vector."),
    N_("pseudo-inverse"): N_("The matrix A⁺ for which A⁺b is the shortest of the least-squares solutions of Ax = b."),
    N_("quadratic form"): N_("The function xᵀAx: a polynomial whose terms all have degree 2."),
    N_("rank"): N_(
        "The number of independent columns of a matrix, which is also its number of non-zero singular values."
    ),
    N_("residual"): N_("What a fit leaves unexplained: b − Ax."),
    N_("scree plot"): N_(
        "A chart of each principal component's variance, largest first. Where it flattens, further components add "
        "little."
    ),
    N_("semidefinite"): N_("Of a quadratic form: of one sign, but 0 along some line, like a trough."),
    N_("singular value"): N_(
        "One of the factors σ by which a matrix stretches its perpendicular singular vectors: Av = σu."
    ),
    N_("singular vector"): N_("One of the perpendicular unit vectors v, or u, with Av = σu."),
    N_("span"): N_(
        "All the linear combinations of some vectors: a line, a plane or a larger space through the origin."
    ),
    N_("spectral theorem"): N_(
        "Every real symmetric matrix has real eigenvalues and an orthonormal basis of eigenvectors: A = QΛQᵀ."
    ),
    N_("steady state"): N_("A distribution that a Markov matrix leaves unchanged: an eigenvector with eigenvalue 1."),
    N_("variance"): N_("The sum of the squared distances from the mean, divided by n − 1."),
}


def link_terms(text: str) -> Markup:
    """Escape translated `text`, and make the first use of each term open its definition."""
    pattern, definitions = _compile_terms(get_language())
    parts, linked = pattern.split(text), set()
    for index in range(1, len(parts), 2):
        word = parts[index].casefold()
        definition = definitions.get(word) or definitions[word.removesuffix("s")]
        if definition not in linked:
            linked.add(definition)
            parts[index] = render_tag("dfn", parts[index], tabindex=0, role="button", data_definition=definition)
    return join_markup(parts)


@cached
def _compile_terms(_language: str) -> tuple[re.Pattern[str], dict[str, str]]:
    definitions = {_(term).casefold(): _(definition) for term, definition in GLOSSARY.items()}
    alternatives = "|".join(map(re.escape, sorted(definitions, key=len, reverse=True)))
    # With re.ASCII, "ſ" cannot match "s". Chinese has no word boundaries, so only Latin letters count.
    return re.compile(f"(?<![a-z])((?:{alternatives})s?)(?![a-z])", re.IGNORECASE | re.ASCII), definitions
