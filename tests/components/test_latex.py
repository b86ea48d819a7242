import numpy as np
import pytest

from core.components import latex
from core.components.numpy_source import format_numpy_array
from core.readers.expression import read_constant
from core.readers.matrix import read_matrix


@pytest.mark.parametrize(
    ("text", "sign", "expected"),
    [
        ("-7/3", "=", r"-\frac{7}{3}"),
        ("0.7", "=", "0.7"),
        ("1e-12", "=", r"1\times 10^{-12}"),
        ("sqrt(2)*sqrt(2)/3", "=", r"\frac{2}{3}"),
        ("cos(30°)", "=", r"\frac{\sqrt{3}}{2}"),
        ("2/(1+sqrt(5))+1", "=", r"\frac{1 + \sqrt{5}}{2}"),
        ("sqrt(3+sqrt(5))", "=", r"\sqrt{3 + \sqrt{5}}"),
        ("pi", r"\approx", "3.142"),
        ("sqrt(2)+1e-45", r"\approx", "1.414"),
        ("1/3+1e-45", r"\approx", "0.3333"),
    ],
)
def test_number_is_typeset_exactly_only_if_its_exact_form_is_short(text, sign, expected):
    number = read_constant(text)
    assert (latex.choose_relation(number), latex.typeset_number(number)) == (sign, expected)


@pytest.mark.parametrize(
    ("matrix", "body"),
    [
        (read_matrix("0.8 0.5; 0.2 0.5"), r"0.8 & 0.5 \\ 0.2 & 0.5"),
        (read_matrix("1/2 sqrt(2)"), r"\frac{1}{2} & \sqrt{2}"),
        (read_matrix("1/2 pi 1e-20"), r"0.5 & 3.142 & 1\times 10^{-20}"),
        (np.array([[1.2e-17, -0.5]]), "0 & -0.5"),
    ],
)
def test_matrix_uses_one_notation(matrix, body):
    assert latex.typeset_matrix(matrix) == rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"


def test_sums_drop_ones_and_zeros():
    terms = [(-1, "x^2"), (0, "xy"), (read_constant("1+sqrt(2)"), "y"), (-1, "")]
    assert latex.typeset_sum(terms) == r"- x^2 + \left(1 + \sqrt{2}\right) y - 1"
    assert latex.typeset_sum([(0, "x")]) == "0"


def test_numpy_source_preserves_every_digit():
    matrix = read_matrix("1/3 sqrt(2); -1e-50 1e50")
    scope = {"np": np}
    exec("A = " + format_numpy_array(matrix), scope)  # noqa: S102
    assert np.array_equal(scope["A"], matrix.array)
