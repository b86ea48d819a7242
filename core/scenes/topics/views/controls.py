"""What both tabs share: the controls, and the documents below the panels."""

from collections.abc import Iterator, Sequence

import numpy as np

from ....components.tables.parse_report import build_parse_notes, build_parse_report
from ....components.tables.upload import build_draft_controls
from ....components.tabs import build_tabs
from ....framework.lesson import Scene
from ....numbers import format_count, format_percent
from ....readers.documents import MAX_CHARACTERS, MAX_DOCUMENTS, MAX_TERMS
from ....readers.table import Usage
from ....rendering.buttons import FileInput, PasteInput
from ....rendering.context import Component
from ....rendering.controls import Choice, Slider, TextField
from ....rendering.layout import Collapsible, Heading, Note, Readout, Row
from ....runtime import Context
from ....text import N_, _
from ..content import describe_topic, truncate_text
from ..model import TABLE_SUFFIXES, Search, get_sample_key
from ..state import State

_MAX_EDITABLE_LENGTH = 10_000
_SAMPLE_LABELS = {
    "two-en": N_("Cats and cars (English)"),
    "three-en": N_("Sea, sky and kitchen (English)"),
    "two-zh": N_("Fruit and phones (Chinese)"),
    "three-zh": N_("Sea, sky and kitchen (Chinese)"),
}


def assemble_scene(
    search: Search,
    context: Context,
    panels: Sequence[Component],
    summary: str,
    tab_control: Component,
    tab_settings: Sequence[Component] = (),
) -> Scene:
    """Surround one tab's `panels` and controls with the shared components. `tab_settings` are folded away."""
    report = build_parse_report(search.state, search.collection.table, context, roles=False)
    return Scene(
        panels,
        summary,
        list(_build_controls(search, tab_control, tab_settings)),
        tabs=build_tabs(search.state.view, {"search": _("Search"), "matrix": _("Term–document matrix")}),
        below=[*_build_document_editor(search), *report],
        uploaded=search.state.uses_upload,
    )


def _build_controls(search: Search, tab_control: Component, tab_settings: Sequence[Component]) -> Iterator[Component]:
    state, k = search.state, search.k
    yield TextField("q", _("Query"), search.query)
    if search.unknown_words:
        words = truncate_text(", ".join(search.unknown_words), 60)
        yield Note(_("In no document, so left out: {words}.").format(words=words), strong=True)
    rank_text = _("{k} ({share} of the energy)").format(k=k, share=format_percent(search.index.compute_energy(k), 2))
    yield Slider("k", _("Topics kept, k"), k, 1, search.index.topic_count, 1, value_text=rank_text)
    if search.index.has_tie_at(k):
        yield Note(_("The next topic is as strong as the last one kept, so the choice is arbitrary."))
    yield tab_control
    yield _build_documents_menu(state)
    yield FileInput("file", _("Upload documents"), ",".join([".txt", ".md", *TABLE_SUFFIXES]))
    yield from build_draft_controls(state)
    if source := search.collection.table:
        usage = Usage((source.table.columns[0].name, *search.corpus.documents), np.arange(len(source.table)))
        yield from build_parse_notes(source.table, roles=False, selection=usage)
    weights = {"tf-idf": "TF-IDF", "counts": _("Counts")}
    settings = [
        *tab_settings,
        Row([Choice("weights", _("Entries of A"), state.weighting, weights), *_build_axis_menu(search)]),
    ]
    for topic in range(search.x_topic, min(search.x_topic + 2, k)):
        settings.append(Readout(_("Topic {number}").format(number=topic + 1), describe_topic(search, topic)))
    yield Collapsible(_("Topics and weights"), settings, open=search.x_topic > 0)


def _build_document_editor(search: Search) -> Iterator[Component]:
    yield Heading(_("The documents"))
    if 0 < len(text := search.corpus.text) <= _MAX_EDITABLE_LENGTH:
        label = _("One a line. Edit them, then press Ctrl+Enter or click elsewhere.")
        yield TextField("docs", label, text, lines=min(13, len(search.ranking) + 1))
    yield PasteInput("pasted", "", _("…or paste them here, one a line"))
    limits = _(
        "Up to {documents} documents, {characters} characters and {terms} different words, "
        "in English or Chinese. A CSV or Excel file is read as counts, with a row for each word."
    )
    characters, terms = format_count(MAX_CHARACTERS), format_count(MAX_TERMS)
    yield Note(limits.format(documents=MAX_DOCUMENTS, characters=characters, terms=terms))


def _build_axis_menu(search: Search) -> list[Component]:
    if search.k <= 2 or search.state.view != "search":
        return []
    pair = _("{first} and {second}")
    pairs = {str(n): pair.format(first=n, second=n + 1) for n in range(1, search.k)}
    return [Choice("across", _("Topics drawn"), str(search.x_topic + 1), pairs, menu=True)]


def _build_documents_menu(state: State) -> Choice:
    options = {value: _(label) for value, label in _SAMPLE_LABELS.items()}
    if state.has_upload:
        options["upload"] = _("Your upload")
    if state.uses_sample:
        selected = "-".join(get_sample_key(state))
    elif state.uses_upload:
        selected = "upload"
    else:
        selected, options["typed"] = "typed", _("As typed below")
    return Choice("documents", _("Documents"), selected, options, menu=True)
