"""The PCA of a typed covariance matrix, computed exactly."""

from dataclasses import dataclass

import numpy as np

from ....errors import InputError
from ....maths import exact
from ....maths.exact import Rows, Vector
from ....maths.floats import compute_leading_signs
from ....maths.matrix import Matrix
from ....maths.pca import PCA
from ....maths.quadratic import quadratic_form
from ....numbers import format_subscript
from ....runtime.cache import cached
from ....text import _
from ..state import State
from .variables import Variables

_DEFAULT_COVARIANCE = Matrix.from_rows([[5, 2], [2, 2]])


@dataclass(frozen=True, eq=False)
class CovarianceAnalysis:
    matrix: Matrix
    """As typed."""
    rows: Rows
    """The matrix that is decomposed: `matrix`, or its correlation matrix."""
    eigenvalues: Vector
    """Descending, including any zeros."""
    eigenvectors: Rows
    """Unit rows, whose largest entry is positive unless the component is flipped."""
    variables: Variables


def get_covariance_matrix(state: State) -> Matrix:
    return state.covariance or state.saved_covariance or _DEFAULT_COVARIANCE


def analyse_covariance(state: State) -> CovarianceAnalysis:
    return _decompose_covariance(get_covariance_matrix(state), state.use_correlation, state.flipped)


@cached
def _decompose_covariance(matrix: Matrix, use_correlation: bool, flipped: frozenset[int]) -> CovarianceAnalysis:
    size = matrix.shape[0]
    names = [f"x{format_subscript(index + 1)}" for index in range(size)]
    rows, scale = matrix.reals, np.ones(size)
    if use_correlation:
        variances = [rows[index][index] for index in range(size)]
        if not all(variances):
            name = next(name for name, variance in zip(names, variances, strict=True) if not variance)
            raise InputError(_("{name} has variance 0, so it has no correlations.").format(name=name))
        rows = tuple(
            tuple(entry / (variances[i] * variances[j]).sqrt() for j, entry in enumerate(row))
            for i, row in enumerate(rows)
        )
        scale = np.sqrt(np.diag(matrix.array))
    form, covariance = quadratic_form(rows), np.array(rows, dtype=float)
    signs = compute_leading_signs(np.array(form.directions, dtype=float))
    eigenvectors = tuple(
        exact.scale_vector(vector, -int(sign) if number in flipped else int(sign))
        for number, (vector, sign) in enumerate(zip(form.directions, signs, strict=True), 1)
    )
    components, values = (np.array(part[: form.rank], dtype=float) for part in (eigenvectors, form.values))
    pca = PCA(np.zeros(size), scale, components, values, np.diag(covariance))
    variables = Variables(pca, names, lambda count: covariance[:count, :count], [], np.empty((form.rank, 0)))
    return CovarianceAnalysis(matrix, rows, form.values, eigenvectors, variables)
