import tracemalloc

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from core.maths.floats import compute_leading_signs, normalise_signs


@given(arrays(float, array_shapes(min_dims=2, max_dims=2), elements=st.integers(-2, 2)))
def test_first_largest_entry_of_each_row_becomes_positive(vectors):
    expected = [-1 if row[np.abs(row).argmax()] < 0 else 1 for row in vectors]
    assert compute_leading_signs(vectors).tolist() == expected
    assert np.array_equal(normalise_signs(vectors.copy()), (vectors.T * expected).T)


def test_rounding_error_does_not_break_a_tie():
    assert compute_leading_signs(np.array([[1, -1 - 1e-12], [1, -1 - 1e-6]])).tolist() == [1, -1]


def test_signs_are_fixed_without_copying_the_matrix():
    vectors = np.random.default_rng(0).standard_normal((1000, 1000), dtype=np.float32)
    tracemalloc.start()
    try:
        assert normalise_signs(vectors) is vectors
        assert tracemalloc.get_traced_memory()[1] < vectors.nbytes / 10
    finally:
        tracemalloc.stop()
