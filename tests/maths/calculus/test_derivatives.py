from fractions import Fraction

import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.maths.calculus.critical import find_critical_points
from core.maths.calculus.expansion import compute_expansion
from core.maths.calculus.function import compile_function
from core.maths.expression import FUNCTIONS
from core.readers.expression import read_constant, read_expression

formulas = st.recursive(
    st.sampled_from(["x", "y", "x", "y", "2", "(1/3)"]),
    lambda children: st.one_of(
        st.builds("({} {} {})".format, children, st.sampled_from("+-*"), children),
        st.builds("({} / (4 + {}^2))".format, children, children),
        st.builds("(-{})".format, children),
        st.builds("({}^{})".format, children, st.sampled_from("023")),
        st.builds("{}({})".format, st.sampled_from(["sin", "cos", "atan"]), children),
    ),
    max_leaves=6,
)


def compile_text(text):
    return compile_function(read_expression(text, "xy"))


def expand_text(text, x, y):
    return compute_expansion(compile_text(text), (read_constant(str(x)), read_constant(str(y))))


def assert_matches_sympy(text):
    x, y = sympy.symbols("x y", real=True)
    f = sympy.sympify(text, {"x": x, "y": y, "e": sympy.E})
    expected = [f, f.diff(x), f.diff(y), f.diff(x, x), f.diff(x, y), f.diff(y, y)]
    expected = [float(formula.subs({x: 0.3, y: 0.7})) for formula in expected]
    approximation = pytest.approx(expected, rel=1e-9, abs=1e-9)
    assert list(map(float, expand_text(text, 0.3, 0.7).values)) == approximation
    assert compile_text(text).evaluate_point((0.3, 0.7), 2) == approximation
    assert compile_text(text).evaluate_arrays([0.3], [0.7], 2).ravel() == approximation


@given(formulas)
def test_any_formula_has_the_derivatives_that_sympy_finds(text):
    assert_matches_sympy(text)


@pytest.mark.parametrize(
    "text",
    [
        *(f"{name}(x*y^2 + x/2)" for name in FUNCTIONS),
        *("x^y", "2^(x*y)", "e^(-x^2)", "x^pi*y^-2", "(x*y)^(3/2)", "(-2*x/y)^3*x", "x/(x*y)/y"),
    ],
)
def test_each_rule_agrees_with_sympy(text):
    assert_matches_sympy(text)


def test_derivatives_are_exact_where_floats_would_cancel():
    result = expand_text("(x + 1e20)^2 - 1e40 - 2e20 x + y/3", 0.1, 1)
    assert result.values == (Fraction(103, 300), Fraction(1, 5), Fraction(1, 3), 2, 0, 0)


def test_an_odd_root_of_a_negative_number_is_real_in_every_arithmetic():
    text, expected = "cbrt(x) + y^(2/3)", pytest.approx([2, 1 / 12, -1 / 3, 1 / 144, 0, -1 / 72])
    assert list(map(float, expand_text(text, -8, -8).values)) == expected
    assert compile_text(text).evaluate_point((-8, -8), 2) == expected
    assert compile_text(text).evaluate_arrays(-8, -8, 2) == expected


@pytest.mark.parametrize(
    ("text", "x", "y", "kind"),
    [
        ("x^2 + 1e-30y^2", 0, 0, "minimum"),
        ("sin(x) + cos(y)", "pi/2", 0, "maximum"),
        ("sin(x) + cos(y)", 1.57079632679, 3.14159265359, "saddle"),
        ("sin(x) + cos(y)", 1.5708, 0, None),
        ("x^3 - 3xy^2", 0, 0, "inconclusive"),
        ("x^4 + y^4", 0, 0, "inconclusive"),
        ("(0.1x + 0.3y)^2", 3, -1, "inconclusive"),
        ("(x - 1)^3 + y^2", 1.00000000001, 0, None),
        ("1e-40(x^2 + y^2)", 1, 1, None),
    ],
)
def test_the_second_derivative_test(text, x, y, kind):
    assert expand_text(text, x, y).critical_kind == kind


@pytest.mark.parametrize(
    ("text", "value_count", "overflowed"),
    [
        ("ln(x) + y", 0, False),
        ("0 ln(x - 1)", 0, False),
        ("x/x", 0, False),
        ("|x| + y", 1, False),
        ("sqrt(x^2 + y^2)", 1, False),
        ("x^1.5", 3, False),
        ("|x|^2", 6, False),
        ("9^(x - x + 99^99)", 0, True),
        ("((((9 + x)^100)^100)^100)^100", 0, True),
    ],
)
def test_an_expansion_stops_at_the_highest_defined_order(text, value_count, overflowed):
    result = expand_text(text, 0, 0)
    assert (len(result.values), result.overflowed) == (value_count, overflowed)


@pytest.mark.parametrize("text", ["xy" * 150, "^".join("xy" * 14), "tan(x" * 24 + ")" * 24])
def test_an_oversized_formula_is_rejected(text):
    with pytest.raises(InputError, match="too long"):
        compile_text(text)


def test_himmelblau_has_four_minima_four_saddles_and_a_maximum():
    result = find_critical_points(compile_text("(x^2+y-11)^2 + (x+y^2-7)^2"), 5)
    assert sorted(point.kind for point in result) == ["maximum", *["minimum"] * 4, *["saddle"] * 4]
    minima = sorted(point.point for point in result if point.kind == "minimum")
    published = [(-3.779310, -3.283186), (-2.805118, 3.131312), (3, 2), (3.584428, -1.848126)]
    assert np.allclose(minima, published, atol=1e-6)


def test_a_degenerate_critical_point_is_never_classified():
    assert find_critical_points(compile_text("x^3 + y^2"), 2) == []
