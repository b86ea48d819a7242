"""The steps from AᵀA to V, σ and U."""

from collections.abc import Iterator

from ...components.latex import (
    SEPARATOR,
    choose_relation,
    typeset_characteristic,
    typeset_equality,
    typeset_equation,
    typeset_list,
    typeset_matrix,
    typeset_number,
    use_notation_of,
)
from ...components.numpy_source import format_numpy_array
from ...framework.lesson import Derivation, Step
from ...maths import exact
from ...maths.svd import Svd
from ...runtime import Context
from ...text import _
from .model import choose_rank, choose_view, compute_svd
from .state import State

_TRANSPOSE = r"^\mathsf{T}"
_MAX_VECTORS = 3
_NUMPY_TEMPLATE = """import numpy as np

A = {matrix}
U, sigma, Vt = np.linalg.svd(A)  # {signs}
k = {k}
A_k = U[:, :k] * sigma[:k] @ Vt[:k]
print(sigma, U, Vt, A_k, sep="\\n")
print(((A - A_k) ** 2).sum(), (sigma[k:] ** 2).sum())
"""
_NUMPY_TEMPLATE_BY_VIEW = {
    "compress": 'print(U[:, :k].T @ A, A @ Vt[:k].T, sep="\\n")\n',
    "inverse": "rank = {rank}\nprint(Vt[:rank].T / sigma[:rank] @ U[:, :rank].T)\n",
}


def build_derivation(state: State, _context: Context) -> Derivation:
    svd = compute_svd(state)
    view, k = choose_view(state), choose_rank(state, svd)
    with use_notation_of(state.matrix):
        steps = [
            *_derive_right_vectors(state, svd),
            *_derive_left_vectors(svd),
            *(_derive_separate_signs(svd) if state.separate_signs else ()),
            *_derive_view_steps(state, svd, view, k),
        ]
    sign_comment = _("A u and its v may both have the other sign.")
    source = (_NUMPY_TEMPLATE + _NUMPY_TEMPLATE_BY_VIEW.get(view, "")).format(
        matrix=format_numpy_array(state.matrix), signs=sign_comment, k=k, rank=svd.rank
    )
    return Derivation(steps, source)


def _derive_right_vectors(state: State, svd: Svd) -> Iterator[Step]:
    yield Step(
        _("Form AᵀA. It is symmetric, and none of its eigenvalues is negative."),
        typeset_equation("A", state.matrix) + SEPARATOR + typeset_equation(f"A{_TRANSPOSE} A", svd.gram),
    )
    values = typeset_list(r"\lambda", svd.squares)
    if len(svd.gram) == 2:
        trace, determinant = svd.squared_errors[0], exact.compute_determinant(svd.gram)
        values = typeset_characteristic(f"A{_TRANSPOSE} A", trace, determinant) + SEPARATOR + values
    yield Step(_("Find its eigenvalues, largest first."), values)
    yield Step(
        _("Their square roots are the singular values. The rank counts those that are not 0."),
        typeset_list(r"\sigma", svd.values) + rf"{SEPARATOR}\operatorname{{rank}} A = {svd.rank}",
    )
    yield Step(
        _("Its unit eigenvectors, in the same order, are the columns of V."),
        typeset_equation("V", exact.transpose(svd.right)),
    )


def _derive_left_vectors(svd: Svd) -> Iterator[Step]:
    row_count, rank = svd.shape[0], svd.rank
    if rank:
        indices = range(min(rank, _MAX_VECTORS))
        yield Step(
            _("For each σ that is not 0, u = Av/σ. This gives each u the sign that its v needs."),
            SEPARATOR.join(_typeset_left_vector(svd, i) for i in indices)
            + (SEPARATOR + r"\dots") * (rank > len(indices)),
        )
    if rank < row_count:
        names = r"\;".join(f"u_{{{i + 1}}}" for i in range(rank, row_count))
        yield Step(
            _("U needs more columns. Any unit vectors perpendicular to all the others will do."),
            typeset_equation(f"[{names}]", exact.transpose(svd.left[rank:])),
        )
    yield Step(_("Put the three together."), _typeset_factors(svd))
    if svd.has_reflection:
        yield Step(_("A has a negative determinant, so one factor must be a reflection."), r"\det U = -1")


def _derive_separate_signs(svd: Svd) -> Iterator[Step]:
    mismatched = svd.normalise_signs_separately()
    if not mismatched.has_same_product(svd):
        yield Step(
            _("Do not take U from AAᵀ on its own: signs chosen separately give another matrix."),
            typeset_equation(rf"U' \Sigma V'{{}}{_TRANSPOSE}", mismatched.reconstruct(svd.rank)) + r" \ne A",
        )


def _typeset_factors(svd: Svd) -> str:
    name, left = rf"A = U \Sigma V{_TRANSPOSE}", exact.transpose(svd.left)
    if max(svd.shape) <= _MAX_VECTORS:
        return typeset_equation(name, left, svd.sigma_matrix, svd.right)
    # Three large matrices would not fit on a line, and V has been shown already.
    return SEPARATOR.join([name, typeset_equation("U", left), typeset_equation(r"\Sigma", svd.sigma_matrix)])


def _typeset_left_vector(svd: Svd, index: int) -> str:
    u, sigma, subscript = svd.left[index], svd.values[index], f"_{{{index + 1}}}"
    image = exact.scale_vector(u, sigma)
    return (
        rf"u{subscript} = \frac{{A v{subscript}}}{{\sigma{subscript}}} {choose_relation(sigma, *image)} "
        rf"\frac{{1}}{{{typeset_number(sigma)}}} {typeset_matrix(exact.transpose([image]))}"
        + typeset_equation("", exact.transpose([u]))
    )


def _derive_view_steps(state: State, svd: Svd, view: str, k: int) -> Iterator[Step]:
    if view == "inverse":
        yield Step(
            _("Transpose Σ, and invert each σ that is not 0."),
            typeset_equation(r"\Sigma^+", svd.sigma_pseudo_inverse)
            + SEPARATOR
            + typeset_equation(rf"A^+ = V \Sigma^+ U{_TRANSPOSE}", svd.pseudo_inverse),
        )
    elif view == "compress":
        rows = exact.multiply_matrices(svd.left[:k], state.matrix)
        columns = exact.multiply_matrices(state.matrix, exact.transpose(svd.right[:k]))
        yield Step(
            _("The first k u’s mix the rows of A into k. The first k v’s do so for its columns."),
            typeset_equation(f"U_{{{k}}}{_TRANSPOSE} A", rows) + SEPARATOR + typeset_equation(f"A V_{{{k}}}", columns),
        )
    elif view in ("factors", "layers") and k:
        yield Step(
            _("Add up the first k layers."),
            typeset_equation(rf"A_{{{k}}} = \sum_{{i \le {k}}} \sigma_i u_i v_i{_TRANSPOSE}", svd.reconstruct(k)),
        )
        yield Step(
            _("The squares of the error’s entries add up to the σ² that were dropped."),
            rf"\|A - A_{{{k}}}\|_F^2 = \sum_{{i > {k}}} \sigma_i^2 " + typeset_equality(svd.squared_errors[k]),
        )
