"""Text to a validated expression tree. No input is executed, and every size is bounded."""

from collections.abc import Sequence

from ..errors import InputError
from ..maths.evaluate import evaluate_expression
from ..maths.expression import Expression, Operation, find_variables, get_children
from ..maths.real import Real
from ..text import _
from .parser import create_range_error, parse_expression
from .tokens import truncate_for_message

MAX_EXPONENT = 100
"""Applies to a power whose base contains a variable."""


def read_expression(text: str, variables: Sequence[str] = ()) -> Expression:
    """Parse a formula in lower-case `variables`. Raise InputError unless every constant subexpression is finite."""
    text = text.strip()
    tree = parse_expression(text, tuple(variables))
    _check_constants(tree, text)
    return tree


def read_constant(text: str) -> Real:
    return _evaluate_constant(parse_expression(text.strip(), ()), text)


def _check_constants(tree: Expression, text: str) -> None:
    if not find_variables(tree):
        _evaluate_constant(tree, text)
        return
    for child in get_children(tree):
        _check_constants(child, text)
    if isinstance(tree, Operation) and not find_variables(tree.right):
        right = _evaluate_constant(tree.right, text)
        if tree.symbol == "/" and not right:
            raise _create_zero_division_error(text)
        if tree.symbol == "^" and abs(right) > MAX_EXPONENT:
            message = _("“{text}” has too high a power: keep powers within {limit}.")
            raise InputError(message.format(text=truncate_for_message(text), limit=MAX_EXPONENT))


def _evaluate_constant(tree: Expression, text: str) -> Real:
    try:
        return evaluate_expression(tree)
    except ZeroDivisionError:
        raise _create_zero_division_error(text) from None
    except OverflowError:
        raise create_range_error(text) from None
    except ValueError:
        message = _("“{text}” is not a real number: check what is inside each root and function.")
        raise InputError(message.format(text=truncate_for_message(text))) from None


def _create_zero_division_error(text: str) -> InputError:
    message = _("“{text}” divides by zero: change what it divides by.")
    return InputError(message.format(text=truncate_for_message(text)))
