"""Elementary row operations, as LaTeX or plain text."""

from ..maths.eigen.elimination import PivotStep
from ..maths.eigen.scalars import negate
from ..numbers import format_subscript
from .notation import Notation


def list_row_operations(step: PivotStep, notation: Notation) -> list[str]:
    def name_row(index: int) -> str:
        return f"R_{{{index + 1}}}" if notation.latex else f"R{format_subscript(index + 1)}"

    assign, swap, divide = (r"\leftarrow", r"\leftrightarrow", r"\div") if notation.latex else ("←", "↔", "÷")
    pivot_row = name_row(step.row)
    operations = [f"{pivot_row} {swap} {name_row(step.swapped_row)}"] if step.swapped_row != step.row else []
    if step.divisor is not None:
        operations.append(f"{pivot_row} {assign} {pivot_row} {divide} {notation.format_factor(step.divisor)}")
    return operations + [
        f"{name_row(i)} {assign} {notation.format_sum([(1, name_row(i)), (negate(multiple), pivot_row)])}"
        for i, multiple in step.multiples
    ]
