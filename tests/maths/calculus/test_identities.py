import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from core.maths.calculus.identities import build_identities, compute_cofactors
from core.maths.matrix import Matrix


def generate_integer_arrays(*shape):
    return arrays(float, shape, elements=st.integers(-9, 9))


@given(st.data(), st.integers(1, 4), st.integers(1, 4))
def test_each_rule_matches_finite_differences(data, row_count, column_count):
    A, x, w, b = (
        data.draw(generate_integer_arrays(*shape))
        for shape in ((row_count, column_count), (column_count,), (column_count,), (row_count,))
    )
    by_name = build_identities(Matrix.from_rows(A), x, w, b)
    assert len(by_name) == (5 if row_count == column_count else 2)
    assert max(identity.compute_relative_error(1e-3) for identity in by_name.values()) < 1e-7


def test_finite_differences_detect_an_incorrect_rule():
    A, x = np.array([[2.0, 1], [0, 3]]), np.array([1.0, 2])
    by_name = build_identities(Matrix.from_rows(A), x, x, x)
    assert np.allclose(by_name["hessian"].estimate_derivative(1e-3), [[4, 1], [1, 6]])
    assert by_name["hessian"].compute_relative_error(1e-3, A) > 0.4
    assert by_name["form"].compute_relative_error(1e-3, 2 * A @ x) > 0.1


@given(generate_integer_arrays(3, 3))
def test_a_matrix_times_its_adjugate_is_its_determinant_even_when_singular(A):
    assert np.allclose(A @ compute_cofactors(Matrix.from_rows(A)).T, np.linalg.det(A) * np.eye(3))
