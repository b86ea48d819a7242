import math
from fractions import Fraction

import pytest

from core.errors import InputError
from core.maths.evaluate import evaluate_expression
from core.maths.real import Real
from core.readers.expression import read_constant, read_expression


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1e-8", "1/100000000"),
        ("-2^2", "-4"),
        ("2^3^2", "512"),
        ("2**-1", "1/2"),
        ("1/3/4", "1/12"),
        ("50%", "1/2"),
        ("(-8)^(1/3)", "-2"),
        ("|1-|−3||", "2"),
        ("cos(90°)", "0"),
        (r"\sin 30^\circ", "1/2"),
        ("sin²(1)+cos²(1)", "1"),
        ("√2·√8", "4"),
        ("ln(e^3)+log10(100)", "5"),
        ("4 atan(1)/π", "1"),
    ],
)
def test_a_rational_value_is_exact_however_it_is_written(text, value):
    number = read_constant(text)
    assert (number.value, number.rounded) == (Fraction(value), False)


@pytest.mark.parametrize(
    ("text", "value"), [("sqrt(2)/2", 0.5**0.5), ("cos 30", math.cos(30)), ("2e^2", 2 * math.e**2)]
)
def test_an_irrational_value_agrees_with_floats(text, value):
    assert float(read_constant(text)) == pytest.approx(value, rel=1e-15)


def test_multiplication_may_be_implicit():
    tree = read_expression("x² + 4xy - 1/2y(x+1)", "xy")
    assert evaluate_expression(tree, {"x": Real(3), "y": Real(5)}) == 9 + 60 - 10


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x/(1-1)", "divides by zero"),
        ("tan(90°)", "divides by zero"),
        ("x+sqrt(-1)", "not a real number"),
        ("x^101", "too high a power"),
        ("x+9^9^9^9", "too large"),
        ("1e999999999", "too large"),
        ("(" * 99 + "x" + ")" * 99, "nested too deeply"),
        ("(x+1", "left open"),
        ("x+", "stops short"),
        ("x 2", "out of place"),
        ("sin^-1 x", "unclear"),
        ("z", "“z” is not known"),
        ("__import__('os')", "out of place"),
    ],
)
def test_an_error_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_expression(text, "xy")
