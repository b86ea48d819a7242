import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.maths.eigen import eigen
from core.maths.motion import (
    compute_eigenbasis,
    compute_invariant_ellipse,
    compute_orbit,
    interpolate_diagonalisation,
    interpolate_matrix,
)
from core.readers.matrix import read_matrix

pairs = st.tuples(*[st.fractions(-4, 4, max_denominator=4)] * 2)
matrices = st.tuples(pairs, pairs).map(eigen)
complex_matrices = matrices.filter(lambda eigensystem: eigensystem.kind == "complex")
diagonalisable = matrices.filter(lambda eigensystem: len(eigensystem.vectors) == 2)
times = st.floats(0, 1)


@given(matrices, st.booleans())
def test_a_motion_runs_from_the_identity_to_the_matrix(eigensystem, prefer_rotation):
    assert np.allclose(interpolate_matrix(eigensystem, 1e-12, prefer_rotation=prefer_rotation), np.eye(2))
    assert np.allclose(interpolate_matrix(eigensystem, 1 - 1e-12, prefer_rotation=prefer_rotation), eigensystem.array)


@given(matrices, times)
def test_eigenlines_stay_fixed_at_every_time(eigensystem, time):
    for vector in eigensystem.vectors:
        assert abs(np.linalg.det([vector, interpolate_matrix(eigensystem, time) @ vector])) < 1e-12


@given(complex_matrices, times)
def test_a_complex_matrix_only_scales_its_ellipse(eigensystem, time):
    ellipse = compute_invariant_ellipse(eigensystem)
    transformed = interpolate_matrix(eigensystem, time) @ ellipse
    assert np.allclose(transformed @ transformed.T, float(eigensystem.determinant) ** time * ellipse @ ellipse.T)


@given(times)
def test_a_large_rotation_preserves_length_throughout(time):
    eigensystem = eigen(read_matrix("cos(179°) -sin(179°); sin(179°) cos(179°)"))
    angle = np.radians(179 * time)
    assert np.allclose(interpolate_matrix(eigensystem, time)[:, 0], [np.cos(angle), np.sin(angle)])


def test_minus_the_identity_interpolates_by_rotation_or_linearly():
    eigensystem = eigen([[-1, 0], [0, -1]])
    assert np.allclose(interpolate_matrix(eigensystem, 0.5, prefer_rotation=True), [[0, -1], [1, 0]])
    assert np.allclose(interpolate_matrix(eigensystem, 0.5), 0)


@given(diagonalisable)
def test_the_three_stages_are_x_inverse_then_lambda_then_x(eigensystem):
    inverse = np.linalg.inv(np.array(compute_eigenbasis(eigensystem), dtype=float))
    diagonal = np.diag(np.real(eigensystem.eigenvalues))
    keyframes = [(1e-12, np.eye(2)), (1, inverse), (2, diagonal @ inverse), (3 - 1e-12, eigensystem.array)]
    for time, expected in keyframes:
        assert np.allclose(interpolate_diagonalisation(eigensystem, time)[0], expected)


@given(diagonalisable, times)
def test_a_change_of_basis_is_never_singular(eigensystem, time):
    cumulative, transformed_basis = interpolate_diagonalisation(eigensystem, time)
    assert np.linalg.det(cumulative) > 0
    assert np.allclose(cumulative @ np.array(compute_eigenbasis(eigensystem), dtype=float), transformed_basis)


@pytest.mark.parametrize("time", [0.3, 1])
def test_a_symmetric_matrix_changes_basis_by_a_rotation(time):
    cumulative, _ = interpolate_diagonalisation(eigen([[1, 2], [2, -2]]), time)
    assert np.allclose(cumulative.T @ cumulative, np.eye(2))


def test_the_orbit_of_the_fibonacci_matrix_is_the_fibonacci_numbers():
    assert compute_orbit(eigen([[1, 1], [1, 0]]), (1, 0), 6)[:, 0].tolist() == [1, 1, 2, 3, 5, 8, 13]


def test_an_orbit_that_starts_on_the_non_dominant_eigenline_stays_there():
    eigensystem = eigen([[9, 1], [1, 0]])
    last = compute_orbit(eigensystem, tuple(eigensystem.vectors[1]), 20)[-1]
    assert eigensystem.find_eigenline(last) == 1
