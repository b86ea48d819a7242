"""Expression trees, and a fold that evaluates them in any number system."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

CONSTANTS = ("pi", "e")
# `log` is the natural logarithm. The reader writes sec, ln, log10 and the like in terms of these.
FUNCTIONS = (*("sqrt", "exp", "log", "abs"), *("sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh"))


@dataclass(frozen=True)
class Number:
    value: Fraction


@dataclass(frozen=True)
class Name:
    """A variable, or one of CONSTANTS."""

    name: str


@dataclass(frozen=True)
class Negative:
    operand: Expression


@dataclass(frozen=True)
class Call:
    """One of FUNCTIONS."""

    function: str
    argument: Expression


@dataclass(frozen=True)
class Operation:
    """One of + - * / ^."""

    symbol: str
    left: Expression
    right: Expression


type Expression = Number | Name | Negative | Call | Operation


def fold_expression[T](
    tree: Expression,
    *,
    number: Callable[[Fraction], T],
    name: Callable[[str], T],
    call: Callable[[str, T], T],
    power: Callable[[T, T], T] = operator.pow,
) -> T:
    """Evaluate in post-order. Negation and + − × ÷ are the number system's own operators."""
    operations: dict[str, Callable[[Any, Any], T]] = {
        "+": operator.add,
        "-": operator.sub,
        "*": operator.mul,
        "/": operator.truediv,
        "^": power,
    }

    def visit_node(node: Expression) -> Any:
        match node:
            case Number(value):
                return number(value)
            case Name(text):
                return name(text)
            case Negative(operand):
                return -visit_node(operand)
            case Call(function, argument):
                return call(function, visit_node(argument))
            case Operation(symbol, left, right):
                return operations[symbol](visit_node(left), visit_node(right))

    return visit_node(tree)


def get_children(tree: Expression) -> tuple[Expression, ...]:
    match tree:
        case Negative(child) | Call(_, child):
            return (child,)
        case Operation(_, left, right):
            return left, right
    return ()


def find_variables(tree: Expression) -> frozenset[str]:
    if isinstance(tree, Name) and tree.name not in CONSTANTS:
        return frozenset([tree.name])
    return frozenset().union(*map(find_variables, get_children(tree)))
