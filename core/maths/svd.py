"""The SVD A = UΣVᵀ of a small m×n matrix: V and σ from the eigenpairs of AᵀA, then u = Av/σ."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

import numpy as np
from numpy.typing import ArrayLike

from . import exact
from .exact import MatrixLike, Rows, Vector
from .floats import Array
from .orthogonal import complete_basis, compute_eigenpairs, make_first_entry_positive
from .real import Real


@dataclass(frozen=True)
class Svd:
    """V is a rotation. So is U, unless A is square and its determinant is negative."""

    gram: Rows
    """AᵀA."""
    squares: Vector
    """The eigenvalues of AᵀA, largest first."""
    values: Vector
    """The min(m, n) singular values. Those at index `rank` and above are exactly 0."""
    left: Rows
    """u₁ … uₘ, one per row."""
    right: Rows
    """v₁ … vₙ, one per row."""

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.left), len(self.right)

    @property
    def rank(self) -> int:
        return sum(map(bool, self.values))

    @cached_property
    def sigma(self) -> Array:
        return np.array(self.values, dtype=float)

    @cached_property
    def U(self) -> Array:
        return np.array(self.left, dtype=float).T

    @cached_property
    def Vt(self) -> Array:
        return np.array(self.right, dtype=float)

    @property
    def sigma_matrix(self) -> Rows:
        """Σ, which has the shape of A."""
        row_count, column_count = self.shape
        return tuple(
            tuple(self.values[i] if i == j else Real(0) for j in range(column_count)) for i in range(row_count)
        )

    @property
    def has_reflection(self) -> bool:
        return bool(np.linalg.det(self.U) < 0)

    @cached_property
    def layers(self) -> Array:
        """σᵢuᵢvᵢᵀ, of shape (rank, m, n). The first k sum to the best rank-k approximation."""
        rank = self.rank
        return np.einsum("k,ik,kj->kij", self.sigma[:rank], self.U[:, :rank], self.Vt[:rank])

    @cached_property
    def squared_errors(self) -> Vector:
        """‖A − Aₖ‖² in the Frobenius norm, indexed by k from 0 to n."""
        return tuple(accumulate(reversed(self.squares), initial=Real(0)))[::-1]

    def compute_energy_fraction(self, k: int) -> float:
        """Return the fraction of Σσ² in the first `k` singular values; 1 for a zero matrix."""
        total = self.squared_errors[0]
        return float(1 - self.squared_errors[k] / total) if total else 1.0

    @property
    def sigma_pseudo_inverse(self) -> Rows:
        """Σ⁺: Σ transposed, with each σ inverted unless it is 0."""
        return tuple(tuple(x and 1 / x for x in row) for row in exact.transpose(self.sigma_matrix))

    @cached_property
    def pseudo_inverse(self) -> Rows:
        return exact.multiply_matrices(
            exact.multiply_matrices(exact.transpose(self.right), self.sigma_pseudo_inverse), self.left
        )

    def reconstruct(self, k: int) -> Rows:
        """Return the m×n sum of the first `k` layers, for `k` ≥ 1."""
        weighted = [exact.scale_vector(v, x) for v, x in zip(self.right[:k], self.values, strict=False)]
        return exact.multiply_matrices(exact.transpose(self.left[:k]), weighted)

    def normalise_signs_separately(self) -> Svd:
        """Sign each u and each v independently: a common mistake, after which UΣVᵀ may differ from A."""
        left, right = (tuple(map(make_first_entry_positive, basis)) for basis in (self.left, self.right))
        return replace(self, left=left, right=right)

    def has_same_product(self, other: Svd) -> bool:
        """Whether `other`, which differs only in the signs of its vectors, has the same UΣVᵀ."""
        pairs = zip(self.left[: self.rank], other.left, self.right, other.right, strict=False)
        return all((u == other_u) == (v == other_v) for u, other_u, v, other_v in pairs)

    def orient_towards(self, direction: ArrayLike) -> Svd:
        """Negate U and V if needed, so that v₁ · `direction` ≥ 0. A must be 2×2."""
        if self.Vt[0] @ direction >= 0:
            return self
        left, right = (tuple(exact.scale_vector(v, -1) for v in basis) for basis in (self.left, self.right))
        return replace(self, left=left, right=right)


def svd(matrix: MatrixLike) -> Svd:
    """Return the full SVD of an m×n `matrix`, with exact rank and singular values in descending order."""
    rows = exact.to_rows(matrix)
    gram, rank = exact.multiply_matrices(exact.transpose(rows), rows), exact.compute_rank(rows)
    squares, right = compute_eigenpairs(gram, rank)
    values = tuple(square.sqrt() for square in squares[: len(rows)])
    images = tuple(exact.scale_vector(exact.apply_matrix(rows, right[i]), 1 / values[i]) for i in range(rank))
    return Svd(gram, squares, values, *_orient_bases(complete_basis(images, len(rows)), right, rank))


def _orient_bases(left: Rows, right: Rows, rank: int) -> tuple[Rows, Rows]:
    """Make each basis a rotation where possible. Below index `rank`, uᵢ and vᵢ must be negated together."""
    smaller_basis = left if len(left) < len(right) else right
    if rank == len(smaller_basis) and _is_reflection(smaller_basis):
        left, right = _negate_vector(left, rank - 1), _negate_vector(right, rank - 1)
    left, right = (
        _negate_vector(basis, len(basis) - 1) if rank < len(basis) and _is_reflection(basis) else basis
        for basis in (left, right)
    )
    return left, right


def _is_reflection(basis: Rows) -> bool:
    return bool(np.linalg.det(np.array(basis, dtype=float)) < 0)


def _negate_vector(basis: Rows, index: int) -> Rows:
    return (*basis[:index], exact.scale_vector(basis[index], -1), *basis[index + 1 :])
