import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import block_diag

from core.maths import exact
from core.maths.eigen import eigen
from core.maths.eigen.geometry import find_invariant_subspaces, interpolate_space
from core.maths.eigen.gram_schmidt import orthonormalise_basis
from core.maths.eigen.markov import analyse_chain, list_unit_sums
from core.maths.eigen.powers import compute_closed_form, iterate_powers
from core.maths.eigen.scalars import to_complex
from core.maths.real import Real
from core.readers.matrix import read_matrix

entries = st.builds(lambda digits, power: digits * Fraction(10) ** power, st.integers(-99, 99), st.integers(-9, 9))
matrices = st.tuples(st.tuples(entries, entries), st.tuples(entries, entries))


def test_every_small_integer_matrix_is_classified_as_by_integer_arithmetic():
    for a, b, c, d in product(range(-3, 4), repeat=4):
        rows = [[a, b], [c, d]]
        discriminant = (a + d) ** 2 - 4 * (a * d - b * c)
        repeated = "scalar" if (a, b, c) == (d, 0, 0) else "defective"
        expected = "distinct" if discriminant > 0 else "complex" if discriminant else repeated
        eigensystem = eigen(rows)
        assert (eigensystem.kind, eigensystem.rank) == (expected, np.linalg.matrix_rank(rows))
        assert len(eigensystem.vectors) == {"complex": 0, "defective": 1}.get(expected, 2)
        assert np.allclose(np.poly(eigensystem.eigenvalues), [1, -a - d, a * d - b * c])


@given(matrices)
def test_av_equals_lambda_v(rows):
    eigensystem = eigen(rows)
    for value, direction in zip(eigensystem.values, eigensystem.directions, strict=False):
        assert any(direction)
        assert exact.apply_matrix(rows, direction) == exact.scale_vector(direction, value)
    assert eigensystem.values[0] >= eigensystem.values[1]
    assert np.allclose(np.linalg.norm(eigensystem.vectors, axis=1), 1)


@pytest.mark.parametrize("scale", ["1", "1e-9", "1e9", "pi"])
@pytest.mark.parametrize(
    ("text", "kind", "rank"),
    [
        ("1.1 0.7;-0.7 2.5", "defective", 2),
        ("3 1;-1 1", "defective", 2),
        ("0.01 0.07;0.07 0.49", "distinct", 1),
        ("1 0;0 1e-12", "distinct", 2),
        ("1 1;-1e-30 1", "complex", 2),
        ("cos(180°) -sin(180°);sin(180°) cos(180°)", "scalar", 2),
        ("sqrt(2) 1;-2 -sqrt(2)", "defective", 1),
        ("0 0;0 0", "scalar", 0),
    ],
)
def test_kind_and_rank_are_exact_at_any_scale(text, kind, rank, scale):
    cells = read_matrix(text).cells
    eigensystem = eigen(read_matrix(";".join(" ".join(f"{x}*{scale}" for x in row) for row in cells)))
    assert (eigensystem.kind, eigensystem.rank) == (kind, rank)


def test_a_tiny_eigenvalue_is_accurate_beside_a_huge_one():
    assert eigen(read_matrix("1e50 1e-50;1e-50 1e-50")).eigenvalues == (1e50, 1e-50)


@pytest.mark.parametrize(("text", "degrees"), [("1 -1;1 1", 45), ("0 2;-1/2 0", -90)])
def test_the_rotation_angle_is_the_argument_of_the_eigenvalue(text, degrees):
    assert np.degrees(eigen(read_matrix(text)).angle) == pytest.approx(degrees)


# Irreducible polynomials, highest power first: rational, real quadratic, complex, and with no closed form.
IRREDUCIBLES = [(1, 0), (1, -2), (1, 3), (1, -1, -1), (1, 0, 1), (1, 2, 5), (1, 0, -3, 1), (1, 0, 0, 0, -1, -1)]


def to_array(rows):
    return np.array([[to_complex(entry) for entry in row] for row in rows])


