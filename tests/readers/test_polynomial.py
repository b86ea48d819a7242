import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.maths import exact
from core.readers.matrix import read_matrix
from core.readers.polynomial import is_polynomial, read_polynomial, serialise_polynomial


@pytest.mark.parametrize(
    ("polynomial", "matrix"),
    [
        ("x^2+4xy+y^2", "1 2;2 1"),
        ("X**2 + 4*X*Y + Y**2", "1 2;2 1"),
        ("f(x, y) = x² − yx", "1 -1/2;-1/2 0"),
        ("z = 0.1x^2", "0.1 0;0 0"),
        ("（x＋y）^2/3", "1/3 1/3;1/3 1/3"),
        ("(x+1)^2 - 2x - 1", "1 0;0 0"),
        ("(x+sqrt(2)y)^2", "1 sqrt(2);sqrt(2) 2"),
        (r"x_1^2 - \frac{1}{2} x_{2} x_3", "1 0 0;0 0 -1/4;0 -1/4 0"),
        ("x₁² + 2x₁x₂", "1 1;1 0"),
        ("2xz", "0 0 1;0 0 0;1 0 0"),
    ],
)
def test_a_polynomial_gives_its_symmetric_matrix(polynomial, matrix):
    result = read_polynomial(polynomial)
    assert is_polynomial(polynomial)
    assert result.reals == read_matrix(matrix).reals == read_matrix(result.text).reals


def test_a_coefficient_that_is_transcendental_is_exact():
    assert exact.compute_rank(read_polynomial("(x + pi y)^2")) == 1


@pytest.mark.parametrize("text", ["1 2;3 4", "exp(1) 0;0 1", "np.array([[1]])", "1 x;2 3", "exp(2)"])
def test_a_matrix_is_not_a_polynomial(text):
    assert not is_polynomial(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        *((text, "degree 2") for text in ("x^3", "x^2+y", "x^2+1", "sin(x)y", "x^3/y", "2^x")),
        ("((x+y+z)^99)^99", "degree 2"),
        ("x^2/(y-y)", "degree 2"),
        ("x^2+w^2", "“w” is not known"),
        ("x1^2+x13^2", "x1 to x12"),
        ("x0^2+x1^2", "x1 to x12"),
        ("2x1^2+...+x4^2", "out of place"),
        ("x^2+y=1", "degree 2"),
        ("x^2+" * 600, "too long"),
        ("1e60x^2", "out of range"),
        ("9^9^9^9x^2", "too large"),
    ],
)
def test_invalid_quadratic_forms_are_rejected(text, message):
    with pytest.raises(InputError, match=message):
        read_polynomial(text)


@given(st.lists(st.fractions(-9, 9, max_denominator=20), min_size=4, max_size=4))
def test_serialisation_round_trips(entries):
    rows = exact.symmetrise([entries[:2], entries[2:]])
    assert read_polynomial(serialise_polynomial(rows)).reals == rows


@given(st.lists(st.sampled_from([*"xyz+-*/^()0129=²", "sqrt", "pi", "1e300", "x_1"]), max_size=12))
def test_any_text_gives_a_symmetric_matrix_or_an_input_error(tokens):
    with contextlib.suppress(InputError):
        assert exact.is_symmetric(read_polynomial("".join(tokens)))


@pytest.mark.parametrize(
    ("text", "size"), [("x1^2+x2^2+x3^2+x4^2", 4), ("x1^2+…+x4^2", 4), ("x₁² + x₂² + ... + x₁₂²", 12), ("y1^2+y2^2", 2)]
)
def test_a_sum_of_indexed_squares_is_the_identity(text, size):
    assert read_polynomial(text).reals == exact.build_identity(size)


def test_a_form_with_all_78_terms_round_trips():
    rows = exact.symmetrise([[(7 * i + j * j) % 19 - 9.5 for j in range(12)] for i in range(12)])
    assert read_polynomial(serialise_polynomial(rows)).reals == rows
