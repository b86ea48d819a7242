"""Conversion between a quadratic form as text, such as x^2+4xy+y^2, and its symmetric matrix."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain

from ..errors import InputError
from ..maths import evaluate
from ..maths.exact import Rows
from ..maths.expression import Name, find_variables, fold_expression
from ..maths.matrix import Matrix
from ..maths.real import Real
from ..maths.surds import find_short_fraction, find_surd
from ..numbers import serialise_number
from ..text import _
from .expression import read_expression
from .matrix import MAX_SIZE, check_range
from .parser import MAX_LENGTH
from .tokens import normalise_symbols, truncate_for_message

MAX_POLYNOMIAL_LENGTH = 2000
_LETTER_NAMES = ("x", "y", "z")
_INDEXED_VARIABLE = re.compile(r"([xyz])_?\{?([0-9]+)")
_SQUARE_PATTERN = r"_?\{?([0-9]{1,2})\}?(?:\^2|²)"
_SQUARES_WITH_ELLIPSIS = re.compile(
    rf"([xyz]){_SQUARE_PATTERN}\s*\+\s*(?:\.\.\.|⋯|\\[cl]?dots)\s*(?=\+\s*\1{_SQUARE_PATTERN})"
)
_BRACKET_OR_SIGN = re.compile(r"[(){}]|(?<=[0-9xyz)}²])\s*[-+]")
_ASSIGNMENT_PREFIX = re.compile(r"\s*[a-z]\s*(?:\([^()]*\)\s*)?=")
_VARIABLE = re.compile(r"(?<![a-z])[xyz]+(?![a-z])")
_MAX_FRACTION_TERM = 10**100

type Monomial = tuple[int, ...]
"""The index of each variable in a product, in order: x·z is (0, 2)."""


def is_polynomial(text: str) -> bool:
    """Whether `text` is meant as a polynomial rather than a matrix."""
    prefix = normalise_symbols(text[:MAX_LENGTH]).strip().lower()
    return bool(_VARIABLE.search(prefix)) and not re.search(r"[;\[&\n]", prefix)


@dataclass(frozen=True)
class Equation:
    """xᵀAx = level."""

    matrix: Matrix
    """Symmetric. `reals` is exact; `cells` may be rounded."""
    form_text: str
    level_text: str
    """Empty if the text is a polynomial and not an equation."""


def read_polynomial(text: str) -> Matrix:
    """Return the symmetric matrix of a form in x, y and z, or in x1 to x12. It is at least 2×2."""
    return read_equation(text).matrix


def read_equation(text: str) -> Equation:
    """Read a quadratic form, or an equation whose terms have degree 2 or 0, such as 5x^2-4xy+8y^2=36."""
    if len(text) > MAX_POLYNOMIAL_LENGTH:
        message = _("“{text}” is too long: keep it within {limit} characters.")
        raise InputError(message.format(text=truncate_for_message(text), limit=MAX_POLYNOMIAL_LENGTH))
    formula = normalise_symbols(text).lower()
    if assignment := _ASSIGNMENT_PREFIX.match(formula):
        formula = formula[assignment.end() :]
    names = _choose_variable_names(formula)
    left_text, equals_sign, right_text = formula.partition("=")
    try:
        left, left_size = _expand_formula(left_text, names)
        right, right_size = _expand_formula(right_text if equals_sign else "0", names)
        terms = (left - right).terms
        level = -terms.pop((), Real(0)) if equals_sign else None
    except InputError:
        raise
    except ArithmeticError, ValueError:
        raise _create_degree_error(text) from None
    if any(len(monomial) != 2 for monomial in terms):
        raise _create_degree_error(text)
    indices = range(max(2, left_size, right_size))
    rows = tuple(
        tuple(terms.get((min(i, j), max(i, j)), Real(0)) / (1 if i == j else 2) for j in indices) for i in indices
    )
    for entry in chain(*rows, [level or Real(0)]):
        check_range(entry, text)
    matrix = Matrix(tuple(tuple(map(_serialise_coefficient, row)) for row in rows), rows)
    if level is None:
        return Equation(matrix, text.strip(), "")
    is_standard = left_size and not right_size and () not in left.terms
    return Equation(matrix, left_text.strip() if is_standard else matrix.text, _serialise_coefficient(level))


def list_variable_names(size: int) -> Sequence[str]:
    return _LETTER_NAMES[:size] if size <= len(_LETTER_NAMES) else [f"x{number}" for number in range(1, size + 1)]


def list_terms(symmetric: Rows) -> list[tuple[Real, int, int]]:
    """Return (coefficient, i, j) for each monomial xᵢxⱼ with i ≤ j."""
    pairs = ((i, j) for i in range(len(symmetric)) for j in range(i, len(symmetric)))
    return [(symmetric[i][j] * (1 if i == j else 2), i, j) for i, j in pairs]


def serialise_polynomial(symmetric: Rows) -> str:
    """Write a `symmetric` matrix as text that `read_polynomial` accepts."""
    text, names = "", list_variable_names(len(symmetric))
    for coefficient, i, j in list_terms(symmetric):
        if coefficient:
            magnitude = _serialise_coefficient(abs(coefficient))
            magnitude = "" if magnitude == "1" else f"({magnitude})" if re.search("[/(]", magnitude) else magnitude
            text += " − " if coefficient < 0 else " + "
            text += magnitude + names[i] + ("²" if i == j else names[j])
    return re.sub("^ − ", "−", text.removeprefix(" + ")) or "0"


def _choose_variable_names(formula: str) -> Sequence[str]:
    if not (variables := _INDEXED_VARIABLE.findall(formula)):
        return _LETTER_NAMES
    names = [f"{variables[0][0]}{number}" for number in range(1, MAX_SIZE + 1)]
    for letter, number in variables:
        if letter + number not in names:
            message = _("“{name}” is not a variable here: use x, y and z, or x1 to x{limit}. Write a power as x^2.")
            raise InputError(message.format(name=truncate_for_message(letter + number), limit=MAX_SIZE))
    return names


def _expand_formula(formula: str, names: Sequence[str]) -> tuple[_Polynomial, int]:
    """Return the polynomial, and the number, from 1, of the last variable that it mentions."""
    total, size = _Polynomial({}), 0
    for part in _split_sum(_SQUARES_WITH_ELLIPSIS.sub(_expand_ellipsis, formula)):
        tree = read_expression(part, names)
        size = max([size, *(names.index(name) + 1 for name in find_variables(tree))])
        total += fold_expression(
            tree,
            number=lambda value: _create_constant(Real(value)),
            name=lambda name: _resolve_name(name, names),
            call=lambda function, argument: _create_constant(evaluate.apply_function(function, argument.constant)),
        )
    return total, size


def _expand_ellipsis(match: re.Match[str]) -> str:
    """Replace the ellipsis of x1^2 + … + x4^2 with the squares between. Any other use of it is a syntax error."""
    letter, first, last = match[1], int(match[2]), int(match[3])
    if last <= first or match.string[: match.start()].rstrip()[-1:] not in "+(":
        return match[0]
    return "+".join(f"{letter}{number}^2" for number in range(first, last))


def _split_sum(formula: str) -> Iterator[str]:
    """Cut between terms, into parts that are short enough for the parser. A full 12×12 form has 78 terms."""
    start = last_cut = depth = 0
    for match in _BRACKET_OR_SIGN.finditer(formula + "+"):
        depth += (match[0] in "({") - (match[0] in ")}")
        if not depth and match[0][-1] in "+-":
            if match.start() - start > MAX_LENGTH and last_cut > start:
                yield formula[start:last_cut]
                start = last_cut
            last_cut = match.start()
    yield formula[start:]


def _create_degree_error(text: str) -> InputError:
    message = _("“{text}” is not a quadratic form: give every term degree 2, like x^2 or 4xy.")
    return InputError(message.format(text=truncate_for_message(text)))


def _serialise_coefficient(value: Real) -> str:
    """Exact for short fractions and surds; other values, such as π, are rounded."""
    if value == Fraction(serialise_number(value)):
        return serialise_number(value)
    fraction = find_short_fraction(value) if value.rounded else value.value
    if fraction and max(abs(fraction.numerator), fraction.denominator) < _MAX_FRACTION_TERM:
        return str(fraction)
    if surd := find_surd(value):
        root = f"{'+' if surd.sign > 0 else '-'}sqrt({surd.square})"
        return f"{surd.rational}{root}" if surd.rational else root.removeprefix("+")
    return serialise_number(value)


@dataclass(frozen=True)
class _Polynomial:
    """A polynomial of degree at most 2. An operation with any other result raises ValueError."""

    terms: dict[Monomial, Real]

    @property
    def constant(self) -> Real:
        if any(self.terms):
            raise ValueError(f"expected a constant, got monomials {list(self.terms)}")
        return self.terms.get((), Real(0))

    def __add__(self, other: _Polynomial) -> _Polynomial:
        return _collect_terms([*self.terms.items(), *other.terms.items()])

    def __mul__(self, other: _Polynomial) -> _Polynomial:
        return _collect_terms(
            (tuple(sorted(left + right)), x * y) for left, x in self.terms.items() for right, y in other.terms.items()
        )

    def __neg__(self) -> _Polynomial:
        return self * _create_constant(Real(-1))

    def __sub__(self, other: _Polynomial) -> _Polynomial:
        return self + -other

    def __truediv__(self, other: _Polynomial) -> _Polynomial:
        return self * _create_constant(1 / other.constant)

    def __pow__(self, other: _Polynomial) -> _Polynomial:
        if any(self.terms) and other.constant in (1, 2):
            return self if other.constant == 1 else self * self
        return _create_constant(evaluate.compute_power(self.constant, other.constant))


def _collect_terms(terms: Iterable[tuple[Monomial, Real]]) -> _Polynomial:
    totals: dict[Monomial, Real] = defaultdict(lambda: Real(0))
    for monomial, coefficient in terms:
        if len(monomial) > 2:
            raise ValueError(f"expected degree at most 2, got {len(monomial)}")
        totals[monomial] += coefficient
    return _Polynomial({monomial: total for monomial, total in totals.items() if total})


def _create_constant(value: Real) -> _Polynomial:
    return _collect_terms([((), value)])


def _resolve_name(name: str, variables: Sequence[str]) -> _Polynomial:
    if name in variables:
        return _Polynomial({(variables.index(name),): Real(1)})
    return _create_constant(evaluate.evaluate_expression(Name(name)))