def plant_jordan_form(seed):
    """Return an integer matrix, and the block sizes of each root of each polynomial in it."""
    rng = np.random.default_rng(seed)
    choices = [IRREDUCIBLES[i] for i in rng.choice(len(IRREDUCIBLES), 3, replace=False)]
    blocks, block_sizes = [], {}
    for _ in range(6):
        polynomial, block_size = choices[rng.integers(3)], int(rng.integers(1, 4))
        degree = len(polynomial) - 1
        if sum(map(len, blocks)) + degree * block_size <= 12:
            companion = np.eye(degree, k=-1, dtype=int)
            companion[0] = np.negative(polynomial[1:])
            coupling = np.eye(degree * block_size, k=degree, dtype=int)
            blocks.append(np.kron(np.eye(block_size, dtype=int), companion) + coupling)
            block_sizes.setdefault(polynomial, []).append(block_size)
    matrix = block_diag(*blocks)
    for _ in range(2 * len(matrix) * (len(matrix) > 1)):  # Similarity by elementary matrices
        (i, j), sign = rng.choice(len(matrix), 2, replace=False), rng.choice([-1, 1])
        matrix[i] += sign * matrix[j]
        matrix[:, j] -= sign * matrix[:, i]
    return matrix, block_sizes


@pytest.mark.parametrize("scale", ["1", "1/7", "sqrt(2)"])
@pytest.mark.parametrize("seed", range(20))
def test_a_planted_jordan_form_is_recovered(seed, scale):
    integers, block_sizes = plant_jordan_form(seed)
    matrix = read_matrix(";".join(" ".join(f"{x}*{scale}" for x in row) for row in integers))
    eigensystem, factor = eigen(matrix), read_matrix(scale).array[0, 0]
    spaces = eigensystem.eigenspaces
    assert len(spaces) == sum(len(polynomial) - 1 for polynomial in block_sizes)
    for polynomial, sizes in block_sizes.items():
        for root in np.roots(polynomial) * factor:
            (space,) = (space for space in spaces if abs(space.eigenvalue - root) < 1e-9)
            assert list(space.block_sizes) == sorted(sizes, reverse=True)
            assert np.linalg.matrix_rank(space.basis) == len(sizes)
    assert eigensystem.diagonalisable == all(max(sizes) == 1 for sizes in block_sizes.values())
    basis = to_array(vector for space in spaces for vector in space.columns).T
    inverse = to_array(row for space in spaces for row in space.inverse_rows)
    jordan = block_diag(*(s.eigenvalue * np.eye(k) + np.eye(k, k=1) for s in spaces for k in s.block_sizes))
    assert np.allclose(basis @ jordan @ inverse, matrix.array, atol=1e-6)


@pytest.mark.parametrize("seed", range(8))
def test_the_closed_form_equals_the_matrix_power(seed):
    matrix, _block_sizes = plant_jordan_form(seed)
    x = np.arange(1, len(matrix) + 1)
    terms = compute_closed_form(eigen(matrix), list(map(Real, x.tolist()))).terms
    for n in (0, 1, 5):
        total = sum(
            math.comb(n, term.order) * term.space.eigenvalue ** (n - term.order) * to_array([term.vector])[0]
            for term in terms
            if term.order <= n
        )
        assert np.allclose(total, np.linalg.matrix_power(matrix, n) @ x, atol=1e-5)


@pytest.mark.parametrize("size", [1, 3, 5, 12])
def test_a_random_matrix_agrees_with_sympy_and_numpy(size):
    matrix = np.random.default_rng(size).integers(-9, 10, (size, size))
    eigensystem = eigen(matrix)
    assert list(eigensystem.characteristic_polynomial) == list(map(int, sympy.Matrix(matrix).charpoly().all_coeffs()))
    assert np.allclose(np.sort_complex(eigensystem.eigenvalues), np.sort_complex(np.linalg.eigvals(matrix)))
    for space in eigensystem.eigenspaces:
        assert np.allclose(matrix @ space.basis[0], np.multiply(space.eigenvalue, space.basis[0]))


