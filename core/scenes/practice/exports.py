"""The content of "Download numbers", and the printable question sheet and answer key."""

from collections.abc import Callable
from urllib.parse import urlencode

from ...framework.lesson import File
from ...framework.printable import build_printable_file, render_steps
from ...rendering.markup import Markup, join_markup, render_tag
from ...runtime import Context
from ...text import _
from .derivation import build_statement
from .derivation.solutions import derive_solution
from .model import Grade, grade_exercise, list_exercises
from .model.exercise import AnswerField, Exercise
from .state import State


def export_results(state: State, _context: Context) -> dict[str, object]:
    grades = [grade_exercise(state, exercise) for exercise in list_exercises(state)]
    return {
        "seed": state.seed,
        "topic": state.topic,
        "solved": sum(grade.solved for grade in grades),
        "exercises": [_export_grade(grade) for grade in grades],
    }


def _export_grade(grade: Grade) -> dict[str, object]:
    return {
        "topic": grade.exercise.topic,
        "question": grade.exercise.format_question(),
        "given": grade.exercise.export_givens(),
        "answers": {key: grade.texts[key] for key in grade.feedback},
        "right": {key: not feedback for key, feedback in grade.feedback.items()},
        "solved": grade.solved,
    }


def export_questions(state: State, context: Context) -> File:
    def render_blanks(exercise: Exercise) -> Markup:
        blanks = [text for field in exercise.list_graded_fields().values() for text in _format_blank(field)]
        return render_tag("p", join_markup(render_tag("span", text) for text in blanks), class_="blanks")

    return _build_sheet(state, context, "", _("Practice set {seed}"), render_blanks)


def export_answer_key(state: State, context: Context) -> File:
    def render_answers(exercise: Exercise) -> Markup:
        answers = "; ".join(
            f"{field.label}: {field.expected_label}" for field in exercise.list_graded_fields().values()
        )
        return join_markup([render_tag("p", answers, class_="summary"), render_steps(derive_solution(exercise))])

    return _build_sheet(state, context, "-key", _("Answer key for practice set {seed}"), render_answers)


def _build_sheet(
    state: State, context: Context, suffix: str, title: str, render_footer: Callable[[Exercise], Markup]
) -> File:
    sections = [
        render_tag(
            "section",
            render_tag("h2", f"{number}. {_(exercise.title)}"),
            render_steps([build_statement(exercise)]),
            render_footer(exercise),
        )
        for number, exercise in enumerate(list_exercises(state), 1)
    ]
    url = f"{context.base_url}practice?{urlencode(state.set_params)}"
    url_note = render_tag("p", _("In Eigenlens, this set is at {address}").format(address=url))
    filename = f"practice-{state.topic}-{state.seed}{suffix}.html"
    return build_printable_file(filename, title.format(seed=state.seed), url_note, *sections)


def _format_blank(field: AnswerField) -> list[str]:
    boxes = [f"☐ {label}" for label in field.options.values()]
    return boxes or [f"{field.label} ________________"]


DOWNLOADS = {"questions": export_questions, "key": export_answer_key}
