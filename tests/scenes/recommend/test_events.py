import numpy as np
import pytest

from core.components.tables.upload import OPTION_NAMES
from core.errors import InputError
from core.framework.events import Press, RemoveUpload
from core.framework.params import serialise_state
from core.runtime.sessions import MissingUploadError
from core.scenes.recommend import LESSON
from core.scenes.recommend.model import load_source
from tests.scenes.driver import LessonDriver

CLUB_CSV = b"name,tea,pie\nAda,2,\nBo,5,3\nCy,1,4\n"


def test_a_typo_cannot_widen_the_scale():
    edited = LessonDriver(LESSON).set_value("rating", "44", index=1)
    with pytest.raises(InputError, match="44 is off the scale of 1 to 5"):
        edited.call(LESSON.build_scene)


def test_a_cell_index_counts_along_rows():
    state = LessonDriver(LESSON, R="1 2 3;4 5 ?").set_value("rating", "2", index=5).state
    assert (state.grid_text, state.person_number) == ("1 2 3;4 5 2", 2)


def test_dragging_a_person_selects_them_until_the_model_changes():
    dragged = LessonDriver(LESSON).drag_handle("person", -1, 0.5, index=2)
    assert serialise_state(dragged.state) == {"person": "3", "at": "-1 0.5"}
    assert dragged.set_value("k", "3").state.dragged_position is None


def test_an_upload_keeps_its_names_when_edited():
    results = LessonDriver(LESSON).upload_file("club.csv", CLUB_CSV).set_value("rating", "3", index=1).results
    assert (results["people"], results["ratings_used"]) == (["Ada", "Bo", "Cy"], 6)


def test_an_upload_can_be_selected_again_after_a_sample():
    sample = LessonDriver(LESSON).upload_file("club.csv", CLUB_CSV).set_value("data", "films")
    assert not sample.scene.uploaded
    assert sample.set_value("data", "upload").results["ratings_used"] == 5


def test_removing_an_upload_clears_its_settings():
    uploaded = LessonDriver(LESSON).upload_file("club.csv", CLUB_CSV).set_value("scale", "0 10")
    assert serialise_state(uploaded.send_event(RemoveUpload()).state) == {}


def test_a_missing_upload_is_not_replaced_by_a_sample():
    params = serialise_state(LessonDriver(LESSON).upload_file("club.csv", CLUB_CSV).state)
    with pytest.raises(MissingUploadError):
        LessonDriver(LESSON, **params).call(LESSON.build_scene)


FILM_CSV = b"name,Age,tea,pie,jam\nAda,34,2,,4\nBo,51,5,3,1\nCy,19,1,4,\nDi,28,3,2,5\n"


def get_ratings_by_name(driver):
    source = driver.call(load_source)
    return {
        (source.get_person_name(i), source.get_item_name(j)): rating
        for (i, j), rating in np.ndenumerate(source.ratings.to_dense())
        if not np.isnan(rating)
    }


@pytest.mark.parametrize(
    ("text", "people", "items"),
    [
        ("2 ? 4; 1 4 ?; 3 2 5", "Ada,Cy,Di", "tea,pie,jam"),
        ("5 3 1; 1 4 2; 3 2 5", "Bo,Cy,Di", "tea,pie,jam"),
        ("3 2 5; 2 ? 4; 5 3 1; 1 4 ?", "Di,Ada,Bo,Cy", "tea,pie,jam"),
        ("2 ? 4; 4 5 2; 5 3 1; 1 4 ?; 3 2 5", "Ada,Person 5,Bo,Cy,Di", "tea,pie,jam"),
        ("2 ? 4; 4 5 2; 1 4 ?; 3 2 5", "Ada,Bo,Cy,Di", "tea,pie,jam"),
        ("2 4; 5 1; 1 ?; 3 5", "Ada,Bo,Cy,Di", "tea,jam"),
    ],
)
def test_names_follow_their_ratings_when_the_text_is_edited(text, people, items):
    results = LessonDriver(LESSON).upload_file("club.csv", FILM_CSV).set_value("R", text).results
    assert (results["people"], results["items"]) == (people.split(","), items.split(","))


def test_a_sample_keeps_its_numbering_after_a_row_is_deleted():
    driver = LessonDriver(LESSON).set_value("R", "5 5 5 3 3;2 4 2 1 2;1 1 1 5 4").send_event(Press(name="add-person"))
    assert driver.results["people"] == ["Diner 2", "Diner 3", "Diner 4", "Diner 5"]


def test_swapping_rows_and_columns_keeps_typed_ratings():
    edited = LessonDriver(LESSON).upload_file("club.csv", CLUB_CSV).set_value("rating", "4", index=1)
    edited = edited.send_event(Press(name="add-person")).set_value("rating", "1", index=6)
    swapped = edited.set_value("table-option", "true", OPTION_NAMES.index("transpose"))
    assert np.array_equal(
        swapped.call(load_source).ratings.to_dense(), [[2, 5, 1, 1], [4, 3, 4, np.nan]], equal_nan=True
    )
    assert swapped.results["people"] == ["tea", "pie"]
    restored = swapped.set_value("table-option", "false", OPTION_NAMES.index("transpose"))
    assert get_ratings_by_name(restored) == get_ratings_by_name(edited)


def test_a_column_can_be_left_out_or_used_without_losing_typed_ratings():
    edited = LessonDriver(LESSON).upload_file("club.csv", FILM_CSV).set_value("rating", "3", index=1)
    assert "Left out: Age (not ratings)" in edited.html
    without_tea = edited.set_value("table-role", "ignored", index=2)
    assert without_tea.results["items"] == ["pie", "jam"]
    ratings = get_ratings_by_name(without_tea.set_value("table-role", "number", index=1))
    assert (ratings["Ada", "pie"], ratings["Ada", "Age"]) == (3, 34)


def test_a_column_that_is_used_again_has_its_typed_ratings():
    edited = LessonDriver(LESSON).upload_file("club.csv", FILM_CSV).set_value("rating", "3", index=1)
    edited = edited.set_value("rating", "", index=4).send_event(Press(name="add-person"))
    edited = edited.set_value("rating", "2", index=13)
    restored = edited.set_value("table-role", "ignored", index=3).set_value("table-role", "number", index=3)
    assert get_ratings_by_name(restored) == get_ratings_by_name(edited)
