"""Tokens to an expression tree, within limits on length and depth."""

import re
from collections.abc import Callable
from fractions import Fraction

from ..errors import InputError
from ..maths.evaluate import MAX_POWER_OF_TEN
from ..maths.expression import CONSTANTS, FUNCTIONS, Call, Expression, Name, Negative, Number, Operation
from ..text import _
from .tokens import NUMBER_PATTERN, generate_tokens, truncate_for_message

MAX_LENGTH = 300
MAX_DEPTH = 30

_CLOSING_BRACKETS = {"(": ")", "{": "}", "|": "|"}


def _build_integer(value: int) -> Number:
    return Number(Fraction(value))


_DERIVED_FUNCTIONS: dict[str, Callable[[Expression], Expression]] = {
    "ln": lambda x: Call("log", x),
    "log2": lambda x: Operation("/", Call("log", x), Call("log", _build_integer(2))),
    "log10": lambda x: Operation("/", Call("log", x), Call("log", _build_integer(10))),
    "cbrt": lambda x: Operation("^", x, Number(Fraction(1, 3))),
    "sec": lambda x: Operation("/", _build_integer(1), Call("cos", x)),
    "csc": lambda x: Operation("/", _build_integer(1), Call("sin", x)),
    "cot": lambda x: Operation("/", Call("cos", x), Call("sin", x)),
    "arcsin": lambda x: Call("asin", x),
    "arccos": lambda x: Call("acos", x),
    "arctan": lambda x: Call("atan", x),
    "sind": lambda x: Call("sin", _convert_degrees(x)),
    "cosd": lambda x: Call("cos", _convert_degrees(x)),
    "tand": lambda x: Call("tan", _convert_degrees(x)),
}
FUNCTION_NAMES = (*FUNCTIONS, *_DERIVED_FUNCTIONS)


def parse_expression(text: str, variables: tuple[str, ...]) -> Expression:
    return _Parser(text, variables).parse_formula()


def create_range_error(text: str) -> InputError:
    message = _("“{text}” is too large or too small to work with: use a milder power.")
    return InputError(message.format(text=truncate_for_message(text)))


def _convert_degrees(angle: Expression) -> Expression:
    return Operation("*", Operation("/", angle, _build_integer(180)), Name("pi"))


