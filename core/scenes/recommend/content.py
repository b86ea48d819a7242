"""Guided examples, theory and summary sentences."""

import numpy as np

from ...framework.lesson import GuidedExample, Step
from ...numbers import format_fixed, format_number
from ...text import N_, _
from .model import Recommendation
from .samples import FOOD

METHOD_LABELS = {"missing": N_("Missing"), "mean": N_("Person's mean"), "zero": N_("Zero")}

GUIDED_EXAMPLES = (
    GuidedExample(
        N_("A blank is not a zero"),
        {"data": "food", "blanks": "zero", "rebuilt": "true"},
        N_(
            "The SVD fits the zeros too: 0.23 and 0.34. “Not tried” has become “hated”. Set the blanks back to Missing."
        ),
        question=N_("Diner 1 has not tried sushi. If that blank is entered as 0, what will be guessed for it?"),
    ),
    GuidedExample(
        N_("Fill with the diner's mean"),
        {"data": "food", "blanks": "mean", "rebuilt": "true"},
        N_("Now the blanks come out as 3.21 and 2.98, close to the 3.33 that was put in."),
        question=N_("Is the diner's own mean a better filling?"),
    ),
    GuidedExample(
        N_("Ask the nearest diner"),
        {"data": "food", "neighbours": "true"},
        N_(
            "Diner 4 is nearest: their raw rows have cosine 0.955. Change one of Diner 4's ratings, and watch the "
            "guesses."
        ),
        question=N_("Whose taste is most like Diner 1's?"),
        visible_panel_count=1,
    ),
    GuidedExample(
        N_("Change someone's taste"),
        {"data": "food", "at": "-0.6 1.1"},
        N_("A guess rises as the diner turns towards the dish, like their dot product. Drag the arrow past each dish."),
        question=N_("Diners and dishes are vectors. If a diner turns towards a dish, does its guess rise or fall?"),
    ),
    GuidedExample(
        N_("A newcomer"),
        {"data": "food", "R": FOOD + ";? ? ? ? ?", "person": "5", "scale": "1 5"},
        N_("Type one or two ratings for Diner 5, and they take a place in the picture."),
        question=N_("What can be said of someone who has rated nothing?"),
    ),
    GuidedExample(
        N_("Find the hidden tastes"),
        {"data": "films", "view": "error"},
        N_("These ratings were made from two tastes and noise. A third taste does not help. Drag k along the curve."),
        question=N_(
            "Some ratings are hidden, and guessed from the rest. Does each further taste make the guesses better?"
        ),
    ),
    GuidedExample(
        N_("A perfect fit guesses badly"),
        {"data": "films", "view": "error", "blanks": "mean", "k": "8"},
        N_("Full rank rebuilds the filled grid exactly, so each guess is just the filling."),
        question=N_("Does a higher rank always guess better?"),
    ),
)


def build_theory() -> list[Step]:
    return [
        Step(
            _(
                "If a few tastes explain everyone's ratings, the grid is close to a low-rank approximation. "
                "The tastes are its latent factors."
            ),
            r"R \approx P Q^\mathsf{T}, \qquad \hat r_{ui} = p_u \cdot q_i",
        ),
        Step(
            _("The SVD gives the nearest such grid. But it needs every cell, and trusts each one."),
            r"\min_{\operatorname{rank} X = k} \|R - X\|_F = \|R - U_k \Sigma_k V_k^\mathsf{T}\|_F",
        ),
        Step(
            _("So fit the known cells only. Offsets take up generous people and popular items."),
            r"\hat r_{ui} = \mu + b_u + c_i + p_u \cdot q_i",
        ),
        Step(
            _("Hold the items still, and fit each person by least squares. Swap, and repeat."),
            r"p_u = (Q_u^\mathsf{T} Q_u + \lambda I)^{-1} Q_u^\mathsf{T} (r_u - \mu - b_u - c)",
        ),
        Step(
            _("Judge a guess on ratings that it has not seen, and against the plain averages."),
            r"\hat r_{ui} = \bar r_u + \bar r_i - \mu",
        ),
    ]


def summarise_recommendation(result: Recommendation) -> str:
    person = result.person_name
    if not len(result.recommended_items):
        sentence = _("{person} has rated everything, so there is nothing to guess.")
        return _join_sentences(sentence.format(person=person), _describe_nearest_neighbour(result))
    item = result.recommended_items[0]
    unclipped, clipped = result.predictions[item], result.clip_to_scale(result.predictions[item])
    fields = {"person": person, "item": result.source.get_item_name(item), "guess": format_fixed(float(clipped))}
    if not result.has_ratings:
        sentence = _("{person} has no ratings, so gets each item's average. {item} leads, at {guess}.")
        return sentence.format(**fields)
    if result.state.method == "zero" and unclipped < clipped and not result.is_dragged:
        sentence = _(
            "Zeros read as dislike. Even the best guess for {person}, {item}, "
            "comes out at {raw} and must be raised to {lowest}."
        )
        return sentence.format(**fields, raw=format_fixed(unclipped), lowest=format_number(clipped))
    sentence = (
        _("With this taste, {person} should try {item}: the guess is {guess}.")
        if result.is_dragged
        else _("The best guess for {person} is {item}, at {guess}.")
    )
    return _join_sentences(sentence.format(**fields), _describe_nearest_neighbour(result))


def summarise_error(result: Recommendation) -> str:
    errors, baseline_rmse = (
        result.source.compute_rmse_by_rank(result.state.method),
        min(result.source.compute_baseline_rmse()),
    )
    error, baseline = format_fixed(errors[result.k], 3), format_fixed(baseline_rmse, 3)
    if error == baseline:
        sentence = _("Rank {k} misses hidden ratings by {error}. So does the best plain average.")
    elif errors[result.k] < baseline_rmse:
        sentence = _("Rank {k} misses hidden ratings by {error}. The best plain average is worse: {plain}.")
    else:
        sentence = _("Rank {k} misses hidden ratings by {error}. A plain average is better: {plain}.")
    best_rank = _("The error is least at rank {k}.").format(k=1 + np.argmin(errors[1:].round(3)))
    return _join_sentences(sentence.format(k=result.k, error=error, plain=baseline), best_rank)


def _describe_nearest_neighbour(result: Recommendation) -> str:
    if not result.neighbours or result.cosines[result.neighbours[0]] < 0:
        return _("No one else has a similar taste.")
    return _("{person} is nearest in taste.").format(person=result.source.get_person_name(result.neighbours[0]))


def _join_sentences(first: str, second: str) -> str:
    return _("{sentence} {next_sentence}").format(sentence=first, next_sentence=second)
