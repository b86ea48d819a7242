"""The eigensystems and matrices that a State determines."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from ...components.columns import is_near_unit_scale
from ...errors import InputError
from ...maths import exact
from ...maths.eigen import Eigensystem, align_eigenvectors, eigen
from ...maths.exact import Vector
from ...maths.floats import Array
from ...maths.motion import interpolate_matrix
from ...maths.real import Real, to_real
from ...maths.vectors import clear_denominators
from ...numbers import serialise_number
from ...rendering.bounds import compute_symmetric_bounds
from ...rendering.context import Point
from ...runtime.cache import compute_cached
from ...text import _
from .state import State

UNIT_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_MAX_DRAWABLE_ENTRY = 1e150


@dataclass(frozen=True)
class _CacheEntry:
    eigensystem: Eigensystem
    nbytes: int = 2**16
    """An upper bound for a 2×2 matrix. Measuring the size would take a tenth of each frame of a drag."""


def compute_eigensystem(state: State) -> Eigensystem:
    """Return the eigensystem of A, ordered and signed as in the previous frame."""

    def compute_entry() -> _CacheEntry:
        return _CacheEntry(align_eigenvectors(eigen(state.A), state.previous_eigenvectors))

    return compute_cached((_CacheEntry, state.A.text, state.previous_eigenvectors), compute_entry).eigensystem


def compute_complex_eigenvector(eigensystem: Eigensystem) -> tuple[Real, Real]:
    """Return p and q, where (p + qi, 1) is an eigenvector of λ₁. Requires complex eigenvalues."""
    (a, _b), (c, d) = eigensystem.rows
    return (a - d) / (2 * c), eigensystem.imaginary / c


def list_display_eigenvectors(eigensystem: Eigensystem) -> list[Vector]:
    """Return `directions`, each in smallest integers if it has short ones."""
    return [clear_denominators(direction) for direction in eigensystem.directions]


def compute_eigen_coordinates(eigensystem: Eigensystem, x: Point) -> Vector | None:
    """Return c with x = c₁v₁ + c₂v₂, for the displayed eigenvectors; None unless they are a basis."""
    vectors = list_display_eigenvectors(eigensystem)
    inverse = exact.invert_matrix(exact.transpose(vectors)) if len(vectors) == 2 else None
    return exact.apply_matrix(inverse, [to_real(entry) for entry in x]) if inverse else None


def compute_related_eigensystem(state: State) -> Eigensystem | None:
    """Return the eigensystem of f(A), with f(λ) at the index of λ; None if f inverts a singular A."""
    eigensystem, shift = compute_eigensystem(state), Fraction(serialise_number(state.shift))
    rows, map_eigenvalue = {
        "square": lambda: (exact.multiply_matrices(state.A, state.A), lambda value: value * value),
        "inverse": lambda: (exact.invert_matrix(state.A), lambda value: 1 / value),
        "transpose": lambda: (exact.transpose(state.A), lambda value: value),
        "shift": lambda: (exact.shift_diagonal(state.A, shift), lambda value: value + shift),
    }[state.relation]()
    if rows is None:
        return None
    related = eigen(rows)
    if np.abs(related.array).max() > _MAX_DRAWABLE_ENTRY:
        raise InputError(_("A is so nearly singular that its inverse is too large to draw."))
    if related.kind == "distinct" and related.values[0] != map_eigenvalue(eigensystem.values[0]):
        return replace(related, values=related.values[::-1], directions=related.directions[::-1])
    return related


def interpolate_product(first: Eigensystem, second: Eigensystem, time: float) -> Array:
    """Return the (2, 2) cumulative map: `first` acts during time 0 to 1, and `second` during 1 to 2."""
    first_map = interpolate_matrix(first, min(time, 1), prefer_rotation=True)
    return np.matmul(interpolate_matrix(second, max(time - 1, 0), prefer_rotation=True), first_map)


def get_probe(state: State) -> Point:
    """Return the vector x. Its default is scaled to be within the view, whatever the scale of A."""
    scale = 1.0
    if not is_near_unit_scale(state.A.array):
        scale = compute_symmetric_bounds(UNIT_SQUARE @ state.A.array.T)[1] / 2
    return state.probe or (-scale, scale / 2)


def find_dominant_index(eigensystem: Eigensystem) -> int | None:
    first, second = map(abs, eigensystem.values)
    return None if first == second else int(second > first)


def compute_eigenline_angle(eigensystem: Eigensystem) -> float:
    """Return the acute angle between the two eigenlines, in degrees."""
    sine, cosine = exact.compute_determinant(eigensystem.directions), exact.dot(*eigensystem.directions)
    return math.degrees(math.atan2(abs(sine), abs(cosine)))
