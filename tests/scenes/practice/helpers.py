"""Builds states of /practice and answers their exercises."""

from itertools import product

import numpy as np
import pytest

from core.framework.params import serialise_state
from core.maths.practice.problems import GENERATORS
from core.scenes.practice import LESSON
from core.scenes.practice.model import get_current_exercise, grade_exercise
from core.scenes.practice.state import State
from tests.scenes.driver import LessonDriver
from tests.server.client import SHARED_RUNTIME

every_topic = pytest.mark.parametrize("topic", GENERATORS)


def create_driver(state):
    return LessonDriver(LESSON, SHARED_RUNTIME, **serialise_state(state))


def list_states(topic, seed_count=6):
    return [State(seed=seed, topic=topic, requested_number=n) for seed, n in product(range(seed_count), (1, 2, 3, 4))]


def set_values(state, **values):
    driver = create_driver(state)
    for name, text in values.items():
        driver = driver.set_value(name, text)
    return driver.state


def grade_current(state):
    with SHARED_RUNTIME.cache.activate():
        return grade_exercise(state, get_current_exercise(state))


def collect_feedback(state, **answers):
    """Return the feedback on those of `answers` that are incorrect."""
    return {key: text for key, text in grade_current(set_values(state, **answers)).feedback.items() if text}


def number_answers(names, rows):
    return {f"{n}{i}": x for i, row in enumerate(rows, 1) for n, x in zip(names, row, strict=True)}


def format_answers(answers, number_format):
    return {
        name: value if isinstance(value, str) else " ".join(number_format % x for x in np.ravel(value))
        for name, value in answers.items()
    }
