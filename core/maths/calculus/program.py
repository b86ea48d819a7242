"""Formulas in x and y, compiled to a list of instructions that evaluates each common subexpression once."""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..evaluate import apply_function, compute_power, evaluate_expression
from ..expression import FUNCTIONS, Call, Expression, Name, Negative, Number, Operation
from ..real import Real
from .derivative import evaluate_rational

VARIABLES = ("x", "y")
type Evaluator = Callable[[Any, Any], list[Any]]


@dataclass(frozen=True)
class Arithmetic:
    convert_constant: Callable[[Real], Any]
    operations: Mapping[str, Callable[..., Any]]


_OPERATORS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "negative": operator.neg,
}


def _create_float_arithmetic(library: Any, convert_constant: Callable[[Real], Any]) -> Arithmetic:
    functions = {name: getattr(library, "fabs" if name == "abs" else name) for name in FUNCTIONS}
    # An odd root of a negative number is real, but `pow` cannot distinguish 1/3 from adjacent floats.
    powers = {
        "^": library.pow,
        "even ^": lambda base, exponent: library.pow(abs(base), exponent),
        "odd ^": lambda base, exponent: library.copysign(library.pow(abs(base), exponent), base),
    }
    return Arithmetic(convert_constant, _OPERATORS | functions | powers)


FLOATS = _create_float_arithmetic(math, float)
"""Raises ArithmeticError or ValueError outside the domain."""
ARRAYS = _create_float_arithmetic(np, lambda number: np.float64(float(number)))
"""Returns NaN or infinity outside the domain."""
REALS = Arithmetic(
    lambda number: number,
    _OPERATORS
    | {name: lambda argument, name=name: apply_function(name, argument) for name in FUNCTIONS}
    | dict.fromkeys(("^", "even ^", "odd ^"), compute_power),
)


class Program:
    def __init__(self, formulas: Sequence[Expression]) -> None:
        self._slots: dict[object, int] = {Name(name): i for i, name in enumerate(VARIABLES)}
        self._constants: dict[int, Real] = {}
        self._instructions: list[tuple[int, str, int, int | None]] = []
        self._result_slots = [self._compile_expression(formula) for formula in formulas]

    def create_evaluator(self, arithmetic: Arithmetic) -> Evaluator:
        """Return a function of x and y that returns the value of each formula."""
        initial_values: list[Any] = [None] * len(self._slots)
        for slot, constant in self._constants.items():
            initial_values[slot] = arithmetic.convert_constant(constant)
        instructions = [(slot, arithmetic.operations[name], i, j) for slot, name, i, j in self._instructions]

        def evaluate_formulas(x: Any, y: Any) -> list[Any]:
            values = initial_values.copy()
            values[:2] = x, y
            for slot, operation, i, j in instructions:
                values[slot] = operation(values[i]) if j is None else operation(values[i], values[j])
            return [values[slot] for slot in self._result_slots]

        return evaluate_formulas

    def _compile_expression(self, tree: Expression) -> int:
        match tree:
            case Negative(operand):
                return self._add_instruction("negative", self._compile_expression(operand))
            case Call(function, argument):
                return self._add_instruction(function, self._compile_expression(argument))
            case Operation(symbol, left, right):
                name = classify_power(right) if symbol == "^" else symbol
                return self._add_instruction(name, self._compile_expression(left), self._compile_expression(right))
        if tree not in self._slots:
            slot = self._slots[tree] = len(self._slots)
            self._constants[slot] = Real(tree.value) if isinstance(tree, Number) else evaluate_expression(tree)
        return self._slots[tree]

    def _add_instruction(self, name: str, i: int, j: int | None = None) -> int:
        if (name, i, j) not in self._slots:
            slot = self._slots[name, i, j] = len(self._slots)
            self._instructions.append((slot, name, i, j))
        return self._slots[name, i, j]


def classify_power(exponent: Expression) -> str:
    """Return `odd ^` or `even ^` for an exponent such as 1/3 or 2/3, which allows a negative base; else `^`."""
    value = evaluate_rational(exponent)
    if value is None or value.denominator == 1 or value.denominator % 2 == 0:
        return "^"
    return "odd ^" if value.numerator % 2 else "even ^"