@pytest.mark.parametrize(
    ("text", "kind", "bases"),
    [
        ("-2 1 1;0 2 0;-4 1 3", "repeated", [((1, 4, 0), (1, 0, 4)), ((1, 0, 1),)]),
        ("2 1 0;0 2 1;0 0 2", "defective", [((1, 0, 0),)]),
        ("0.2 0.4;0.6 0.4", "distinct", [((2, 3),), ((1, -1),)]),
        ("pi 0 0;0 pi 0;0 0 pi", "scalar", [((1, 0, 0), (0, 1, 0), (0, 0, 1))]),
        ("2*pi 2*pi;3*pi pi", "distinct", [((1, 1),), ((2, -3),)]),
        ("0 -1 0;1 0 0;0 0 2", "complex", [((0, 0, 1),), ((1j, 1, 0),), ((-1j, 1, 0),)]),
    ],
)
def test_eigenvectors_are_in_smallest_integers(text, kind, bases):
    eigensystem = eigen(read_matrix(text))
    assert (eigensystem.kind, [space.basis for space in eigensystem.eigenspaces]) == (kind, bases)


@pytest.mark.parametrize(
    "text", ["1 1 0;0 1 1;1e-50 0 1", "1e49*pi 1e-49*pi;1e-49*pi 1e49*pi", "pi 1 0;0 pi 1;1e-50 0 pi"]
)
def test_a_tiny_entry_splits_a_repeated_eigenvalue(text):
    eigensystem = eigen(read_matrix(text))
    assert len(eigensystem.eigenspaces) == eigensystem.size


@pytest.mark.parametrize(
    "text", ["2 1 1 1;1 2 1 1;1 1 2 1;1 1 1 2", "1 2 3;2 5 1;3 1 7", "1 1;1 0", "0 pi pi;pi 0 pi;pi pi 0"]
)
def test_the_spectral_theorem(text):
    eigensystem = eigen(read_matrix(text))
    q = to_array(result.unit for space in eigensystem.eigenspaces for result in orthonormalise_basis(space)).T
    assert np.allclose(q.T @ q, np.eye(len(q)))
    assert np.allclose(q * eigensystem.eigenvalues @ q.T, eigensystem.array)


def test_power_iteration_stays_on_a_weak_eigenline_despite_inexact_floats():
    iteration = iterate_powers(eigen(read_matrix("50.05 49.95;49.95 50.05")), [Real(1), Real(-1)], 40)
    assert np.allclose(iteration.estimates, 0.1)


def test_each_closed_class_has_a_steady_state_and_the_start_weights_them():
    matrix = read_matrix("0 1/2 0 0;1/2 0 0 0;1/2 0 1 0;0 1/2 0 1")
    chain = analyse_chain(matrix)
    assert chain.steady_states == ((0, 0, 1, 0), (0, 0, 0, 1))
    assert chain.compute_limit([1, 0, 0, 0]) == (0, 0, Fraction(2, 3), Fraction(1, 3))
    assert (list_unit_sums(matrix), list_unit_sums(matrix.transposed)) == (["columns"], ["rows"])
    assert list_unit_sums([[2, -1], [-1, 2]]) == []


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("2 1 0;1 2 0;0 1 2", (3, 0, 3)),
        ("-2 1 1;0 2 0;-4 1 3", (3, 1, 2)),
        ("2 1 0;0 2 1;0 0 2", (1, 1, 0)),
        ("1 -2 3;2 1 0;1 1 2", (1, 1, 0)),
    ],
)
def test_the_motion_preserves_every_invariant_subspace(text, counts):
    eigensystem = eigen(read_matrix(text))
    geometry = find_invariant_subspaces(eigensystem)
    groups = geometry.lines, geometry.planes, geometry.spanned_planes
    assert tuple(map(len, groups)) == counts
    for subspace, time in product(sum(groups, ()), (0.4, 1)):
        images = subspace.basis @ interpolate_space(eigensystem, time).T
        assert np.allclose(images @ subspace.basis.T @ subspace.basis, images)


def test_a_rotation_moves_rigidly():
    halfway = interpolate_space(eigen([[0, 0, 1], [1, 0, 0], [0, 1, 0]]), 0.5)
    assert np.allclose(halfway.T @ halfway, np.eye(3))
