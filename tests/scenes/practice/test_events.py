import pytest

from core.errors import InputError
from core.framework.events import Press
from core.framework.params import serialise_state
from core.scenes.practice import LESSON
from core.scenes.practice.state import State
from tests.scenes.driver import LessonDriver
from tests.scenes.practice.helpers import grade_current, set_values
from tests.server.client import Page

SET_PARAMS = {"seed": "7", "topic": "svd", "count": "9"}
ANSWER_PARAMS = {"answers": '{"7.svd.1.sigma1":"3"}'}


def test_answers_stay_with_their_exercise_whatever_else_changes():
    state = set_values(State(), lambda1="2", seed="2")
    assert grade_current(state).feedback == {}
    state = set_values(state, seed="1", topic="eigen", count="3")
    assert grade_current(state).feedback == {"lambda1": ""}
    with pytest.raises(InputError, match="divides by zero"):
        set_values(state, lambda1="1/0")
    assert set_values(state, lambda1=" ").answers == {}


def test_reset_keeps_the_set_and_clears_the_rest():
    params = SET_PARAMS | ANSWER_PARAMS | {"n": "2", "solution": "true"}
    assert Page("practice", params, event={"type": "Reset"}).params == SET_PARAMS


def test_a_guided_example_keeps_the_seed_the_count_and_the_answers():
    page = Page("practice", SET_PARAMS | ANSWER_PARAMS | {"n": "2"}, event={"type": "ShowExample", "number": 1})
    assert page.params == SET_PARAMS | ANSWER_PARAMS | {"topic": "eigen", "trying": "1"}


@pytest.mark.parametrize(
    ("button", "expected"),
    [("toggle-solution", {"n": "6"}), ("next-exercise", {}), ("next-set", {"seed": "2"})],
)
def test_each_button_hides_a_visible_solution(button, expected):
    driver = LessonDriver(LESSON, n="6", solution="true").send_event(Press(name=button))
    assert serialise_state(driver.state) == expected


def test_a_dragged_vector_is_stored_as_text():
    assert LessonDriver(LESSON).drag_handle("v1", -2, 2).state.answers == {"1.eigen.1.v1": "(-2, 2)"}
