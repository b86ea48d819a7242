import json

import msgspec
import pytest

from core.runtime import Runtime
from core.scenes.catalogue import COURSE
from core.server.request import MAX_REQUEST_BYTES, read_request
from tests.scenes.driver import store_upload
from tests.server.client import TOKEN, Page

TABLE = b"a,b,c\n1,2,7\n2,5,1\n4,4,3\n"


def upload_table(runtime, params=None, name="mine.csv"):
    upload = msgspec.to_builtins(store_upload(runtime, name, TABLE))
    return Page("pca", params, runtime, event={"type": "FileUploaded", "upload": upload})


def test_a_refused_event_keeps_the_last_picture_and_shows_its_error_beside_the_field():
    valid = Page("transform", {"A": "1 2;3 4"})
    page = Page("transform", valid.params, event={"type": "SetValue", "name": "A", "value": "1 2; 3 oops"})
    assert page.frame["eventRefused"]
    assert page.frame["regions"]["stage"] == valid.frame["regions"]["stage"]
    assert "oops" in page.frame["regions"]["side"]
    assert page.frame["regions"]["alert"] == ""


def test_a_corrupt_link_keeps_its_valid_parameters_and_names_the_rest():
    page = Page("transform", {"A": "0 1;1 0", "t": "soon", "<b>": "1"})
    assert page.params == {"A": "0 1;1 0"}
    assert "“t”" in page.text
    assert "“<b>”" in page.text


def test_setting_a_cell_changes_only_that_cell():
    event = {"type": "SetCell", "name": "A", "matrix": "1 2;3 4", "row": 1, "column": 0, "value": "1 / 3"}
    assert Page("transform", event=event).params == {"A": "1 2;1/3 4"}


def test_the_clicker_asks_before_it_answers_and_stops_at_both_ends():
    examples = COURSE["transform"].lesson.examples
    params, visited = {"present": "true"}, []
    for _ in range(2 * len(examples) + 2):
        params = Page("transform", params, event={"type": "Advance", "forward": True}).params
        visited.append((int(params["trying"]), "veiled" in params))
    questions = [(number, True) for number, example in enumerate(examples, 1) if example.question]
    answers = [(number, False) for number in range(1, len(examples) + 1)]
    assert list(dict.fromkeys(visited)) == sorted(questions + answers, key=lambda step: (step[0], not step[1]))
    previous = Page("transform", {"present": "true"}, event={"type": "Advance", "forward": False})
    assert previous.params == {"present": "true"}


def test_a_question_hides_the_panels_that_would_answer_it():
    question = {"present": "true", "trying": "2", "veiled": "true"}
    assert not Page("quadratic", question).find_with_attribute("data-panel")
    assert len(Page("vectors", question | {"trying": "1"}).find_with_attribute("data-panel")) == 1
    stopped = Page("quadratic", question, event={"type": "SetPresenting", "enabled": False})
    assert stopped.params == {"trying": "2"}
    assert stopped.find_with_attribute("data-panel")


def test_a_missing_upload_is_requested_by_name_and_keeps_its_options():
    runtime, restarted = Runtime(), Runtime()
    role_choice = {"type": "SetValue", "name": "table-role", "index": 2, "value": "ignored"}
    params = Page("pca", upload_table(runtime).params, runtime, event=role_choice).params
    page = Page("pca", params, restarted)
    assert "“mine.csv” is no longer in memory" in page.text
    assert (page.params, page.find_with_attribute("data-panel")) == (params, [])
    assert "ignored" in upload_table(restarted, params).params["_upload"]
    assert "ignored" not in upload_table(restarted, params, "other.csv").params["_upload"]


def test_reset_keeps_an_upload_and_remove_upload_drops_it():
    runtime = Runtime()
    params = upload_table(runtime, {"scale": "false"}).params
    assert Page("pca", params, runtime, event={"type": "Reset"}).params == {"_upload": params["_upload"]}
    assert Page("pca", params, runtime, event={"type": "RemoveUpload"}).params == {"scale": "false"}


@pytest.mark.parametrize(
    "fields",
    [
        {"path": "../app"},
        {"session": "guess"},
        {"params": {"A": 3}},
        {"params": {"A": "1" * MAX_REQUEST_BYTES}},
        {"sizes": {"plane": [0, 1e9]}},
        {"locked_bounds": {"plane": [1, 1, 0, 1]}},
        {"event": {"type": "Drag", "position": [0, 0], "grid_step": -1}},
        {"event": {"type": "Unknown"}},
    ],
)
def test_a_malformed_request_is_refused(fields):
    with pytest.raises(ValueError):
        read_request(json.dumps({"path": "transform", "session": TOKEN} | fields))
