from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from core.maths import exact
from core.readers.matrix import read_matrix


def generate_matrices(height, width):
    row = st.lists(st.integers(-2, 2), min_size=width, max_size=width)
    return st.lists(row, min_size=height, max_size=height)


sizes = st.integers(1, 4)
matrices = st.tuples(sizes, sizes).flatmap(lambda shape: generate_matrices(*shape))
square_matrices = sizes.flatmap(lambda size: generate_matrices(size, size))


def to_fractions(rows):
    return [[entry.value for entry in row] for row in rows]


@given(matrices)
def test_echelon_form_and_null_space_match_sympy(rows):
    reference = sympy.Matrix(rows)
    form, pivots = reference.rref()
    actual = exact.reduce_rows(rows)
    assert actual.pivots == pivots
    assert to_fractions(actual.rows) == form.tolist()[: len(pivots)]
    assert to_fractions(exact.find_null_space(rows)) == [list(v) for v in reference.nullspace()]


@given(square_matrices)
def test_a_matrix_has_an_inverse_exactly_when_its_determinant_is_not_zero(rows):
    determinant = int(sympy.Matrix(rows).det())
    assert exact.compute_determinant(rows) == determinant
    inverse = exact.invert_matrix(rows)
    assert (inverse is None) == (determinant == 0)
    assert inverse is None or exact.multiply_matrices(rows, inverse) == exact.build_identity(len(rows))


@given(square_matrices, st.sampled_from([Fraction(1, 10**9), 1, 10**9]))
def test_signature_counts_the_signs_of_the_eigenvalues_at_any_scale(rows, scale):
    values = np.linalg.eigvalsh(np.add(rows, np.transpose(rows))).round(9)
    expected = exact.Signature(sum(values > 0), sum(values < 0), sum(values == 0))
    assert exact.compute_signature([exact.scale_vector(row, scale) for row in rows]) == expected


@pytest.mark.parametrize(
    ("text", "signs"),
    [
        ("0.01 0.07; 0.07 0.49", (1, 0, 1)),
        ("1 0; 0 1e-12", (2, 0, 0)),
        ("1e50 1; 1 1e-50", (1, 0, 1)),
        ("sqrt(2) sqrt(6); sqrt(6) 3sqrt(2)", (1, 0, 1)),
        ("0 1 0; 1 0 0; 0 0 0", (1, 1, 1)),
    ],
)
def test_signature_and_rank_are_exact_for_typed_input(text, signs):
    assert exact.compute_signature(read_matrix(text)) == exact.Signature(*signs)
    assert exact.compute_rank(read_matrix(text)) == signs[0] + signs[1]


def test_the_largest_matrices_keep_their_rank():
    hilbert = ";".join(" ".join(f"1/{i + j + 1}" for j in range(12)) for i in range(12))
    sines = ";".join(" ".join(f"sin({i}+{j}^2)" for j in range(12)) for i in range(12))
    assert exact.compute_signature(read_matrix(hilbert)) == exact.Signature(12, 0, 0)
    assert exact.compute_rank(read_matrix(sines)) == 2


def test_leading_minors():
    assert exact.compute_leading_minors(read_matrix("2 -1 0; -1 2 -1; 0 -1 2")) == (2, 3, 4)
