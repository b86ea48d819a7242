"""Guided examples, theory and summary sentences."""

import numpy as np

from ...framework.lesson import GuidedExample, Step
from ...maths.similarity import argsort_descending
from ...numbers import format_fixed, format_percent
from ...text import N_, _
from .model import Search

GUIDED_EXAMPLES = (
    GuidedExample(
        N_("No word in common"),
        {"sample": "two"},
        N_(
            "One document has the word. Others keep the same company, so they point its way. "
            "Drag the query to the other group."
        ),
        question=N_("Can a search find a document that shares no word with the query?"),
    ),
    GuidedExample(
        N_("A word with two meanings"),
        {"sample": "two", "example": "ambiguous", "words": "true"},
        N_(
            "A word gets one point however many meanings it has, so it falls between the subjects. "
            "Add a word to the query to settle it."
        ),
        question=N_("Which subject does “jaguar” belong to?"),
    ),
    GuidedExample(
        N_("Context settles it"),
        {"sample": "two", "example": "context", "words": "true"},
        N_("A query is the sum of its words. Two more words swing the arrow to one subject."),
    ),
    GuidedExample(
        N_("Zeros fill in"),
        {"sample": "two", "view": "matrix", "rebuilt": "true"},
        N_(
            "In A, the outlined row has one entry. At rank 2, it spreads over the whole subject. "
            "Raise k, and watch the zeros return."
        ),
        question=N_("What does rank 2 do to a word that only one document has?"),
    ),
    GuidedExample(
        N_("Keep every topic"),
        {"sample": "two", "k": "12"},
        N_(
            "It is keyword search again. The likeness of words comes from what is thrown away. "
            "Lower k until the other documents return."
        ),
        question=N_("Do more topics always give a better search?"),
    ),
    GuidedExample(
        N_("Too few topics"),
        {"sample": "three", "k": "2"},
        N_("Two topics cannot hold three subjects, so two subjects merge. Raise k to 3."),
        question=N_("Will a search for cake find only baking?"),
    ),
    GuidedExample(
        N_("A topic is not a subject"),
        {"sample": "three", "across": "2", "words": "true"},
        N_("Topics must be orthogonal, so one may set two subjects apart as plus and minus."),
        question=N_("Does each singular vector stand for one subject?"),
    ),
    GuidedExample(
        N_("A document is a vector"),
        {"sample": "two", "view": "matrix"},
        N_(
            "Columns that share no word have dot product 0: they are orthogonal. Find two such columns about one "
            "subject."
        ),
        question=N_("Each column is a document. What is the dot product of two that share no word?"),
        visible_panel_count=1,
    ),
)


def build_theory() -> list[Step]:
    return [
        Step(
            _("A document is a column of weights. Two that share no word are perpendicular, or orthogonal."),
            r"q \cdot d = \sum_i q_i \, d_i = 0",
        ),
        Step(
            _("The SVD finds mixtures of words that occur together. These topics are the left singular vectors."),
            r"A \approx A_k = U_k \Sigma_k V_k^\mathsf{T}",
        ),
        Step(
            _("One map places documents, queries and single words. A word lands on its row of U."),
            r"\hat x = U_k^\mathsf{T} x, \qquad U_k^\mathsf{T} A = \Sigma_k V_k^\mathsf{T}",
        ),
        Step(
            _("Words that keep the same company now point the same way, as do their documents."),
            r"\cos\theta = \frac{\hat q \cdot \hat d}{\|\hat q\| \, \|\hat d\|}",
        ),
        Step(_("Word order is lost: “dog bites man” and “man bites dog” are the same column.")),
    ]


def summarise_search(search: Search) -> str:
    topic_match_count, keyword_match_count = int(search.topic_matches.sum()), int(search.keyword_matches.sum())
    if search.state.dragged_position is not None:
        if not search.arrow.any():
            return _("An arrow of length 0 points nowhere, so it finds nothing.")
        sentence = _("The arrow points towards {words}. Documents found: {found}.")
        return sentence.format(words=_describe_direction(search, search.arrow), found=topic_match_count)
    if not search.query_counts.any():
        return _("No document has any word of this query, so neither search can place it.")
    if not search.projected_query.any():
        sentence = _("Found by keyword: {matched}. The topics kept miss these words: raise k.")
        return sentence.format(matched=keyword_match_count)
    template = _("Documents found: {matched} by keyword, {found} by topic.")
    totals = template.format(matched=keyword_match_count, found=topic_match_count)
    if len(search.topic_only_matches):
        best = search.topic_only_matches[0]
        sentence = _("{tally} {document} shares no word with the query, yet scores {cosine}.")
        cosine = format_fixed(search.topic_cosines[best])
        return sentence.format(tally=totals, document=search.get_document_name(best), cosine=cosine)
    if not topic_match_count:
        return _("{tally} No cosine reaches the cut: lower it, or lower k.").format(tally=totals)
    return _("{tally} Those found by topic all have a word of the query.").format(tally=totals)


def summarise_matrix(search: Search) -> str:
    index, k = search.index, search.k
    if not search.state.show_reconstruction:
        sentence = _("Each column is a document and each row a word. {share} of the entries are 0.")
        return sentence.format(share=format_percent(np.mean(index.A == 0), 2))
    if k == len(index.singular_values):
        return _("With every topic kept, A comes back exactly, zeros and all.")
    sentence = _("Rank {k} keeps {share} of the energy, and spreads words to related documents.")
    return sentence.format(k=k, share=format_percent(index.compute_energy(k), 2))


def describe_topic(search: Search, topic: int) -> str:
    """List the words with the largest positive and negative weights in `topic`."""
    column = search.index.terms[:, topic]
    order, min_weight = argsort_descending(column), 0.3 * np.abs(column).max()
    positive = [i for i in order[:2] if column[i] > min_weight]
    negative = [i for i in order[:-3:-1] if column[i] < -min_weight]
    words = search.corpus.words
    return " ".join([*(f"+{words[i][:20]}" for i in positive), *(f"−{words[i][:20]}" for i in negative)])


def truncate_text(text: str, max_length: int) -> str:
    return text if len(text) <= max_length else text[: max_length - 1] + "…"


def _describe_direction(search: Search, direction: np.ndarray) -> str:
    nearest = argsort_descending(search.index.terms[:, : search.k] @ direction)[:3]
    return ", ".join(f"“{search.corpus.words[i][:20]}”" for i in nearest)
