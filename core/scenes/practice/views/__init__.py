"""The current exercise. Each exercise of the set is a tab."""

from ....framework.lesson import Scene
from ....numbers import format_number
from ....rendering.controls import Choice
from ....rendering.layout import Column, Heading, Note, Row
from ....rendering.table import Table
from ....runtime import Context
from ....text import _
from ..content import summarise_grade
from ..model import Grade, grade_exercise, list_exercises
from ..model.exercise import GivenMatrix
from ..state import State
from .controls import build_answer_controls, build_download_buttons, build_set_controls
from .panels import PANEL_BUILDERS


def build_scene(state: State, _context: Context) -> Scene:
    grades = [grade_exercise(state, exercise) for exercise in list_exercises(state)]
    current = grades[state.exercise_number - 1]
    exercise = current.exercise
    heading = Heading(f"{state.exercise_number}. {_(exercise.title)}")
    question = Column([heading, Note(exercise.format_question(), strong=True)])
    panels = PANEL_BUILDERS[exercise.topic](exercise, current.answers, current.solved or state.show_solution)
    tabs = {str(number): f"{number}{_format_status(grade)}" for number, grade in enumerate(grades, 1)}
    return Scene(
        [Column([Row([*map(_build_given_table, exercise.list_givens()), question]), Row(panels)])],
        summarise_grade(state, current, sum(grade.solved for grade in grades)),
        [*build_answer_controls(state, current), *build_set_controls(state)],
        tabs=Choice("n", _("Exercise"), str(state.exercise_number), tabs),
        exports=build_download_buttons(),
    )


def _format_status(grade: Grade) -> str:
    return " ✓" if grade.solved else " ✘" if any(grade.feedback.values()) else ""


def _build_given_table(given: GivenMatrix) -> Table:
    cells = [[format_number(entry) for entry in row] for row in given.rows]
    return Table(given.name, cells, row_names=given.row_names, brackets=not given.row_names)
