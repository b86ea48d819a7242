"""The grader, compared with answers from NumPy."""

import numpy as np
import pytest

from core.scenes.practice.state import State
from tests.scenes.practice.helpers import (
    collect_feedback,
    create_driver,
    every_topic,
    format_answers,
    grade_current,
    list_states,
    number_answers,
    set_values,
)

CLASSES = {
    (1, 1): "positive definite",
    (0, 1): "positive semidefinite",
    (-1, 1): "indefinite",
    (-1, 0): "negative semidefinite",
    (-1, -1): "negative definite",
}


def get_givens(state):
    record = create_driver(state).results["exercises"][state.exercise_number - 1]
    return {name: np.array(value) for name, value in record["given"].items()}


def solve_with_numpy(state, rng):
    """Return a correct answer with a random order, sign and basis."""
    given, sign = get_givens(state), rng.choice([-1, 1])
    A = given.get("A")
    if state.topic == "vectors":
        weights = np.linalg.solve(np.column_stack([given["u"], given["v"]]), given["w"])
        return {"weights": weights, "dot": given["u"] @ given["v"]}
    if state.topic.startswith("eigen"):
        pairs = []
        for value in set(np.linalg.eigvals(A).real.round(4)):
            _U, sizes, Vt = np.linalg.svd(A - value * np.eye(len(A)))
            basis = Vt[sizes < 1e-9]
            rotation = np.linalg.qr(rng.normal(size=(len(basis),) * 2))[0]
            pairs += [(value, vector) for vector in rotation @ basis * sign]
        rng.shuffle(pairs)
        return number_answers(("lambda", "v"), pairs)
    if state.topic == "definiteness":
        signs = tuple(np.sign(np.linalg.eigvalsh(A).round(9)))
        return {"determinant": np.linalg.det(A), "class": CLASSES[signs]}
    if state.topic == "svd":
        U, sigma, Vt = np.linalg.svd(A)
        if np.isclose(*sigma):
            rotation = np.linalg.qr(rng.normal(size=(2, 2)))[0]
            U, Vt = U @ rotation, rotation.T @ Vt
        triples = [(sigma[0], sign * Vt[0], sign * U[:, 0]), (sigma[1], Vt[1], U[:, 1])]
        return number_answers(("sigma", "v", "u"), triples[:: rng.choice([-1, 1])])
    if state.topic == "energy":
        fractions = np.cumsum(given["singular_values"] ** 2) / sum(given["singular_values"] ** 2)
        index = np.searchsorted(fractions, given["target"])
        return {"rank": index + 1, "share": fractions[index]}
    if state.topic == "pca":
        values, axes = np.linalg.eigh(np.cov(given["points"].T))
        mean = given["points"].mean(axis=0)
        return {"mean": mean, "axis": sign * axes[:, 1], "share": values[1] / values.sum()}
    x = np.linalg.pinv(A) @ given["b"]
    x += (np.eye(2) - np.linalg.pinv(A) @ A) @ rng.normal(size=2)
    return {"x": x, "error": np.sum((given["b"] - A @ x) ** 2)}


@every_topic
@pytest.mark.parametrize("number_format", ["%.2f", "%.4f", "%.17g"])
def test_numpys_answer_is_correct_in_any_order_sign_basis_or_rounding(topic, number_format):
    rng = np.random.default_rng(0)
    for state in list_states(topic):
        state = set_values(state, **format_answers(solve_with_numpy(state, rng), number_format))
        assert grade_current(state).solved, grade_current(state).feedback


@pytest.mark.parametrize("topic", ["eigen", "eigen-3x3", "svd", "pca"])
@pytest.mark.parametrize("scale", [1e-12, 0.01, 7, 1e20])
def test_a_direction_may_have_any_length(topic, scale):
    rng = np.random.default_rng(1)
    for state in list_states(topic, 2):
        answers = solve_with_numpy(state, rng)
        answers |= {n: x * scale for n, x in answers.items() if n[0] in "uv" or n == "axis"}
        assert collect_feedback(state, **format_answers(answers, "%.5e")) == {}


@every_topic
def test_a_small_error_in_any_answer_is_incorrect(topic):
    rng = np.random.default_rng(2)
    for state in list_states(topic, 3):
        answers = solve_with_numpy(state, rng)
        for name, value in answers.items():
            if isinstance(value, str):
                incorrect = set(CLASSES.values()) - {value}
            else:
                offsets = np.eye(np.size(value)) * 0.03
                incorrect = [value + offset for offset in offsets]
            feedback = [collect_feedback(state, **format_answers(answers | {name: x}, "%.3f")) for x in incorrect]
            # An offset within the answer's own eigenspace or solution set leaves it correct.
            assert (any if np.ndim(value) else all)(feedback), (state, name)


def test_a_repeated_value_needs_independent_vectors():
    eigenplane = State(topic="eigen", requested_number=4)
    assert [*collect_feedback(eigenplane, v1="1 1 0", v2="0 1 1", v3="1 2 1")] == ["v3"]
    assert [*collect_feedback(eigenplane, lambda1="0", lambda2="0", lambda3="0")] == ["lambda3"]
    rotation = State(topic="svd", requested_number=4)
    assert [*collect_feedback(rotation, v1="1 0", v2="1 1")] == ["v2"]
    assert "off the line of your u" in collect_feedback(rotation, v1="1 0", u1="1 0")["u1"]


def test_a_zero_singular_value_accepts_either_sign_of_u():
    state = State(topic="svd", requested_number=3)
    assert collect_feedback(state, v2="1 -1", u2="2 -1") == collect_feedback(state, v2="1 -1", u2="-2 1") == {}
