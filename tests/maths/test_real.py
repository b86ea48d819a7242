from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from core.maths.matrix import Matrix
from core.maths.real import MAX_BITS, Real
from core.readers.matrix import read_matrix

positive_fractions = st.fractions(min_value=Fraction(1, 1000))


@given(st.fractions(), positive_fractions)
def test_fractions_stay_exact(x, y):
    result = (Real(x) - y) * x / y + Real(y) ** -2
    assert (result.value, result.rounded) == ((x - y) * x / y + y**-2, False)


@given(positive_fractions, positive_fractions)
def test_roots_cancel_exactly_but_a_small_difference_survives(x, y):
    product, root = Real(x).sqrt() * Real(y).sqrt(), Real(x * y).sqrt()
    assert (product - root).sign == 0
    assert product < root * (1 + Fraction(1, 10**100))


def test_repeated_squaring_has_bounded_bit_length():
    number = Real(1 + Fraction(1, 10**9)) ** 10**9
    assert number.value.denominator.bit_length() <= 2 * MAX_BITS
    assert round(float(number), 6) == 2.718282


@given(st.lists(st.floats(allow_nan=False) | st.fractions(), min_size=1, max_size=3))
def test_computed_matrix_round_trips_through_text(row):
    matrix = Matrix.from_rows([row])
    assert read_matrix(matrix.text).reals == matrix.reals
