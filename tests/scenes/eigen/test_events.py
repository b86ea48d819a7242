import pytest

from core.errors import InputError
from core.scenes.eigen import LESSON
from tests.scenes.driver import LessonDriver


def test_vectors_are_kept_until_the_size_of_a_changes():
    driver = LessonDriver(LESSON, x="1 2 3", p="0 1 0")
    assert driver.set_value("A", "1 0 0;0 2 0;0 0 3").state.start_vector.text == "1 2 3"
    assert driver.set_value("A", "1 1;1 0").state.start_vector is None


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [("A", "1 2 3;4 5 6", "2×3"), ("x", "1 2", "length 2"), ("x", "0 0 0", "zero vector"), ("p", "1 -1 1", "negative")],
)
def test_invalid_input_names_its_fault(name, value, expected):
    with pytest.raises(InputError, match=expected):
        LessonDriver(LESSON).set_value(name, value)
