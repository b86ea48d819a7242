"""Aⁿx in closed form, power iteration, and the steady state of a Markov chain."""

from ....components.notation import Notation
from ....framework.lesson import Step
from ....maths.eigen import Eigensystem
from ....maths.eigen.elimination import list_pivot_steps
from ....maths.eigen.powers import PowerTerm
from ....maths.eigen.scalars import Scalar, to_scalar
from ....text import _
from ..content import summarise_chain, summarise_powers
from ..model import MarkovRun, Powers
from .eigenspaces import derive_reduction, derive_solution
from .layout import stack_lines, wrap_statements

_MAX_ENTRYWISE_SIZE = 4
_MAX_REDUCED_CHAIN_SIZE = 6


def derive_powers(eigensystem: Eigensystem, powers: Powers, notation: Notation) -> list[Step]:
    coordinates, all_terms = powers.closed_form.coordinates, powers.closed_form.terms
    start = notation.typeset_vector(powers.iteration.iterates[0], with_relation=True)
    combination = notation.format_sum(((c, f"v_{{{j}}}") for j, c in enumerate(coordinates, 1)), 3)
    terms = [term for term in all_terms if any(term.space.parts)]
    text = _("Aⁿ multiplies each eigenvector by λⁿ, which gives Aⁿx in closed form.")
    if any(term.order for term in terms):
        text += " " + _("Along a Jordan chain, the binomial theorem for (λI + N)ⁿ adds further terms.")
    if vanishing := [term.order + 1 for term in all_terms if not any(term.space.parts)]:
        text += " " + _("The part with eigenvalue 0 has vanished from n = {n} on.").format(n=max(vanishing))
    weighted = [
        (weight, rf"{_typeset_growth(term, notation)} v_{{{j + 1}}}") for term in terms for j, weight in term.weights
    ]
    relation = notation.choose_relation(*coordinates, *(term.space.value for term in terms))
    steps = [
        Step(
            _("To find Aⁿx, write x in terms of the columns of X. Its coordinates are X⁻¹x."),
            f"x {start} {notation.choose_relation(*coordinates)} {combination}",
        ),
        Step(text, f"A^n x {relation} {_typeset_terms(weighted, notation)}"),
    ]
    if terms and eigensystem.size <= _MAX_ENTRYWISE_SIZE:
        entries = [
            f"(A^n x)_{{{i + 1}}} {relation} "
            + _typeset_terms([(term.vector[i], _typeset_growth(term, notation)) for term in terms], notation)
            for i in range(eigensystem.size)
        ]
        steps.append(Step(_describe_entries(eigensystem, powers), stack_lines(entries)))
    iteration = r"x_{n+1} = \frac{A x_n}{\|A x_n\|},\quad \lambda \approx x_n^{\mathsf{T}} A x_n"
    summary = summarise_powers(eigensystem, powers, notation.to_plain_text())
    return [
        *steps,
        Step(_("Power iteration multiplies by A and rescales, again and again.") + " " + summary, iteration),
    ]


def derive_steady_state(run: MarkovRun, notation: Notation) -> list[Step]:
    shifted = run.chain.steady_space.shifted
    if run.sums == "columns":
        text = _("Each column of A is a distribution, so A is a Markov matrix. A steady state solves (A − I)p = 0.")
    else:
        text = _("Each row of A is a distribution, so A is a Markov matrix. A steady state solves (Aᵀ − I)p = 0.")
    name = "A" if run.sums == "columns" else r"A^{\mathsf{T}}"
    states = [
        f"p {notation.typeset_vector(list(map(to_scalar, state)), with_relation=True)}"
        for state in run.chain.steady_states
    ]
    return [
        Step(text, f"{name} - I {notation.typeset_matrix(shifted, with_relation=True)}"),
        *(derive_reduction(list_pivot_steps(shifted), notation) if len(shifted) <= _MAX_REDUCED_CHAIN_SIZE else []),
        derive_solution(shifted, notation),
        Step(_("Scale each solution so that its entries sum to 1."), wrap_statements(states)),
        Step(summarise_chain(run, notation.to_plain_text())),
    ]


def _typeset_growth(term: PowerTerm, notation: Notation) -> str:
    """Typeset C(n, order)·λⁿ⁻ᵒʳᵈᵉʳ, omitting factors of 1."""
    binomial = ("", "n")[term.order] if term.order < 2 else rf"\binom{{n}}{{{term.order}}}"
    if term.space.is_real and term.space.parts[0] == 1:
        return binomial
    power = notation.typeset_power(term.space.value, f"n-{term.order}" if term.order else "n")
    return rf"{binomial} \cdot {power}" if binomial else power


def _typeset_terms(terms: list[tuple[Scalar, str]], notation: Notation) -> str:
    """A dot separates a coefficient from a power that starts with a digit or with i."""
    dotted = [
        (
            weight,
            rf"\cdot {symbol}"
            if symbol.startswith((*"0123456789", "i")) and notation.format_scalar(weight) not in ("1", "-1")
            else symbol,
        )
        for weight, symbol in terms
    ]
    return notation.format_sum(dotted, terms_per_line=3 if len(terms) <= _MAX_ENTRYWISE_SIZE else 2)


def _describe_entries(eigensystem: Eigensystem, powers: Powers) -> str:
    if eigensystem.polynomial == (1, -1, -1):
        for number, first_values in enumerate(zip(*powers.iteration.iterates[:2], strict=True), 1):
            if first_values == (0, 1):
                text = _("Entry {number} runs through the Fibonacci numbers 0, 1, 1, 2, 3, …: this is Binet's formula.")
                return text.format(number=number)
    return _("Entry by entry:")
