import numpy as np
import pytest
from hypothesis import example, given

from core.maths import exact
from core.maths.squares import complete_squares
from tests.maths.test_quadratic import generate_square_matrices


@given(generate_square_matrices(1, 5))
@example([[0, 1, 1], [0, 0, 1], [0, 0, 0]])
def test_the_squares_sum_to_the_form_and_obey_the_law_of_inertia(rows):
    symmetric = (np.array(rows) + np.transpose(rows)) / 2
    squares = [square for step in complete_squares(exact.symmetrise(rows)) for square in step.squares]
    coefficients = np.array([square.coefficient for square in squares], dtype=float)
    weights = np.array([square.weights for square in squares], dtype=float).reshape(-1, len(rows))
    assert weights.T * coefficients @ weights == pytest.approx(symmetric, abs=1e-9)
    values = np.linalg.eigvalsh(symmetric)
    assert sorted(np.sign(coefficients)) == np.sign(values[np.abs(values) > 1e-9]).tolist()
