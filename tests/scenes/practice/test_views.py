import json
import re

import numpy as np
import pytest

from core.framework.location import LessonLocation
from core.framework.params import serialise_state
from core.scenes.catalogue import COURSE
from core.scenes.practice.model import get_current_exercise, list_exercises
from core.scenes.practice.state import State
from tests.scenes.driver import LessonDriver
from tests.scenes.practice.helpers import (
    collect_feedback,
    create_driver,
    every_topic,
    format_answers,
    list_states,
    number_answers,
    set_values,
)
from tests.server.client import SHARED_RUNTIME, Page


def test_the_page_holds_no_answer_until_it_is_asked_for():
    for n, answer in {"1": "(1, 2)", "3": "(1, 1)", "4": "200/269", "5": "7/9"}.items():
        assert answer not in Page("practice", {"n": n}).text
        assert answer in Page("practice", {"n": n, "solution": "true"}).text
    assert not set_values(State(show_solution=True), n="2").show_solution


@pytest.mark.parametrize(
    ("n", "answers", "expected"),
    [
        (1, {"v1": "2 1"}, "A sends your vector to (1, 5), which is off its line."),
        (1, {"v1": "0 0"}, "The zero vector"),
        (1, {"v1": "0.0 -0.00"}, "The zero vector"),
        (1, {"v1": "1000 2001"}, "off its line"),
        (1, {"v1": "0.1 0.1"}, "off its line"),
        (1, {"v1": "0.4 0.9"}, "give more digits"),
        (1, {"v1": "1.00 -1.01"}, "That is close."),
        (1, {"v1": "1 2", "v2": "-0.45 -0.89"}, "depends on those before it"),
        (1, {"lambda1": "-1", "v1": "1 2"}, "not for the eigenvalue beside it"),
        (1, {"lambda1": "3"}, "det(A − λI) is 4."),
        (1, {"lambda1": "2.01"}, "That is close."),
        (1, {"lambda1": "2", "lambda2": "4/2"}, "you have it already"),
        (2, {"determinant": "18"}, "take away"),
        (2, {"class": "positive definite"}, "x = (1, 3): it gives xᵀAx = 0."),
        (2, {"class": "negative semidefinite"}, "x = (1, 0): it gives xᵀAx = 9."),
        (2, {"class": "indefinite"}, "never changes sign"),
        (8, {"class": "positive semidefinite"}, "A stronger class fits"),
        (3, {"sigma1": "16"}, "Take its square root."),
        (3, {"sigma1": "-4"}, "never negative"),
        (3, {"sigma1": "3"}, "det(AᵀA − σ²I) is −35."),
        (3, {"sigma1": "4", "sigma2": "4"}, "you have it already"),
        (3, {"v1": "1 0"}, "AᵀA sends your vector to (10, −6)"),
        (3, {"u1": "0 0"}, "The zero vector"),
        (3, {"v1": "1 -1", "u1": "1 1"}, "(−4, −4), and your u points the other way"),
        (3, {"v1": "1 -1", "u1": "1 -1"}, "belongs with the other v"),
        (3, {"sigma1": "2", "v1": "1 -1"}, "belongs with the other σ"),
        (3, {"v1": "1 1", "v2": "-2 -2"}, "perpendicular to v₁"),
        (4, {"rank": "1"}, "Rank 1 keeps only 37.2%"),
        (4, {"rank": "3"}, "a smaller rank reaches the target"),
        (4, {"rank": "2.5"}, "whole number"),
        (4, {"share": "20/33"}, "Energy adds up σ²."),
        (4, {"share": "0.7"}, "No rank keeps that share."),
        (4, {"share": "92.6%"}, "Another rank"),
        (5, {"mean": "0 0"}, "add up to (5, 5)."),
        (5, {"axis": "1 1"}, "That is PC2"),
        (5, {"axis": "1 0"}, "holds 50% of the variance"),
        (5, {"axis": "0 0"}, "The zero vector"),
        (5, {"share": "2/9"}, "share of PC2"),
        (5, {"share": "65%"}, "standard deviations"),
        (11, {"axis": "0.79 0.61"}, "Centre them first."),
        (6, {"x": "0 0"}, "Aᵀ(b − Ax) = (3, 4), not 0"),
        (6, {"error": "2.45"}, "Square it."),
        (6, {"error": "5"}, "No x makes"),
        (6, {"error": "7"}, "smaller than that"),
    ],
)
def test_an_incorrect_answer_gets_specific_feedback(n, answers, expected):
    state = set_values(State(count=12, requested_number=n), **answers)
    assert expected in create_driver(state).scene.summary


@pytest.mark.parametrize("text", ["", "1 2 3", "1e49 1e-49", "1e49", "0", "0 0", "<b>", "1e-49 0"])
def test_a_link_with_invalid_answers_still_renders(text, caplog):
    for n, exercise in enumerate(list_exercises(State(topic="eigen", count=4))[3:] + list_exercises(State())):
        answers = json.dumps({exercise.key_prefix + name: text for name in exercise.list_input_fields()})
        params = {"n": str(n)} if n else {"topic": "eigen", "n": "4"}
        page = Page("practice", {"answers": answers, **params})
        assert page.error is None
        assert not [element for element in page.find_with_attribute("d") if re.search("nan|inf", element["d"])]
    assert not caplog.records


@every_topic
def test_each_exercise_opens_in_its_lesson_which_gives_its_answer(topic):
    for state in list_states(topic, 3):
        path, params = get_current_exercise(state).locate_lesson()
        lesson = COURSE[path].lesson
        location, ignored = LessonLocation.parse(lesson, params)
        assert not ignored
        assert Page(path, params).error is None
        answers = extract_answers(
            topic, LessonDriver(lesson, SHARED_RUNTIME, **serialise_state(location.state)).results, path
        )
        assert collect_feedback(state, **format_answers(answers, "%.9f")) == {}


def extract_answers(topic, results, path):
    if path == "transform":
        values = [real for real, _imaginary in results["eigenvalues"]]
        return number_answers(("lambda", "v"), zip(values, results["eigenvectors"], strict=False))
    if path == "eigen":
        pairs = [
            (space["eigenvalue"][0], np.array(v)[:, 0]) for space in results["eigenspaces"] for v in space["basis"]
        ]
        return number_answers(("lambda", "v"), pairs)
    if topic == "vectors":
        return {"weights": results["weights"], "dot": results["dot"]}
    if topic == "definiteness":
        return {"determinant": np.prod(results["eigenvalues"]), "class": results["definiteness"]}
    if topic == "svd":
        triples = zip(results["singular_values"], results["Vt"], np.transpose(results["U"]), strict=True)
        return number_answers(("sigma", "v", "u"), triples)
    if topic == "energy":
        return {"rank": results["k"], "share": results["energy"]}
    if topic == "pca":
        axis, share = results["loadings"][0], results["variance_share"][0]
        return {"mean": results["mean"], "axis": axis, "share": share}
    return {"x": results["solution"], "error": results["residual_norm"] ** 2}
