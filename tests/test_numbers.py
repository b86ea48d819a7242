import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.numbers import format_distinct, format_fixed, format_number, format_percent, format_vector, serialise_number


@pytest.mark.parametrize(
    ("actual", "expected"),
    [
        (format_number(-0.0), "0"),
        (format_number(1.2e-17, scale=1), "0"),
        (format_number(1e-12), "1×10⁻¹²"),
        (format_number(-2.50), "−2.5"),
        (format_number(123456), "123456"),
        (format_number(float("nan")), "undefined"),
        (format_vector([1, 1e-17]), "(1, 0)"),
        (format_fixed(-0.001), "0.00"),
        (format_distinct(1.0002, 1), "1.0002"),
        (format_distinct(90, 90, 180), "90"),
        (format_percent(0.99996), "99.996%"),
    ],
)
def test_number_formatting(actual, expected):
    assert actual == expected


@given(st.floats(-1e50, 1e50, allow_subnormal=False))
def test_serialised_number_round_trips(value):
    assert float(serialise_number(value)) == pytest.approx(value, rel=1e-11, abs=0)
