"""The problems that a seed generates.

Teachers distribute seeds, so no draw, range or condition here may change: add a topic instead.
Only integer arithmetic decides a draw. A generator returns None to reject one.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, cycle

from .seeded_random import IntRows, IntVector, SeededRandom

ROUND_COUNT = 12
_MAX_EIGENVECTOR_ENTRY = 3


@dataclass(frozen=True)
class Problem:
    matrix: IntRows
    """A; or one point or vector a row; or, for an energy target, one row of singular values."""
    values: IntVector = ()
    """The eigenvalue of each independent eigenvector; or b; or w; or the target in per cent."""


def generate_problems(seed: int, topic: str, count: int) -> list[Problem]:
    """Return the first `count` rounds of a topic. They are distinct, and do not depend on `count`."""
    problems: list[Problem] = []
    for round_index, generate in zip(range(count), cycle(GENERATORS[topic]), strict=False):
        rng = SeededRandom(f"{seed}/{topic}/{round_index}")
        while (problem := generate(rng)) is None or problem in problems:
            pass
        problems.append(problem)
    return problems


def _find_integer_eigenvalues(a: int, b: int, c: int, d: int) -> IntVector:
    """Return the distinct eigenvalues of [a b; c d] if they are integers with small, off-axis eigenvectors."""
    discriminant = (a - d) ** 2 + 4 * b * c
    if not b * c or discriminant < 0 or (root := math.isqrt(discriminant)) ** 2 != discriminant:
        return ()
    values = tuple(dict.fromkeys([(a + d + root) // 2, (a + d - root) // 2]))
    magnitudes = (max(abs(b), abs(value - a)) // math.gcd(b, value - a) for value in values)
    return values if max(magnitudes) <= _MAX_EIGENVECTOR_ENTRY else ()


def _find_gram_eigenvalues(rows: IntRows) -> IntVector:
    """Apply `_find_integer_eigenvalues` to AᵀA, for A of shape (m, 2)."""
    cross_term = sum(x * y for x, y in rows)
    return _find_integer_eigenvalues(sum(x * x for x, _y in rows), cross_term, cross_term, sum(y * y for _x, y in rows))


def _draw_distinct_eigenvalues(rng: SeededRandom) -> Problem | None:
    a, b, c, d = rng.draw_vector(4, -4, 5)
    values = _find_integer_eigenvalues(a, b, c, d)
    accepted = len(values) == 2 and max(map(abs, values)) <= 5
    return Problem(((a, b), (c, d)), values) if accepted else None


def _draw_defective_matrix(rng: SeededRandom) -> Problem | None:
    a, b, c, d = rng.draw_vector(4, -4, 5)
    values = _find_integer_eigenvalues(a, b, c, d)
    return Problem(((a, b), (c, d)), values) if len(values) == 1 else None


def _draw_repeated_eigenvalue(rng: SeededRandom) -> Problem:
    """aI ± nnᵀ, for which the whole plane perpendicular to n has the eigenvalue a."""
    n = (1, rng.draw_nonzero(2), rng.draw_nonzero(1))
    sign = rng.choose_item((1, -1))
    a = -sign * rng.draw_integer(-1, 3)
    rows = tuple(tuple(a * (i == j) + sign * n[i] * n[j] for j in range(3)) for i in range(3))
    return Problem(rows, tuple(sorted([a, a, a + sign * sum(x * x for x in n)], reverse=True)))


def _draw_similar_matrix(rng: SeededRandom, diagonal: IntVector, defective: bool = False) -> Problem | None:
    """XJX⁻¹, for an integer X with det X = ±1. If `defective`, the first two entries of J form a Jordan block."""
    while True:
        x, y, z = columns = [rng.draw_vector(3, -1, 2) for _ in range(3)]
        adjugate = [_compute_cross_product(*pair) for pair in ((y, z), (z, x), (x, y))]
        if abs(determinant := math.sumprod(x, adjugate[0])) == 1:
            break
    images = [[value * entry for entry in column] for value, column in zip(diagonal, columns, strict=True)]
    if defective:
        images[1] = [entry + offset for entry, offset in zip(images[1], x, strict=True)]
    rows = tuple(
        tuple(int(determinant * math.sumprod(row, column)) for column in zip(*adjugate, strict=True))
        for row in zip(*images, strict=True)
    )
    entries = [entry for row in rows for entry in row]
    # With at most two zeros, the matrix is not triangular.
    accepted = max(map(abs, entries)) <= 6 and entries.count(0) <= 2 and rows != tuple(zip(*rows, strict=True))
    return Problem(rows, tuple(sorted(diagonal[defective:], reverse=True))) if accepted else None


def _compute_cross_product(a: IntVector, b: IntVector) -> IntVector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def _draw_three_eigenvalues(rng: SeededRandom) -> Problem | None:
    values = rng.draw_vector(3, -2, 4)
    return _draw_similar_matrix(rng, values) if len(set(values)) == 3 else None


def _draw_double_eigenvalue(rng: SeededRandom, defective: bool) -> Problem | None:
    double, single = rng.draw_vector(2, -2, 4)
    return _draw_similar_matrix(rng, (double, double, single), defective) if double != single else None


def _draw_linear_combination(rng: SeededRandom) -> Problem | None:
    """Independent rows u and v, and a target w that integer weights reach."""
    a, b, c, d = (rng.draw_nonzero(3) for _ in range(4))
    s, t = rng.draw_nonzero(3), rng.draw_nonzero(2)
    target = (s * a + t * c, s * b + t * d)
    return Problem(((a, b), (c, d)), target) if a * d != b * c and s != t and max(map(abs, target)) <= 7 else None


def _draw_quadratic_form(rng: SeededRandom) -> Problem:
    """Each sign of the determinant is equally likely, and the diagonal alone never determines it."""
    determinant_sign, sign = rng.draw_integer(-1, 1), rng.choose_item((1, -1))
    while True:
        (a, d), b = rng.draw_vector(2, 1, 9), rng.draw_nonzero(6)
        determinant = a * d - b * b
        if abs(determinant) <= 12 and (determinant > 0) - (determinant < 0) == determinant_sign:
            return Problem(((sign * a, b), (b, sign * d)))


def _draw_distinct_singular_values(rng: SeededRandom) -> Problem | None:
    a, b, c, d = rng.draw_vector(4, -5, 6)
    rows, columns = ((a, b), (c, d)), ((a, c), (b, d))
    squares = _find_gram_eigenvalues(rows)
    accepted = squares and squares[1] and squares[0] <= 50 and _find_gram_eigenvalues(columns) and b != c
    return Problem(rows) if accepted else None


def _draw_rank_one_matrix(rng: SeededRandom) -> Problem:
    p, q, r, s = rng.draw_nonzero(2), rng.draw_nonzero(2), rng.draw_nonzero(3), rng.draw_nonzero(1)
    return Problem(((p * r, p * s), (q * r, q * s)))


def _draw_scaled_orthogonal_matrix(rng: SeededRandom) -> Problem:
    a, b, orientation = rng.draw_nonzero(4), rng.draw_nonzero(4), rng.choose_item((1, -1))
    return Problem(((a, -b * orientation), (b, a * orientation)))


def _draw_spectrum(rng: SeededRandom) -> Problem | None:
    """Summing σ rather than σ² gives another rank, and no rank is within 1% of the target."""
    sigma, target = sorted(rng.draw_vector(5, 1, 10), reverse=True), rng.choose_item((70, 75, 80, 90, 95))
    ranks = []
    for magnitudes in (sigma, [s * s for s in sigma]):
        margins = [100 * partial_sum - target * sum(magnitudes) for partial_sum in accumulate(magnitudes)]
        ranks.append(sum(margin < 0 for margin in margins))
        if min(map(abs, margins)) < sum(magnitudes):
            return None
    accepted = ranks[0] != ranks[1] and len(set(sigma)) >= 4
    return Problem((tuple(sigma),), (target,)) if accepted else None


def _draw_point_set(rng: SeededRandom) -> Problem | None:
    """Five points whose first principal axis does not point at their mean."""
    xs, ys = rng.draw_vector(4, -3, 3), rng.draw_vector(4, -3, 3)
    centred = (*zip(xs, ys, strict=True), (-sum(xs), -sum(ys)))
    if len(set(centred)) < 5 or max(map(abs, centred[-1])) > 3:
        return None
    eigenvalues, (p, q) = _find_gram_eigenvalues(centred), rng.draw_vector(2, 1, 4)
    if not eigenvalues or not 0 < 3 * eigenvalues[1] <= eigenvalues[0]:
        return None
    if sum((p * x + q * y) ** 2 for x, y in centred) == eigenvalues[0] * (p * p + q * q):
        return None
    return Problem(tuple(sorted((x + p, y + q) for x, y in centred)))


def _draw_line_fit(rng: SeededRandom) -> Problem | None:
    times = rng.choose_item(((0, 1, 2), (-1, 0, 1), (1, 2, 3), (0, 1, 3), (0, 1, 2, 3), (-1, 0, 1, 2)))
    intercept, slope = rng.draw_integer(-2, 3), rng.draw_nonzero(2)
    residuals = rng.draw_vector(len(times), -3, 3)
    if sum(residuals) or not _is_valid_residual(residuals, times):
        return None
    targets = tuple(intercept + slope * t + residual for t, residual in zip(times, residuals, strict=True))
    return Problem(tuple((1, t) for t in times), targets)


def _draw_rank_deficient_fit(rng: SeededRandom) -> Problem | None:
    """One column is a multiple of the other, so a whole line of x fits equally well."""
    times = rng.choose_item(((1, 2, 3), (-1, 1, 2), (-1, 0, 1)))
    factor, slope, residuals = rng.choose_item((-1, 2, 3)), rng.draw_nonzero(2), rng.draw_vector(3, -2, 2)
    if not _is_valid_residual(residuals, times):
        return None
    targets = tuple(slope * t + residual for t, residual in zip(times, residuals, strict=True))
    return Problem(tuple((factor * t, t) for t in times), targets)


def _is_valid_residual(residuals: IntVector, times: IntVector) -> bool:
    return any(residuals) and not sum(residual * t for residual, t in zip(residuals, times, strict=True))


GENERATORS: dict[str, tuple[Callable[[SeededRandom], Problem | None], ...]] = {
    "eigen": (
        _draw_distinct_eigenvalues,
        _draw_distinct_eigenvalues,
        _draw_defective_matrix,
        _draw_repeated_eigenvalue,
    ),
    "definiteness": (_draw_quadratic_form,),
    "svd": (
        _draw_distinct_singular_values,
        _draw_distinct_singular_values,
        _draw_rank_one_matrix,
        _draw_scaled_orthogonal_matrix,
    ),
    "energy": (_draw_spectrum,),
    "pca": (_draw_point_set,),
    "least-squares": (_draw_line_fit, _draw_line_fit, _draw_rank_deficient_fit),
    "eigen-3x3": (
        _draw_three_eigenvalues,
        _draw_three_eigenvalues,
        partial(_draw_double_eigenvalue, defective=False),
        partial(_draw_double_eigenvalue, defective=True),
    ),
    "vectors": (_draw_linear_combination,),
}
"""The rounds of a topic cycle through its generators."""

MIXED_TOPICS = ("eigen", "definiteness", "svd", "energy", "pca", "least-squares")
"""A mixed set cycles through these. Adding one would change every distributed set."""
