"""Guided examples, theory and summary sentences."""

import math
from collections.abc import Sequence

from ...framework.lesson import GuidedExample, Step
from ...maths import arrays
from ...maths.exact import Rows, Vector
from ...maths.real import Real
from ...maths.vectors import Dependence, Projection, project_vector
from ...numbers import format_distinct, format_linear_combination, format_number, format_vector
from ...text import N_, _
from .model import (
    analyse_dependence,
    clamp_selected_entry,
    compute_combination,
    find_source_entries,
    get_weights,
    list_tested_vectors,
    simplify_relation,
    solve_combination,
)
from .state import State

GUIDED_EXAMPLES = (
    GuidedExample(
        N_("Reach w by hand"),
        {"u": "2 1", "v": "-1 1", "w": "0 3", "mix": "1.5 -1"},
        N_("u + 2v = w. Scaling vectors and adding them makes a linear combination. Move a and b to land on w."),
        question=N_("u = (2, 1) and v = (−1, 1). How many steps of u, and how many of v, take you to w = (0, 3)?"),
        visible_panel_count=1,
    ),
    GuidedExample(
        N_("Almost dependent"),
        {"u": "2 1", "v": "-2 -0.8", "w": "1 2"},
        N_("u and v still span the plane, but the weights are large. Drag v on to u's line."),
        question=N_("Can two vectors so nearly in line still reach w?"),
    ),
    GuidedExample(
        N_("Independence lost"),
        {"u": "2 1", "v": "-1 -0.5", "w": "1 3"},
        N_(
            "w is out of reach. v is −½u, so both keep you on one line: they are linearly dependent. Drag v off the "
            "line."
        ),
        question=N_("Can steps along u = (2, 1) and v = (−1, −0.5) take you to w = (1, 3)?"),
    ),
    GuidedExample(
        N_("A dot product of 0"),
        {"view": "dot", "u": "-1 2", "v": "2 1"},
        N_("A right angle: a dot product of 0 means orthogonal. Drag u to either side, and watch the sign."),
        question=N_(
            "The dot product multiplies matching entries and adds: (−1, 2) · (2, 1) = 0. At what angle do they meet?"
        ),
    ),
    GuidedExample(
        N_("Long is not alike"),
        {"view": "dot", "u": "1 5", "v": "2 0.5"},
        N_("u · v beats v · v, which is 4.25, only because u is long. The cosine ignores length."),
        question=N_("Does a large dot product mean a small angle?"),
    ),
    GuidedExample(
        N_("From diamond to square"),
        {"view": "norms", "u": "2 1.5", "p": "0.5"},
        N_("As p grows, the largest entry counts for more. At ∞ it is all that counts."),
        question=N_("What shape is the set of all vectors of length 1?"),
        play_slider="power_index",
    ),
    GuidedExample(
        N_("p = ½ is no norm"),
        {"view": "norms", "u": "0.5 0.5", "p": "0.5"},
        N_("u is the average of two vectors of length 1, and yet it is longer than both."),
        question=N_("Does every p give a norm?"),
    ),
    GuidedExample(
        N_("AB is not A ⊙ B"),
        {"view": "matrices", "A": "1 2;3 4", "B": "0 1;1 0", "r": "10 20", "entry": "product 1 1"},
        N_("AB pairs a row with a column. In NumPy that is A @ B, while A * B is A ⊙ B."),
        question=N_("Is a matrix product made entry by entry?"),
    ),
    GuidedExample(
        N_("A column plus a row"),
        {"view": "matrices", "A": "1;2;3", "B": "4 5 6", "entry": "broadcast 2 3"},
        N_("Both are repeated, so 3 numbers plus 3 numbers make 9. NumPy gives no warning."),
        question=N_("What shape is a 3×1 column plus a 1×3 row?"),
    ),
    GuidedExample(
        N_("A vector is an arrow"),
        {"shown": "1", "u": "1 0.5"},
        N_("Every au ends on one line, the span of u. A negative a reverses the arrow. Drag the ring, then move a."),
        question=N_("This arrow is a vector u: 1 across, 0.5 up. Multiply both numbers by any a. Where can it end?"),
        visible_panel_count=1,
        play_slider="a",
    ),
    GuidedExample(
        N_("Add tip to tail"),
        {"shown": "2", "u": "2 1", "v": "-1 2"},
        N_(
            "The walk ends at u + v = (1, 3): add the first numbers, then the second. Drag either ring, and the sum "
            "follows."
        ),
        question=N_("Walk 2 across and 1 up: that is u. Then walk 1 back and 2 up: that is v. Where are you?"),
    ),
    GuidedExample(
        N_("A plane in space"),
        {"u": "3 1 0", "v": "-1 -2 0", "w": "2 -1 3"},
        N_("u and v span only a plane. w is off it, so the three are independent. Drag to look along the plane."),
        question=N_("Can two vectors span all of 3-D space?"),
    ),
    GuidedExample(
        N_("No two in line, yet dependent"),
        {"view": "independence", "vectors": "1 2;3 1;4 3"},
        N_("The third is the sum of the others, so they are dependent. Checking them in pairs is not enough."),
        question=N_("No two of (1, 2), (3, 1) and (4, 3) are parallel. Are the three independent?"),
    ),
)


