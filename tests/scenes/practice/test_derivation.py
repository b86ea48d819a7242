from dataclasses import replace

from core.maths.practice.problems import Problem
from core.scenes.practice.derivation.hints import build_hint
from core.scenes.practice.derivation.solutions import derive_solution
from core.scenes.practice.model import get_current_exercise
from core.scenes.practice.model.topics.eigen import NonSymmetricEigenExercise
from tests.scenes.practice.helpers import create_driver, every_topic, list_states, set_values


@every_topic
def test_the_answer_key_is_correct_and_is_shown_only_when_requested_or_solved(topic):
    for state in list_states(topic):
        exercise = get_current_exercise(state)
        key = {name: field.expected for name, field in exercise.list_graded_fields().items()}
        solved = set_values(state, **key)
        assert create_driver(solved).scene.summary.startswith("Every answer is right.")
        steps = [create_driver(s).derivation.steps[1:] for s in (state, solved, replace(state, show_solution=True))]
        assert steps == [[build_hint(topic)], derive_solution(exercise), derive_solution(exercise)]


def test_the_3x3_working_expands_factors_and_row_reduces():
    exercise = NonSymmetricEigenExercise(Problem(((-2, 1, 1), (0, 2, 0), (-4, 1, 3)), (2, 2, -1)), "eigen-3x3", "")
    latex = "\n".join(step.latex for step in derive_solution(exercise))
    assert r"(- 2 - \lambda)(\lambda^2 - 5 \lambda + 6) - (1)(0) + (1)(- 4 \lambda + 8)" in latex
    assert r"- \lambda^3 + 3 \lambda^2 - 4 = -(\lambda - 2)^2(\lambda + 1)" in latex
    assert r"R_{3} \leftarrow R_{3} + 4 R_{1}" in latex
    assert r"x - z = 0,\quad y = 0,\quad v = \begin{bmatrix} 1 \\ 0 \\ 1 \end{bmatrix}" in latex
