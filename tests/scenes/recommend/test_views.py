from core.framework.events import Press
from core.scenes.recommend import LESSON
from tests.scenes.driver import LessonDriver


def test_a_person_with_no_ratings_has_no_handle():
    driver = LessonDriver(LESSON).send_event(Press(name="add-person"))
    assert "Diner 5 has no ratings" in driver.scene.summary
    assert 'data-handle="person4"' in driver.html
    assert 'data-handle="person5"' not in driver.html


def test_a_large_upload_lists_recommendations_instead_of_the_grid():
    rows = [
        f"u{person},film{item},{1 + person * item % 5}" for person in range(40) for item in range(person % 3, 20, 2)
    ]
    driver = LessonDriver(LESSON).upload_file("list.csv", "\n".join(["user,item,rating", *rows]).encode())
    assert driver.state.rank == 5
    assert "Best guesses for u17" in driver.set_value("person-name", "U17").html
