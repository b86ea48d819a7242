from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.readers.answer import read_answer, read_proportion


@pytest.mark.parametrize(
    "text",
    [
        *("1 -2", "1,-2", "(1, −2)", "[1; -2]", "[[1], [-2]]", "1\n-2", "（1，-2）", "<1, -2>"),
        *("⟨1, -2⟩", "(1, -2)^T", "(1, -2)ᵀ", "[1 -2]'", "v = (1, -2)", "v₁=(1,-2)", "-(-1, 2)"),
        *("1/2 (2,-4)", "(2, -4)/2", "(1/√4)(2, -4)", "0.5*[2, -4]", "1 -sqrt(4)", "1,0 -2,0"),
        *(r"\begin{bmatrix} 1 \\ -2 \end{bmatrix}", "np.array([1., -2.])", "sqrt(1), -sqrt(4)"),
    ],
)
def test_a_vector_may_be_written_in_many_ways(text):
    assert read_answer(text, 2).values.tolist() == [1, -2]


@pytest.mark.parametrize(
    ("text", "value", "tolerance"),
    [
        ("3", 3, 0),
        ("3.", 3, 0),
        ("λ = −1/4", -0.25, 0),
        ("√2", 2**0.5, 0),
        ("≈ 1.41", 1.41, 0.005),
        ("1,410", None, None),
        ("-1,5", -1.5, 0.05),
        ("1.50", 1.5, 0.005),
        ("2.9999999999999996", 3, 1e-6),
        ("2*1.5", 3, 0.015),
    ],
)
def test_only_a_decimal_may_have_been_rounded(text, value, tolerance):
    if value is None:
        with pytest.raises(InputError, match="decimals or thousands"):
            read_answer(text, 1)
    else:
        number = read_answer(text, 1)
        assert (number.values[0], number.tolerance[0]) == pytest.approx((value, tolerance))


@pytest.mark.parametrize("text", ["0.77", "77%", "77 %", "77", "７７％"])
def test_a_proportion_is_a_fraction_or_a_percentage(text):
    proportion = read_proportion(text)
    assert (proportion.values[0], proportion.tolerance[0]) == pytest.approx((0.77, 0.005))


@pytest.mark.parametrize("text", ["1", "1 2 3", "1 2; 3 4"])
def test_a_vector_of_the_wrong_size_raises_input_error(text):
    with pytest.raises(InputError, match="is not a vector of 2 numbers"):
        read_answer(text, 2)


@given(st.text("0123456789 .,;()[]/*-+e%√=T^<>", max_size=20), st.integers(1, 3))
def test_any_text_is_parsed_or_raises_input_error(text, size):
    with suppress(InputError):
        answer = read_answer(text, size)
        assert answer.values.shape == answer.tolerance.shape == (size,)
        assert np.isfinite([answer.values, answer.tolerance]).all()
