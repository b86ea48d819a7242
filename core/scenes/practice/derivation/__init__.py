"""The question, followed by a hint or by the worked solution."""

from ....components.latex import SEPARATOR, typeset_matrix
from ....framework.lesson import Derivation, Step
from ....maths.practice.seeded_random import IntVector
from ....runtime import Context
from ..model import get_current_exercise, grade_exercise
from ..model.exercise import Exercise, GivenMatrix
from ..state import State
from .hints import build_hint
from .solutions import derive_solution


def build_derivation(state: State, _context: Context) -> Derivation:
    exercise = get_current_exercise(state)
    revealed = state.show_solution or grade_exercise(state, exercise).solved
    steps = derive_solution(exercise) if revealed else [build_hint(exercise.topic)]
    return Derivation([build_statement(exercise), *steps])


def build_statement(exercise: Exercise) -> Step:
    return Step(exercise.format_question(), SEPARATOR.join(map(_typeset_given, exercise.list_givens())))


def _typeset_given(given: GivenMatrix) -> str:
    def typeset_row(name: str, row: IntVector) -> str:
        return name.replace("σ", r"\sigma") + " = (" + r",\ ".join(map(str, row)) + ")"

    if given.row_names:
        return SEPARATOR.join(map(typeset_row, given.row_names, given.rows, strict=False))
    return f"{given.name} = {typeset_matrix(given.rows)}"
