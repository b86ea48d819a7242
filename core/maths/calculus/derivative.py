"""Symbolic differentiation.

Like terms and like factors are collected, and products are never expanded. That bounds the running
time on untrusted input, which a computer algebra system does not guarantee.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import reduce

from ..evaluate import evaluate_expression
from ..expression import Call, Expression, Name, Negative, Number, Operation, find_variables

ZERO, ONE, TWO = (Number(Fraction(n)) for n in range(3))
type _Powers = dict[Expression, int]

_DERIVATIVES: dict[str, Callable[[Expression], Expression]] = {
    "sqrt": lambda u: _divide_trees(Number(Fraction(1, 2)), Call("sqrt", u)),
    "exp": lambda u: Call("exp", u),
    "log": lambda u: _divide_trees(ONE, u),
    "abs": lambda u: _divide_trees(u, Call("abs", u)),
    "sin": lambda u: Call("cos", u),
    "cos": lambda u: Negative(Call("sin", u)),
    "tan": lambda u: _divide_trees(ONE, _build_square(Call("cos", u))),
    "asin": lambda u: _divide_trees(ONE, Call("sqrt", Operation("-", ONE, _build_square(u)))),
    "acos": lambda u: Negative(_DERIVATIVES["asin"](u)),
    "atan": lambda u: _divide_trees(ONE, Operation("+", ONE, _build_square(u))),
    "sinh": lambda u: Call("cosh", u),
    "cosh": lambda u: Call("sinh", u),
    "tanh": lambda u: _divide_trees(ONE, _build_square(Call("cosh", u))),
}


def differentiate_expression(tree: Expression, variable: str) -> Expression:
    """Return ∂`tree`/∂`variable`, valid wherever both `tree` and the result are defined."""
    match tree:
        case Negative(u):
            return _multiply_trees(Negative(differentiate_expression(u, variable)))
        case Call(function, u):
            return _multiply_trees(differentiate_expression(u, variable), _DERIVATIVES[function](u))
        case Operation(symbol, u, v):
            du, dv = differentiate_expression(u, variable), differentiate_expression(v, variable)
            return _differentiate_operation(symbol, u, v, du, dv)
    return ONE if tree == Name(variable) else ZERO


def evaluate_rational(tree: Expression) -> Fraction | None:
    """Return the value of a constant rational expression, such as (1 + 1/3), or else None."""
    if find_variables(tree):
        return None
    value = evaluate_expression(tree)
    return None if value.rounded else value.value


def _differentiate_operation(symbol: str, u: Expression, v: Expression, du: Expression, dv: Expression) -> Expression:
    if symbol in "+-":
        return _add_trees(du, dv if symbol == "+" else Negative(dv))
    if symbol == "*":
        return _add_trees(_multiply_trees(du, v), _multiply_trees(u, dv))
    if symbol == "/":
        return _add_trees(
            _multiply_trees(_divide_trees(du, v)), _multiply_trees(Negative(u), _divide_trees(dv, _build_square(v)))
        )
    exponent = evaluate_rational(v)
    reduced_exponent = Operation("-", v, ONE) if exponent is None else Number(exponent - 1)
    logarithm = ONE if u == Name("e") else Call("log", u)
    return _add_trees(
        _multiply_trees(v, du, Operation("^", u, reduced_exponent)),
        _multiply_trees(dv, Operation("^", u, v), logarithm),
    )


def _divide_trees(numerator: Expression, denominator: Expression) -> Expression:
    return Operation("/", numerator, denominator)


def _build_square(base: Expression) -> Expression:
    return Operation("^", base, TWO)


def _multiply_trees(*factors: Expression) -> Expression:
    return ZERO if ZERO in factors else _build_product(*_collect_factors(*factors))


def _add_trees(left: Expression, right: Expression) -> Expression:
    like_terms: dict[frozenset, tuple[Fraction, _Powers]] = {}
    for term in (*_iterate_terms(left), *_iterate_terms(right)):
        coefficient, powers = _collect_factors(term)
        key = frozenset(powers.items())
        like_terms[key] = (coefficient + like_terms.get(key, (0, powers))[0], powers)
    total: Expression = ZERO
    for coefficient, powers in like_terms.values():
        if total == ZERO:
            total = _build_product(coefficient, powers)
        elif coefficient:
            sign = "+" if coefficient > 0 else "-"
            total = Operation(sign, total, _build_product(abs(coefficient), powers))
    return total


def _iterate_terms(tree: Expression) -> Iterator[Expression]:
    match tree:
        case Operation("+" | "-" as sign, left, right):
            yield from _iterate_terms(left)
            yield from _iterate_terms(right if sign == "+" else Negative(right))
        case Negative(operand):
            yield from map(Negative, _iterate_terms(operand))
        case _:
            yield tree


def _collect_factors(*factors: Expression) -> tuple[Fraction, _Powers]:
    """Return the rational coefficient of a product, and the integer exponent of each other factor."""
    coefficient = Fraction(1)
    powers: _Powers = {}
    pending = [(factor, 1) for factor in reversed(factors)]
    while pending:
        factor, power = pending.pop()
        match factor:
            case Number(value) if power == 1 or (power == -1 and value):
                coefficient *= value**power
            case Negative(operand):
                coefficient *= -1 if power % 2 else 1
                pending.append((operand, power))
            case Operation("*" | "/" as symbol, left, right):
                pending += [(right, power if symbol == "*" else -power), (left, power)]
            case Operation("^", base, Number(value)) if value.denominator == 1:
                pending.append((base, power * value.numerator))
            case _:
                powers[factor] = powers.get(factor, 0) + power
    return coefficient, {base: power for base, power in powers.items() if power}


def _build_product(coefficient: Fraction, powers: _Powers) -> Expression:
    if not coefficient:
        return ZERO
    numerator: list[Expression] = [] if abs(coefficient) == 1 else [Number(abs(coefficient))]
    denominator: list[Expression] = []
    for base in sorted(powers, key=lambda base: base.name if isinstance(base, Name) else "~"):
        exponent = Number(Fraction(abs(powers[base])))
        factor = base if exponent == ONE else Operation("^", base, exponent)
        (numerator if powers[base] > 0 else denominator).append(factor)
    tree = (
        _divide_trees(_chain_factors(numerator), _chain_factors(denominator))
        if denominator
        else _chain_factors(numerator)
    )
    return tree if coefficient > 0 else Negative(tree)


def _chain_factors(factors: list[Expression]) -> Expression:
    return reduce(lambda left, right: Operation("*", left, right), factors or [ONE])
