"""The exercises of a set, and the grading of their answers."""

from collections.abc import Mapping
from dataclasses import dataclass

from ....errors import InputError
from ....maths.practice.problems import MIXED_TOPICS, generate_problems
from ....runtime.cache import cached, compute_cached
from ....text import get_language
from ..state import State
from .exercise import AnswerField, Answers, Exercise
from .topics import EXERCISE_TYPES


@dataclass(frozen=True)
class Grade:
    """The mappings are by `AnswerField.key`."""

    exercise: Exercise
    fields: Mapping[str, AnswerField]
    texts: Mapping[str, str]
    answers: Answers
    feedback: Mapping[str, str]
    """For each answered field, the newest last. The feedback on a correct answer is empty."""

    @property
    def solved(self) -> bool:
        return len(self.feedback) == len(self.fields) and not any(self.feedback.values())


def list_exercises(state: State) -> tuple[Exercise, ...]:
    return _generate_exercises(state.seed, state.topic, state.count)


def get_current_exercise(state: State) -> Exercise:
    return list_exercises(state)[state.exercise_number - 1]


def grade_exercise(state: State, exercise: Exercise) -> Grade:
    prefix = exercise.key_prefix
    texts = {key.removeprefix(prefix): text for key, text in state.answers.items() if key.startswith(prefix)}
    # A drag changes one exercise, but every frame shows the grades of all of them.
    cache_key = (Grade, prefix, get_language(), *texts.items())
    return compute_cached(cache_key, lambda: _grade_texts(exercise, texts))


@cached
def _generate_exercises(seed: int, selected_topic: str, count: int) -> tuple[Exercise, ...]:
    topics = [*MIXED_TOPICS] if selected_topic == "mixed" else [selected_topic]
    sequence = (topics * count)[:count]
    problems = {topic: enumerate(generate_problems(seed, topic, sequence.count(topic)), 1) for topic in topics}
    exercises = []
    for topic in sequence:
        round_number, problem = next(problems[topic])
        exercises.append(EXERCISE_TYPES[topic](problem, topic, f"{seed}.{topic}.{round_number}."))
    return tuple(exercises)


def _grade_texts(exercise: Exercise, texts: Mapping[str, str]) -> Grade:
    inputs, fields = exercise.list_input_fields(), exercise.list_graded_fields()
    answers, parse_errors = {}, {}
    for key, text in texts.items():
        try:
            if key in inputs:
                answers[key] = inputs[key].parse_text(text)
        except InputError as error:  # Only an edited URL can hold such an answer.
            parse_errors[key] = str(error)
    feedback = {
        key: parse_errors.get(key) or exercise.check_answer(fields[key], answers) for key in texts if key in fields
    }
    return Grade(exercise, fields, texts, answers, feedback)
