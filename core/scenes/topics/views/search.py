"""The Search tab: words, documents and the query in topic space, beside the scores."""

import math

import numpy as np

from ....framework.lesson import Scene
from ....maths.similarity import argsort_descending
from ....numbers import format_fixed, format_number
from ....rendering.bounds import compute_data_bounds
from ....rendering.context import Component
from ....rendering.controls import Slider, Toggle
from ....rendering.layout import Column
from ....rendering.marks import Arrow, Dots, Handle, Label, Line, Path
from ....rendering.palette import AMBER, BACKGROUND, FOREGROUND, GREEN, MUTED, PROBE, get_heat_colour
from ....rendering.panel import LegendEntry
from ....rendering.plane import Plane
from ....rendering.table import Cell, Table
from ....rendering.viewport import Mark
from ....runtime import Context
from ....text import _
from ..content import summarise_search, truncate_text
from ..model import Search
from ..state import MAX_THRESHOLD, MIN_THRESHOLD
from .controls import assemble_scene

_MAX_RESULTS = 13
_MAX_WORD_POINTS, _MAX_WORD_LABELS = 150, 16
_COINCIDENT_FRACTION = 0.009
"""Of the plane's width plus height: about the size of a marker."""
_MAX_SHARED_LABEL_LENGTH = 14


def build_scene(search: Search, context: Context) -> Scene:
    summary, threshold = summarise_search(search), search.state.threshold
    panels: list[Component] = [
        _build_topic_plane(search, summary),
        Column([_build_result_table(search, context.moving)], weight=1.1),
    ]
    label = _("Found from a cosine of")
    slider = Slider("cut", label, threshold, MIN_THRESHOLD, MAX_THRESHOLD, value_text=format_number(threshold))
    toggle = Toggle("words", _("Show the words"), search.state.show_words)
    return assemble_scene(search, context, panels, summary, toggle, [slider])


def _build_topic_plane(search: Search, description: str) -> Plane:
    documents = search.project_to_plane(search.index.documents)
    rows = search.collection.common_terms[:_MAX_WORD_POINTS]
    words, tip = search.project_to_plane(search.index.terms[rows]), search.project_to_plane(search.arrow)
    drawn_words = words if search.state.show_words else words[:0]
    labelled_words = argsort_descending(np.hypot(*drawn_words.T))[:_MAX_WORD_LABELS]
    is_small = len(documents) <= 2 * _MAX_RESULTS
    bounds = compute_data_bounds(
        np.vstack([documents, drawn_words, (0, 0), search.project_to_plane(search.scaled_query)])
    )
    marks = [
        *_build_match_region(search, tip),
        Dots(drawn_words, AMBER, radius=3, shape="diamond", opacity=0.8, avoid_labels=len(words) < 40),
        Dots(documents[~search.topic_matches], MUTED, radius=5, shape="square", hollow=True, avoid_labels=is_small),
        Dots(documents[search.topic_matches], GREEN, radius=5, shape="square", avoid_labels=is_small),
        Arrow(tip, PROBE, "" if search.state.dragged_position else truncate_text(search.query, 20), width=2.5),
        Handle("at", tip, PROBE, _("Tip of the query")),
        *_label_documents(search, documents, _COINCIDENT_FRACTION * (bounds[1] - bounds[0] + bounds[3] - bounds[2])),
        *(Label(words[i], search.corpus.words[rows[i]][:20], AMBER, size=13, optional=True) for i in labelled_words),
    ]
    legend = [
        *[LegendEntry(_("word"), AMBER, "◆")] * search.state.show_words,
        LegendEntry(_("document"), MUTED, "□"),
        LegendEntry(_("found"), GREEN, "■"),
        LegendEntry(_("query"), PROBE, "→"),
    ]
    first, second = (_("topic {number}").format(number=search.x_topic + n) for n in (1, 2))
    names = (first, second if search.k > 1 else "")
    return Plane("space", description, marks, bounds=bounds, axis_names=names, legend=legend)


def _label_documents(search: Search, positions: np.ndarray, tolerance: float) -> list[Mark]:
    """Label the best results. Documents within `tolerance` of each other share a label, such as "D9, D11"."""
    labels: list[tuple[list[float], str]] = []
    for document in sorted(search.ranking[:_MAX_RESULTS].tolist()):
        position, name = positions[document].tolist(), search.get_document_name(document)
        for index, (anchor, text) in enumerate(labels):
            if math.dist(anchor, position) < tolerance and len(shared := f"{text}, {name}") <= _MAX_SHARED_LABEL_LENGTH:
                labels[index] = anchor, shared
                break
        else:
            labels.append((position, name))
    return [Label(anchor, text, FOREGROUND, size=12, optional=True) for anchor, text in labels]


def _build_match_region(search: Search, tip: np.ndarray) -> list[Mark]:
    """The sector where the cosine reaches the threshold. Only at rank 2 does it lie in the plane."""
    if search.k != 2 or not tip.any():
        return [Line(tip, PROBE, width=1, dashed=True, opacity=0.4)]
    angles = math.atan2(tip[1], tip[0]) + math.acos(search.state.threshold) * np.linspace(-1, 1, 9)
    arc = 8 * search.max_document_norm * np.column_stack([np.cos(angles), np.sin(angles)])
    return [Path(np.vstack([(0, 0), arc]), GREEN, width=1, closed=True, fill=0.08, opacity=0.4)]


def _build_result_table(search: Search, moving: bool) -> Table:
    # Rows that are scrolled out of view would only lower the frame rate of a drag.
    top_documents = search.list_results(_MAX_RESULTS)[: 2 * _MAX_RESULTS if moving else None].tolist()
    rows = []
    for j in top_documents:
        keyword, topic = search.keyword_cosines[j], search.topic_cosines[j]
        keyword_match, topic_match = bool(search.keyword_matches[j]), bool(search.topic_matches[j])
        rows.append(
            [
                Cell(truncate_text(search.corpus.documents[j], 70), wrap=True, dimmed=not topic_match),
                Cell(
                    "✓ " * keyword_match + format_fixed(keyword),
                    tint=get_heat_colour(keyword) if keyword_match else None,
                    dimmed=not keyword_match,
                ),
                Cell(
                    "✓ " * topic_match + format_fixed(topic),
                    tint=BACKGROUND.blend(GREEN, 0.3 * topic) if topic_match else None,
                    dimmed=not topic_match,
                ),
            ]
        )
    title = _("Cosine with the query: {listed} of {count} documents")
    return Table(
        title.format(listed=len(top_documents), count=len(search.ranking)),
        rows,
        columns=["", _("Keyword"), _("By topic")],
        row_names=[search.get_document_name(j) for j in top_documents],
    )
