import hashlib
from fractions import Fraction

import numpy as np
import pytest

from core.maths.practice.problems import GENERATORS, MIXED_TOPICS, ROUND_COUNT, Problem, generate_problems
from core.maths.practice.seeded_random import SeededRandom


def list_problems(topic, seeds=range(20)):
    return [problem for seed in seeds for problem in generate_problems(seed, topic, ROUND_COUNT)]


def test_a_draw_is_the_sha256_digest_of_its_name():
    rng = SeededRandom("abc")
    draws = [rng.draw_integer(0, 255) for _ in range(3)]
    assert draws == [hashlib.sha256(b"abc/%d" % n).digest()[-1] for n in range(3)]


def test_set_1_is_the_same_in_every_release():
    assert {topic: generate_problems(1, topic, 1)[0] for topic in MIXED_TOPICS} == {
        "eigen": Problem(((0, 1), (2, 1)), (2, -1)),
        "definiteness": Problem(((9, -3), (-3, 1))),
        "svd": Problem(((-3, 1), (-1, 3))),
        "energy": Problem(((10, 10, 7, 4, 2),), (70,)),
        "pca": Problem(((-2, 1), (0, 3), (1, 3), (3, -2), (3, 0))),
        "least-squares": Problem(((1, 1), (1, 2), (1, 3)), (3, -1, 1)),
    }


@pytest.mark.parametrize(
    ("topic", "digest"),
    [
        ("eigen", "2af35fad6be6644c"),
        ("definiteness", "f28f2c1abfa7239a"),
        ("svd", "867924badf222f4f"),
        ("energy", "fb840e5fbc0be052"),
        ("pca", "9738d003e8b332c5"),
        ("least-squares", "1c7fb0ad0e1a4546"),
        ("eigen-3x3", "e218e4e5642b2c54"),
        ("vectors", "bb4298ca3ce675fa"),
    ],
)
def test_every_seed_is_the_same_in_every_release(topic, digest):
    """Links are in teachers' slides. If this fails, undo the change; do not update the digest."""
    problems = [(problem.matrix, problem.values) for problem in list_problems(topic, [*range(20), 999_999])]
    assert hashlib.sha256(repr(problems).encode()).hexdigest()[:16] == digest


@pytest.mark.parametrize("topic", GENERATORS)
def test_a_set_has_distinct_problems_with_small_entries(topic):
    for seed in range(20):
        problems = list_problems(topic, [seed])
        assert len(set(problems)) == ROUND_COUNT
        assert max(np.abs(problem.matrix).max() for problem in problems) <= 10


def test_3x3_problems_are_not_symmetric_and_cycle_through_three_jordan_structures():
    problems = list_problems("eigen-3x3", [1])
    assert all(problem.matrix != tuple(zip(*problem.matrix, strict=True)) for problem in problems)
    assert [(len(p.values), len(set(p.values))) for p in problems] == [(3, 3), (3, 3), (3, 2), (2, 2)] * 3


@pytest.mark.parametrize("topic", ["eigen", "eigen-3x3"])
def test_the_planted_eigenvalues_are_one_for_each_independent_eigenvector(topic):
    for problem in list_problems(topic):
        A, size = np.array(problem.matrix), len(problem.matrix)
        assert set(np.linalg.eigvals(A).real.round(4)) == set(problem.values)
        for value in problem.values:
            assert size - np.linalg.matrix_rank(A - value * np.eye(size)) == problem.values.count(value)


def test_all_five_classes_of_form_are_generated():
    signs = {tuple(np.sign(np.linalg.eigvalsh(p.matrix).round(9))) for p in list_problems("definiteness")}
    assert signs == {(1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)}


def test_squared_singular_values_and_scatter_eigenvalues_are_integers():
    centred_points = [problem.matrix - np.mean(problem.matrix, axis=0) for problem in list_problems("pca")]
    for matrix in [*centred_points, *(problem.matrix for problem in list_problems("svd"))]:
        squares = np.linalg.svd(matrix, compute_uv=False) ** 2
        assert np.allclose(squares, squares.round())


def test_no_system_has_an_exact_solution_and_the_fitted_values_are_integers():
    for problem in list_problems("least-squares"):
        fitted = problem.matrix @ np.linalg.pinv(problem.matrix) @ problem.values
        assert np.allclose(fitted, fitted.round())
        assert not np.allclose(fitted, problem.values)


def test_no_rank_is_within_1_percent_of_its_energy_target():
    for problem in list_problems("energy"):
        cumulative_energy = np.cumsum(np.square(problem.matrix[0])).tolist()
        assert min(abs(Fraction(100 * k, cumulative_energy[-1]) - problem.values[0]) for k in cumulative_energy) >= 1