def build_theory() -> list[Step]:
    return [
        Step(
            _("A linear combination scales vectors and adds them. The span is all it can reach."),
            r"\operatorname{span}(u, v) = \{\, a u + b v : a, b \in \mathbb{R} \,\}",
        ),
        Step(
            _("Vectors are linearly independent if only weights of 0 bring you back to the origin."),
            r"a u + b v = 0 \quad\Longrightarrow\quad a = b = 0",
        ),
        Step(
            _("The dot product is a sum of products. It is also one length times a shadow."),
            r"u \cdot v = u^\mathsf{T} v = \sum_i u_i v_i = \|u\|_2 \, \|v\|_2 \cos\theta",
        ),
        Step(
            _("Each p of 1 or more gives a norm: a length in which no detour is a short cut."),
            r"\|u\|_p = \Big( \sum_i |u_i|^p \Big)^{1/p}, \qquad \|u\|_\infty = \max_i |u_i|,"
            r" \qquad \|u + v\| \le \|u\| + \|v\|",
        ),
        Step(
            _("Each entry of AB is a dot product. The Hadamard product works entry by entry."),
            r"(AB)_{ij} = \sum_k A_{ik} B_{kj}, \qquad (A \odot B)_{ij} = A_{ij} B_{ij}",
        ),
        Step(
            _("The transpose swaps rows with columns, and reverses a product."),
            r"(A^\mathsf{T})_{ij} = A_{ji}, \qquad (AB)^\mathsf{T} = B^\mathsf{T} A^\mathsf{T}",
        ),
        Step(
            _("The trace ignores the order of a product, and it gives the Frobenius norm."),
            r"\operatorname{tr} AB = \operatorname{tr} BA, \qquad"
            r" \|A\|_F^2 = \sum_{i,j} A_{ij}^2 = \operatorname{tr} A^\mathsf{T} A",
        ),
        Step(
            _("A scalar has no axes, a vector one and a matrix two. A tensor has any number: a colour photo has three.")
        ),
    ]


def summarise_span(state: State, distance: float) -> str:
    rank = solve_combination(state).rank
    if state.visible_count == 1:
        template = _("The vector u = {u} is an arrow from the origin. Scaling it by a gives {scaled} = {end}.")
    elif state.visible_count == 2:
        template = _("Walk along u, then along v, each scaled by its weight: {mix} = {end}, a linear combination.")
    elif state.manual_weights:
        template = _("{mix} misses w by {gap}.") if distance else _("{mix} lands on w.")
    elif rank == 2 and state.dimension == 3 and distance:
        template = _("u and v meet at {angle} and span a plane. w is {gap} away from it.")
    elif rank == 2 and state.dimension == 3:
        template = _("u and v meet at {angle} and span a plane. w = {mix} lies in it.")
    elif rank == 2:
        template = _("u and v are independent as a pair, so they span the plane. Only {mix} reaches w.")
    elif rank == 0:
        template = _("u and v are both 0, so they span only the origin.")
    elif distance:
        template = _("u and v are dependent: they span only a line, and w is {gap} away from it.")
    else:
        template = _("u and v are dependent: they span only a line. w is on it, and many mixes reach it.")
    a, b = map(float, get_weights(state))
    combination = f"{format_term(a, 'u')} {'−' if b < 0 else '+'} {format_term(abs(b), 'v')}"
    summary = template.format(
        mix=combination,
        gap=format_number(distance),
        u=format_vector(state.vectors[0]),
        scaled=format_term(a, "u"),
        end=format_vector(compute_combination(state)),
        angle=format_angle(project_vector(*state.vectors[:2])) if state.dimension == 3 else "",
    )
    if state.manual_weights or state.visible_count < 3:
        return summary
    names, vectors = list_tested_vectors(state)
    if relations := analyse_dependence(vectors).relations:
        verdict = _("The three vectors are linearly dependent: {relation}.")
        return f"{summary} {verdict.format(relation=format_relation(relations[0], names))}"
    return summary + " " + _("The three vectors are linearly independent, and span all of space.")


def summarise_dependence(names: Sequence[str], dependence: Dependence) -> str:
    if dependence.relations:
        template = _("Linearly dependent: {relation}. The span is {span}.")
        return template.format(
            relation=format_relation(dependence.relations[0], names), span=describe_span(dependence.rank)
        )
    template = _("Linearly independent: only weights of 0 add up to the zero vector. The span is {span}.")
    return template.format(span=describe_span(dependence.rank))


