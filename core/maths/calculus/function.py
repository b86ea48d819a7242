"""A function of x and y with its first and second derivatives."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ...errors import InputError
from ...text import _
from ..expression import Expression, get_children
from ..floats import Array
from .derivative import differentiate_expression
from .program import ARRAYS, FLOATS, REALS, Evaluator, Program

MAX_NODES = 100
MAX_GRADIENT_NODES = 800
MAX_MAGNITUDE = 1e100
type Point = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Function:
    formulas: tuple[Expression, ...]
    """f, f_x, f_y, f_xx, f_xy and f_yy. Order 0 means the first, 1 the first three, and 2 all."""
    float_evaluators: Sequence[Evaluator]
    array_evaluators: Sequence[Evaluator]
    real_evaluators: Sequence[Evaluator]
    """Each sequence is indexed by order."""

    def evaluate_point(self, point: Point, order: int) -> list[float]:
        """Return 1, 3 or 6 values. Raise OverflowError past MAX_MAGNITUDE, and ValueError outside the domain."""
        try:
            values = self.float_evaluators[order](*point)
        except ZeroDivisionError as error:
            raise ValueError(f"division by zero at point={point}") from error
        if not math.hypot(*values) < MAX_MAGNITUDE:
            raise OverflowError(f"a value at point={point} exceeds {MAX_MAGNITUDE}")
        return values

    def evaluate_arrays(self, x: ArrayLike, y: ArrayLike, order: int = 0) -> Array:
        """Return shape (1, 3 or 6, *broadcast shape), with NaN wherever `evaluate_point` would raise."""
        with np.errstate(all="ignore"):
            values = self.array_evaluators[order](np.asarray(x, dtype=float), np.asarray(y, dtype=float))
            stacked = np.array(np.broadcast_arrays(x, y, *values)[2:], dtype=float)
            return np.where((np.abs(stacked) < MAX_MAGNITUDE).all(axis=0), stacked, np.nan)

    def compute_heights(self, x: ArrayLike, y: ArrayLike) -> Array:
        return self.evaluate_arrays(x, y)[0]


def compile_function(tree: Expression) -> Function:
    """Differentiate an expression in x and y twice. Raise InputError if it or its gradient is too long."""
    if count_nodes(tree) > MAX_NODES:
        message = _("This formula is too long: keep it to {limit} numbers, letters and signs.")
        raise InputError(message.format(limit=MAX_NODES))
    f_x, f_y = differentiate_expression(tree, "x"), differentiate_expression(tree, "y")
    if count_nodes(f_x) + count_nodes(f_y) > MAX_GRADIENT_NODES:
        raise InputError(_("The derivatives of this formula grow too long: nest it less deeply."))
    formulas = (
        tree,
        f_x,
        f_y,
        differentiate_expression(f_x, "x"),
        differentiate_expression(f_x, "y"),
        differentiate_expression(f_y, "y"),
    )
    programs = [Program(formulas[:count]) for count in (1, 3, 6)]
    return Function(
        formulas,
        *([program.create_evaluator(arithmetic) for program in programs] for arithmetic in (FLOATS, ARRAYS, REALS)),
    )


def count_nodes(tree: Expression) -> int:
    return 1 + sum(map(count_nodes, get_children(tree)))


def compute_hessian_eigenvalues(f_xx: Array | float, f_xy: Array | float, f_yy: Array | float) -> tuple[Array, Array]:
    """Return the smaller and the larger eigenvalue of [[f_xx, f_xy], [f_xy, f_yy]], elementwise."""
    mean, half_difference = (f_xx + f_yy) / 2, np.hypot((f_xx - f_yy) / 2, f_xy)
    return mean - half_difference, mean + half_difference
