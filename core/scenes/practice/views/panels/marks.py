"""Marks that several topics share."""

from collections.abc import Sequence

from numpy.typing import ArrayLike

from .....maths.real import Real
from .....rendering.marks import Arrow, Handle, Line
from .....rendering.palette import Colour
from .....rendering.viewport import Mark
from .....text import _
from ...model.exercise import Answers


def build_vector_marks(key: str, label: str, answers: Answers, colour: Colour, default_tip: ArrayLike) -> list[Mark]:
    """Draw a draggable answer and its span, or a dashed arrow to `default_tip` if it is unanswered."""
    tip = answers[key].values if key in answers else default_tip
    handle = Handle(key, tip, colour, _("Your answer for {label}").format(label=label))
    if key not in answers:
        return [Arrow(tip, colour, label + "?", width=1.5, dashed=True, opacity=0.7), handle]
    return [Line(tip, colour, width=1, dashed=True), Arrow(tip, colour, label), handle]


def build_solution_line(direction: Sequence[Real], colour: Colour, label: str = "") -> Line:
    return Line([*map(float, direction)], colour, label, width=10, opacity=0.25)
