"""The answer fields, and the controls that select the set."""

from ....maths.practice.problems import ROUND_COUNT
from ....rendering.buttons import Button, CopyLink, DownloadButton, LessonLink
from ....rendering.context import Component
from ....rendering.controls import Choice, TextField
from ....rendering.layout import Collapsible, Note, Readout, Row
from ....text import _
from ..model import Grade
from ..model.exercise import AnswerField
from ..model.topics import EXERCISE_TYPES
from ..state import State

_VECTOR_PLACEHOLDERS = {2: "(x, y)", 3: "(x, y, z)"}


def build_answer_controls(state: State, grade: Grade) -> list[Component]:
    toggle_label = _("Hide the solution") if state.show_solution else _("Show the solution")
    controls: list[Component] = [
        *(Row([_build_field_control(field, grade) for field in row]) for row in grade.exercise.build_field_rows()),
        Row([Button("toggle-solution", toggle_label), Button("next-exercise", _("Next exercise"))]),
    ]
    if state.show_solution:
        controls += [Readout(field.label, field.expected_label) for field in grade.fields.values()]
        controls.append(Note(_("The working is further down the page.")))
    return [*controls, LessonLink(_("Open it in its lesson"), *grade.exercise.locate_lesson())]


def _build_field_control(field: AnswerField, grade: Grade) -> Component:
    status = "" if field.key not in grade.feedback else " ✘" if grade.feedback[field.key] else " ✓"
    label, text = field.label + status, grade.texts.get(field.key, "")
    if field.options:
        return Choice(field.key, label, text, {"": "…", **field.options}, menu=True)
    placeholder = _("fraction or %") if field.is_proportion else _VECTOR_PLACEHOLDERS.get(field.size, "")
    return TextField(field.key, label, text, placeholder=placeholder)


def build_set_controls(state: State) -> list[Component]:
    topics = {"mixed": _("A mix of six topics")} | {
        topic: _(exercise_type.title) for topic, exercise_type in EXERCISE_TYPES.items()
    }
    counts = {str(count): str(count) for count in range(1, ROUND_COUNT + 1)}
    options = [
        Row(
            [
                TextField("seed", _("Set number"), str(state.seed)),
                Choice("count", _("How many"), str(state.count), counts, menu=True),
            ]
        ),
        Row([Button("next-set", _("Another set")), CopyLink(_("Copy link for a class"), state.set_params)]),
    ]
    return [
        Choice("topic", _("Exercises on"), state.topic, topics, menu=True),
        Collapsible(_("Choose or share a set"), options),
    ]


def build_download_buttons() -> list[Component]:
    return [DownloadButton("questions", _("Download set")), DownloadButton("key", _("Download key"))]
