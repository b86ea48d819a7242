"""All that a URL says about a lesson's page, and how an event changes it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from msgspec import structs

from ..readers.matrix import read_matrix, replace_cell
from ..readers.tokens import truncate_for_message
from ..runtime import Context
from ..text import _
from .events import FileUploaded, RemoveUpload, SetValue
from .lesson import GuidedExample, Lesson
from .page_events import (
    Advance,
    PageEvent,
    Reset,
    RevealAnswer,
    SetCell,
    SetParams,
    SetPresenting,
    SetTouring,
    ShowExample,
    Zoom,
)
from .params import Params, apply_params, get_uploads, parse_state, serialise_state
from .presentation import MAX_ZOOMED_PLANES, PRESENTATION_KEYS, PresentationState, check_bounds


@dataclass(frozen=True)
class LessonLocation:
    lesson: Lesson
    state: Any
    presentation: PresentationState

    @classmethod
    def parse(cls, lesson: Lesson, params: Params) -> tuple[LessonLocation, str]:
        """Return the location that `params` name, and a message about any that were ignored."""
        common = {key: text for key, text in params.items() if key in PRESENTATION_KEYS}
        own = {key: text for key, text in params.items() if key not in common}
        presentation, common_errors = parse_state(PresentationState, common)
        state, own_errors = parse_state(lesson.state_type, own)
        messages = [
            _("“{name}” in the link was ignored. {reason}").format(name=truncate_for_message(key), reason=reason)
            for key, reason in (own_errors | common_errors).items()
        ]
        location = cls(lesson, state, presentation)
        if presentation.touring and presentation.step_number not in lesson.tour:
            location = location._start_tour()
        return location, " ".join(messages[:5])

    @property
    def params(self) -> dict[str, str]:
        return serialise_state(self.state) | serialise_state(self.presentation)

    @property
    def example(self) -> GuidedExample | None:
        number = self.presentation.example_number
        return self.lesson.examples[number - 1] if 0 < number <= len(self.lesson.examples) else None

    def handle_event(self, event: PageEvent, context: Context) -> LessonLocation:
        match event:
            case SetParams(params=params):
                return self._leave_example(apply_params(self.state, params))
            case Reset():
                state = self._reset_state(self.lesson.fields_kept_on_reset)
                return self._replace_presentation(touring=False)._leave_example(state)
            case ShowExample(number=number):
                return self._replace_presentation(touring=False)._show_example(number)
            case SetPresenting(enabled=enabled):
                changes = {"answer_hidden": False, "touring": False, "resume_number": 0, "slide_number": 0}
                return self._replace_presentation(presenting=enabled, **changes)
            case SetTouring(enabled=True):
                return self._start_tour()
            case SetTouring():
                return self._replace_presentation(touring=False, answer_hidden=False, resume_number=0)
            case RevealAnswer():
                return self._replace_presentation(answer_hidden=False)
            case Advance(forward=forward):
                return self._advance_step(forward)
            case Zoom():
                return self._zoom_plane(event)
            case SetCell():
                text = replace_cell(read_matrix(event.matrix), event.row, event.column, event.value).text
                return self.handle_event(SetValue(name=event.name, value=text), context)
            case FileUploaded() if restored := self._match_missing_uploads(event, context):
                return replace(self, state=replace(self.state, **restored))
            case FileUploaded() | RemoveUpload():
                return self._leave_example(self.lesson.handle_event(self.state, event, context))
        return replace(self, state=self.lesson.handle_event(self.state, event, context))

    def _match_missing_uploads(self, event: FileUploaded, context: Context) -> dict[str, object]:
        """A file that the page asked for by name keeps its options, such as column roles."""
        return {
            name: structs.replace(upload, id=event.upload.id)
            for name, upload in get_uploads(self.state).items()
            if (upload.name, upload.size) == (event.upload.name, event.upload.size)
            and not context.runtime.sessions.has_upload(upload)
        }

    def _reset_state(self, kept_fields: Iterable[str]) -> Any:
        kept = {name: getattr(self.state, name) for name in kept_fields}
        return self.lesson.state_type(**kept | get_uploads(self.state))

    def _replace_presentation(self, **changes: Any) -> LessonLocation:
        return replace(self, presentation=replace(self.presentation, **changes))

    def _leave_example(self, state: object) -> LessonLocation:
        current = self.presentation
        resume_number = current.step_number if current.presenting or current.touring else 0
        changes = {"example_number": 0, "answer_hidden": False, "resume_number": resume_number, "zooms": ()}
        return replace(self, state=state)._replace_presentation(**changes)

    def _show_example(self, number: int, ask: bool = True) -> LessonLocation:
        """A `number` that names no example, such as 0, gives the default state."""
        state = self._reset_state(self.lesson.preserved_fields)
        location = self._leave_example(state)._replace_presentation(example_number=number, resume_number=0)
        if (example := location.example) is None:
            return location._replace_presentation(example_number=0)
        hidden = ask and bool(example.question) and (self.presentation.presenting or self.presentation.touring)
        return replace(location, state=apply_params(state, example.params))._replace_presentation(answer_hidden=hidden)

    def _start_tour(self) -> LessonLocation:
        if not self.lesson.tour:
            return self._replace_presentation(touring=False)
        return self._replace_presentation(touring=True)._show_example(self.lesson.tour[0])

    def _advance_step(self, forward: bool) -> LessonLocation:
        """One step back is the inverse of one step forward: from an answer, it returns to the question."""
        current, example = self.presentation, self.example
        if forward and current.answer_hidden:
            return self._replace_presentation(answer_hidden=False)
        if self.lesson.advance_state and not current.touring:
            return self._leave_example(self.lesson.advance_state(self.state, forward))
        if not (forward or current.answer_hidden or current.touring) and example and example.question:
            return self._replace_presentation(answer_hidden=True)
        steps = list(self.lesson.tour if current.touring else range(len(self.lesson.examples) + 1))
        index = (steps.index(current.step_number) if current.step_number in steps else 0) + (1 if forward else -1)
        return self._show_example(steps[index], forward or current.touring) if 0 <= index < len(steps) else self

    def _zoom_plane(self, event: Zoom) -> LessonLocation:
        zooms = [zoom for zoom in self.presentation.zooms if zoom[0] != event.panel]
        if event.bounds:
            check_bounds(event.bounds)
            zooms.append((event.panel, event.bounds))
        return self._replace_presentation(zooms=tuple(zooms[-MAX_ZOOMED_PLANES:]))