class _Parser:
    """Recursive descent, one method for each level of precedence, lowest first."""

    def __init__(self, text: str, variables: tuple[str, ...]) -> None:
        self.text, self.variables = text, variables
        self.token_stack: list[str] = []
        if not text:
            raise InputError(_("Nothing is typed here: enter a number or a formula."))
        if len(text) > MAX_LENGTH:
            raise self.create_error(_("“{text}” is too long: keep it within {limit} characters."))
        self.names = (*variables, *CONSTANTS)
        self.token_stack = list(generate_tokens(text, (*self.names, *FUNCTION_NAMES, "frac")))[::-1]
        self.open_brackets: list[str] = []
        self.depth = 0

    @property
    def next_token(self) -> str:
        return self.token_stack[-1] if self.token_stack else ""

    def parse_formula(self) -> Expression:
        tree = self.parse_sum()
        if self.token_stack:
            raise self.create_syntax_error()
        return tree

    def parse_sum(self) -> Expression:
        tree = self.parse_product()
        while self.next_token in ("+", "-"):
            tree = Operation(self.token_stack.pop(), tree, self.parse_product())
        return tree

    def parse_product(self) -> Expression:
        tree = self.parse_unary()
        while self.next_token in ("*", "/") or self.has_implicit_factor():
            symbol = self.token_stack.pop() if self.next_token in ("*", "/") else "*"
            tree = Operation(symbol, tree, self.parse_unary())
        return tree

    def has_implicit_factor(self) -> bool:
        """As in 2xy or 2√3. A number is never one: "2 3" and "x2" are more likely typing errors."""
        if self.next_token == "|":
            return self.open_brackets[-1:] != ["|"]
        return self.next_token in (*self.names, *FUNCTION_NAMES, "(", "{", "√", "frac")

    def parse_unary(self) -> Expression:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise self.create_error(_("“{text}” is nested too deeply: write it more simply."))
        if self.next_token in ("+", "-"):
            tree = self.parse_unary() if self.token_stack.pop() == "+" else Negative(self.parse_unary())
        else:
            tree = self.parse_power()
        self.depth -= 1
        return tree

    def parse_power(self) -> Expression:
        tree = self.parse_atom()
        if self.accept_token("°"):
            tree = _convert_degrees(tree)
        elif self.accept_token("%"):
            tree = Operation("/", tree, _build_integer(100))
        return Operation("^", tree, self.parse_unary()) if self.accept_token("^") else tree

    def parse_atom(self) -> Expression:
        if re.fullmatch(NUMBER_PATTERN, self.next_token):
            return self.parse_number(self.token_stack.pop())
        if self.next_token in self.names:
            return Name(self.token_stack.pop())
        if self.next_token in FUNCTION_NAMES:
            return self.parse_call(self.token_stack.pop())
        if self.accept_token("√"):
            return Call("sqrt", self.parse_brackets() if self.next_token in _CLOSING_BRACKETS else self.parse_unary())
        if self.accept_token("frac"):
            return Operation("/", self.parse_brackets(), self.parse_brackets())
        return self.parse_brackets()

    def parse_number(self, token: str) -> Number:
        if abs(int(token.partition("e")[2] or 0)) > MAX_POWER_OF_TEN:
            raise create_range_error(self.text)
        if self.next_token == "e" and self.token_stack[-2:-1] != ["^"]:
            raise self.create_error(_("“{text}” is unclear: write 2e-3 for 0.002, or 2*e for twice e."))
        return Number(Fraction(token))

    def parse_call(self, function: str) -> Expression:
        exponent = None
        if self.accept_token("^"):
            exponent = self.parse_brackets() if self.next_token in _CLOSING_BRACKETS else self.parse_unary()
            if not isinstance(exponent, Number):  # sin⁻¹ x could be arcsin x or 1/sin x
                raise self.create_error(_("“{text}” is unclear: write asin(x) or 1/sin(x) instead."))
        if self.next_token in _CLOSING_BRACKETS:
            argument = self.parse_brackets()
        else:
            argument = self.parse_unary()
            while function != "sqrt" and self.next_token in self.names:
                argument = Operation("*", argument, self.parse_unary())
        tree = _DERIVED_FUNCTIONS[function](argument) if function in _DERIVED_FUNCTIONS else Call(function, argument)
        return Operation("^", tree, exponent) if exponent else tree

    def parse_brackets(self) -> Expression:
        if self.next_token not in _CLOSING_BRACKETS:
            raise self.create_syntax_error()
        self.open_brackets.append(self.token_stack.pop())
        tree = self.parse_sum()
        if not self.accept_token(_CLOSING_BRACKETS[self.open_brackets[-1]]):
            raise self.create_syntax_error()
        return Call("abs", tree) if self.open_brackets.pop() == "|" else tree

    def accept_token(self, token: str) -> bool:
        return self.next_token == token and bool(self.token_stack.pop())

    def create_syntax_error(self) -> InputError:
        if not self.token_stack and self.open_brackets:
            return self.create_error(_("“{text}” has a bracket left open: close it."))
        if not self.token_stack:
            return self.create_error(_("“{text}” stops short: finish it, or remove its last sign."))
        if not self.next_token.isalpha() or self.has_implicit_factor():
            return self.create_error(_("“{text}” has “{token}” out of place: remove it, or add the missing sign."))
        if self.variables:
            return self.create_error(_("“{token}” is not known here: use {variables}, numbers and functions like sin."))
        return self.create_error(_("“{text}” is not a number: type one such as 0.5, 1/3 or sqrt(2)."))

    def create_error(self, message: str) -> InputError:
        token, variables = truncate_for_message(self.next_token), ", ".join(self.variables)
        return InputError(
            message.format(text=truncate_for_message(self.text), token=token, limit=MAX_LENGTH, variables=variables)
        )