def describe_span(rank: int) -> str:
    descriptions = {0: _("the origin alone"), 1: _("a line"), 2: _("a plane")}
    return descriptions.get(rank, _("a space of dimension {rank}").format(rank=rank))


def format_relation(relation: Vector, names: Sequence[str]) -> str:
    """Return text such as "u + 2v − w = 0", with ≈ if a weight is rounded."""
    weights = simplify_relation(relation)
    is_exact = all(weight == round(weight.value) and abs(weight) < 10**6 for weight in weights)
    return f"{format_linear_combination([*map(float, weights)], names)} {'=' if is_exact else '≈'} 0"


def summarise_dot_product(projection: Projection, v_norm: float) -> str:
    if projection.cosine is None:
        return _("u · v = 0, because one vector is 0. A zero vector makes no angle.")
    if not projection.dot:
        return _("u · v = 0: the vectors are perpendicular (orthogonal), so u casts no shadow on v.")
    template = (
        _("u · v = {dot}: u's shadow (projection), {shadow}, times v's length, {length}. They meet at {angle}.")
        if projection.dot > 0
        else _("u · v = {dot}: u's backward shadow, {shadow}, times v's length, {length}. They meet at {angle}.")
    )
    return template.format(
        dot=format_number(projection.dot),
        shadow=format_number(abs(projection.signed_length)),
        length=format_number(v_norm),
        angle=format_angle(projection),
    )


def summarise_norm(p: float, length: float, dimension: int) -> str:
    if p < 1:
        template = _("For p = {p}, u measures {length}. But the ball caves in, so this is no norm.")
    elif dimension == 3:
        template = _("For p = {p}, u is {length} long: the unit ball must be scaled by that to touch it.")
    else:
        template = {
            1: _("For p = 1 the ball is a diamond. u is {length} long, walking along the grid."),
            2: _("For p = 2 the ball is a circle. u is {length} long, by Pythagoras."),
            math.inf: _("For p = ∞ the ball is a square. u is {length} long: its largest entry in size."),
        }.get(p, _("For p = {p}, u is {length} long: the unit ball must be scaled by that to touch it."))
    return template.format(p=format_number(p), length=format_number(length))


def summarise_entry(state: State, result: Rows | None) -> str:
    operation = state.selected_entry[0]
    if result is None:
        return explain_undefined_result(state, operation)
    i, j = clamp_selected_entry(state, result)
    sources = find_source_entries(state, i, j)
    a, b, r = ([getattr(state, name).reals[y][x] for y, x in sources.get(name, ())] for name in "ABr")
    value = format_number(result[i][j], 4)
    templates = {
        "product": _("Row {i} of A times column {j} of B: {sum}."),
        "hadamard": _("The Hadamard product multiplies entries in the same place: {sum}."),
        "transpose": _("Row {i}, column {j} of Aᵀ is row {j}, column {i} of A: {sum}."),
        "broadcast": _("Broadcasting repeats a single row or column to fit, and then adds: {sum}."),
        "trace": _("The trace adds up the diagonal: {sum}."),
        "frobenius": _("The Frobenius norm is the length of all the entries as one vector: {sum}."),
    }
    if operation == "transpose":
        arithmetic = value
    elif operation == "frobenius":
        arithmetic = f"√({' + '.join(_format_factor(entry) + '²' for entry in a)}) = {value}"
    elif b:
        pairs = (f"{_format_factor(x)}×{_format_factor(y)}" for x, y in zip(a, b, strict=True))
        arithmetic = f"{' + '.join(pairs)} = {value}"
    else:
        arithmetic = f"{' + '.join(map(_format_factor, a + r))} = {value}"
    return templates[operation].format(i=i + 1, j=j + 1, sum=arithmetic)


def explain_undefined_result(state: State, operation: str) -> str:
    reasons = {
        "product": _("AB needs as many columns in A as rows in B, but A is {A} and B is {B}."),
        "hadamard": _("A ⊙ B needs two matrices of one shape, but A is {A} and B is {B}."),
        "broadcast": _("A + r needs each pair of sizes to match or be 1, but A is {A} and r is {r}."),
        "trace": _("Only a square matrix has a trace, but A is {A}."),
    }
    shapes = {name: format_shape(getattr(state, name).reals) for name in "ABr"}
    return reasons[operation].format(**shapes)


def format_shape(rows: Rows) -> str:
    return "{}×{}".format(*arrays.get_shape(rows))


def _format_factor(entry: Real) -> str:
    text = format_number(entry, 4)
    return f"({text})" if entry < 0 or "×" in text else text


def format_term(weight: float, name: str) -> str:
    return {"1": "", "−1": "−"}.get(format_number(weight), format_number(weight)) + name


def format_angle(projection: Projection) -> str:
    if projection.degrees is None:
        return _("undefined")
    # An angle near 90° or 180° must not be rounded to it.
    return format_distinct(projection.degrees, 90, 180, max_digits=12) + "°"
