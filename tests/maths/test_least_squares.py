from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from core.maths import exact
from core.maths.least_squares import solve
from core.maths.noise import U, V, recover_solution
from core.maths.svd import svd
from core.readers.matrix import read_matrix


@st.composite
def generate_systems(draw):
    """A product of two thin factors, so that every rank occurs."""
    row_count, inner, column_count = (draw(st.integers(1, 4)) for _ in range(3))
    left, right, b = (
        draw(arrays(int, shape, elements=st.integers(-3, 3)))
        for shape in ((row_count, inner), (inner, column_count), row_count)
    )
    return (left @ right).tolist(), b.tolist()


@given(generate_systems())
def test_the_solution_is_sympys_pseudo_inverse_times_b(system):
    A, b = map(sympy.Matrix, system)
    solution = solve(*system)
    assert [entry.value for entry in solution.x] == list(A.pinv() @ b)
    assert solution.rank == A.rank()
    assert solution.is_consistent == (A.row_join(b).rank() == A.rank())


@given(generate_systems())
def test_the_svd_gives_the_same_solution_and_meets_the_penrose_conditions(system):
    A, b = system
    pseudo_inverse = svd(A).pseudo_inverse
    assert exact.apply_matrix(pseudo_inverse, b) == solve(A, b).x
    assert exact.multiply_matrices(exact.multiply_matrices(A, pseudo_inverse), A) == exact.to_rows(A)
    assert exact.multiply_matrices(exact.multiply_matrices(pseudo_inverse, A), pseudo_inverse) == pseudo_inverse
    assert exact.is_symmetric(exact.multiply_matrices(A, pseudo_inverse))
    assert exact.is_symmetric(exact.multiply_matrices(pseudo_inverse, A))


@pytest.mark.parametrize(
    ("A", "b", "count", "x"),
    [
        ("0.1 0.3;0.7 2.1", "0.1 0.7", "many", ["1/10", "3/10"]),
        ("1 1;1 1+1e-30", "2 2", "one", [2, 0]),
        ("1 1 0;1 1 0", "0 2", "none", ["1/2", "1/2", 0]),
        ("sqrt(2) 0;2 0", "1/sqrt(2) 1", "many", ["1/2", 0]),
        ("1e-40 0;0 1e40", "1e-40 1e40", "one", [1, 1]),
        ("0 0", "0", "many", [0, 0]),
    ],
)
def test_solution_counts_do_not_depend_on_rounding(A, b, count, x):
    solution = solve(read_matrix(A), read_matrix(b).reals[0])
    assert (solution.solution_count, list(solution.x)) == (count, list(map(Fraction, x)))


def test_an_error_along_u2_is_divided_by_sigma2_unless_it_is_truncated():
    x, e = 2 * V[:, 0] + 3 * V[:, 1], 0.1 * U[:, 1]
    full, truncated = (recover_solution(0.01, x, e, truncate) for truncate in (False, True))
    b = full.A @ x + e
    assert full.estimate == pytest.approx(np.linalg.solve(full.A, b))
    assert truncated.estimate == pytest.approx(np.linalg.pinv(full.A, rtol=0.1) @ b)
    assert (full.error, truncated.error) == pytest.approx((10, 3))
