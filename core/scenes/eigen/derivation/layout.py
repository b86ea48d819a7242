"""LaTeX for several statements in one step."""

from collections.abc import Sequence
from itertools import batched

from ....components.latex import SEPARATOR


def stack_lines(lines: Sequence[str]) -> str:
    separator = r" \\ \\ " if any("matrix}" in line for line in lines) else r" \\[4pt] "
    return lines[0] if len(lines) == 1 else r"\begin{array}{l} " + separator.join(lines) + r" \end{array}"


def wrap_statements(statements: Sequence[str], count_per_line: int = 4) -> str:
    return stack_lines([SEPARATOR.join(line) for line in batched(statements, count_per_line, strict=False)])


def align_equalities(name: str, right_sides: Sequence[str]) -> str:
    """Typeset a chain of equalities, one a line. Each of `right_sides` starts with its relation."""
    lines = r" \\[4pt] & ".join(dict.fromkeys(right_sides))
    return rf"\begin{{aligned}} {name} & {lines} \end{{aligned}}"
