import pytest

from core.errors import InputError
from core.framework.events import RemoveUpload
from core.framework.location import LessonLocation
from core.framework.page_events import Reset, ShowExample
from core.framework.params import serialise_state
from core.runtime import Context
from core.runtime.sessions import MissingUploadError
from core.scenes.topics import LESSON
from core.text import use_language
from tests.scenes.driver import LessonDriver

LONG_TEXT = "\n".join(f"cat number {number} purrs" for number in range(200))


def test_a_typed_query_keeps_its_documents_in_another_language():
    with use_language("zh"):
        driver = LessonDriver(LESSON).set_value("q", "葡萄")
    assert set(driver.results["found"].tolist()) == {1, 2, 3, 4, 5, 6}


def test_a_long_edit_stays_out_of_the_link_and_survives_an_invalid_file():
    edited = LessonDriver(LESSON).set_value("docs", LONG_TEXT)
    with pytest.raises(InputError):
        edited.upload_file("empty.txt", b"")
    assert list(serialise_state(edited.state)) == ["_docs"]
    assert len(edited.results["documents"]) == 200


@pytest.mark.parametrize("event", [Reset(), ShowExample(number=1)])
def test_a_long_edit_persists_as_an_upload_does(event):
    edited = LessonDriver(LESSON).set_value("docs", LONG_TEXT)
    location = LessonLocation.parse(LESSON, serialise_state(edited.state))[0]
    state = location.handle_event(event, Context(edited.runtime)).state
    restored = LessonDriver(LESSON, **serialise_state(state)).set_value("documents", "upload")
    assert len(restored.results["documents"]) == 200
    assert serialise_state(restored.send_event(RemoveUpload()).state) == {}


def test_a_missing_upload_is_not_replaced_by_a_sample():
    params = serialise_state(LessonDriver(LESSON).upload_file("notes.txt", b"cats purr\ndogs bark").state)
    with pytest.raises(MissingUploadError):
        LessonDriver(LESSON, **params).call(LESSON.build_scene)
