import pytest

from core.rendering.glossary import link_terms
from core.scenes.catalogue import COURSE
from core.text import use_language
from tests.server.client import Page

FORWARD, BACKWARD = ({"type": "Advance", "forward": forward} for forward in (True, False))


@pytest.mark.parametrize("path", ["transform", "practice"])
def test_a_step_back_is_the_inverse_of_a_step_forward(path):
    params = {"present": "true"}
    for _ in range(6):
        following = Page(path, params, event=FORWARD).params
        assert following != params
        assert Page(path, following, event=BACKWARD).params == params
        params = following


def test_the_clicker_keeps_the_exercise_set():
    params = {"present": "true", "seed": "42", "topic": "svd"}
    for _ in range(3):
        params = Page("practice", params, event=FORWARD).params
    assert params == {"present": "true", "seed": "42", "topic": "svd", "n": "2", "solution": "true"}


def test_the_clicker_resumes_its_count_after_a_preset():
    params = Page("transform", {"present": "true", "trying": "3"}, event={"type": "SetParams", "params": {}}).params
    assert Page("transform", params, event=FORWARD).params["trying"] == "4"


@pytest.mark.parametrize("path", [path for path in COURSE if path != "practice"])
def test_a_tour_asks_before_each_answer_and_ends_at_the_exercises(path):
    page, tour = Page(path, {"tour": "true"}), COURSE[path].lesson.tour
    assert len(tour) >= 3
    for number in tour:
        assert (page.params["trying"], page.params["veiled"]) == (str(number), "true")
        answer = Page(path, page.params, event={"type": "RevealAnswer"})
        page = Page(path, answer.params, event=FORWARD)
    assert page.params == answer.params
    assert "practice" in {link["data-lesson"] for link in page.find_with_attribute("data-lesson")}
    assert Page("practice", {"topic": COURSE[path].lesson.practice_topic}).error is None


def test_a_zoom_is_kept_in_the_link_until_it_is_reset():
    page = Page("transform", event={"type": "Zoom", "panel": "plane", "bounds": [0, 4, 0, 3]})
    reopened = Page("transform", page.params)
    assert reopened.find_with_attribute("data-bounds")[0]["data-bounds"] == "0.0 4.0 0.0 3.0"
    assert Page("transform", page.params, event={"type": "Zoom", "panel": "plane", "bounds": None}).params == {}


@pytest.mark.parametrize("zoom", ["plane:1 1 0 1", "plane:0 nan 0 1", "plane:0 1 nan 1", "plane:0 inf 0 1", "plane"])
def test_an_invalid_zoom_is_ignored(zoom):
    page = Page("transform", {"zoom": zoom})
    assert (page.params, bool(page.error)) == ({}, True)


def test_only_the_first_use_of_a_whole_term_is_linked():
    markup = link_terms("Eigenvectors <b> frank eigenvector, and its rank")
    assert [part.split("</dfn>")[0].split(">")[-1] for part in markup.split("<dfn")[1:]] == ["Eigenvectors", "rank"]
    assert "<b>" not in markup
    with use_language("zh"):
        assert ">特征向量</dfn>" in link_terms("这是特征向量。")
