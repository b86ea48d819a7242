"""How an event changes the State."""

from dataclasses import replace

from ...framework.events import Drag, Event, Press, SetValue, apply_event
from ...numbers import serialise_number
from ...runtime import Context
from .model import get_current_exercise
from .model.exercise import AnswerField
from .state import MAX_ANSWERS, MAX_SEED, State


def handle_event(state: State, event: Event, _context: Context) -> State:
    exercise = get_current_exercise(state)
    fields = exercise.list_input_fields()
    match event:
        case SetValue(name=key, value=text) if key in fields:
            return _record_answer(state, fields[key], text.strip())
        case Drag(name=key) if key in fields:
            return _record_answer(state, fields[key], "({}, {})".format(*map(serialise_number, event.point)))
        case Press(name="toggle-solution"):
            updated = replace(state, show_solution=not state.show_solution)
        case Press(name="next-exercise"):
            updated = replace(state, requested_number=state.exercise_number % state.count + 1)
        case Press(name="next-set"):
            updated = replace(state, seed=state.seed % MAX_SEED + 1, requested_number=1)
        case SetValue(name="seed" | "topic"):
            updated = replace(apply_event(state, event), requested_number=1)
        case _:
            updated = apply_event(state, event)
    return updated if get_current_exercise(updated) == exercise else replace(updated, show_solution=False)


def advance_state(state: State, forward: bool) -> State:
    """A clicker alternates between an exercise and its solution, through the whole set."""
    position = 2 * (state.exercise_number - 1) + state.show_solution + (1 if forward else -1)
    index, show_solution = divmod(max(0, min(position, 2 * state.count - 1)), 2)
    return replace(state, requested_number=index + 1, show_solution=bool(show_solution))


def _record_answer(state: State, field: AnswerField, text: str) -> State:
    """Store `text` as the newest answer, or delete the answer if `text` is empty."""
    key = get_current_exercise(state).key_prefix + field.key
    answers = [pair for pair in state.answers.items() if pair[0] != key]
    if text:
        field.parse_text(text)  # Raises InputError, which refuses text that cannot be parsed.
        answers.append((key, text))
    return replace(state, answers=dict(answers[-MAX_ANSWERS:]))
