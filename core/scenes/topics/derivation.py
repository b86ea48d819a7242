"""The derivation of one document's topic score."""

from collections.abc import Iterator

import numpy as np

from ...components.latex import typeset_vector
from ...components.numpy_source import format_numpy_array
from ...framework.lesson import Derivation, Step
from ...numbers import format_count, format_latex, format_percent
from ...runtime import Context
from ...text import _
from .content import truncate_text
from .model import Search, run_search
from .state import State

_MAX_TYPESET_ENTRIES = 8
_MAX_SOURCE_ENTRIES = 2000


def build_derivation(state: State, context: Context) -> Derivation:
    search = run_search(state, context)
    return Derivation([*_build_index_steps(search), *_build_search_steps(search)], _format_numpy_source(search))


def _build_index_steps(search: Search) -> Iterator[Step]:
    index, (term_count, document_count) = search.index, search.index.A.shape
    count_text = _("Count each of the {terms} words in each of the {documents} documents.")
    yield Step(
        count_text.format(terms=format_count(term_count), documents=document_count),
        rf"A \in \mathbb{{R}}^{{{term_count} \times {document_count}}}",
    )
    if search.state.weighting == "tf-idf":
        yield Step(
            _("A word in n documents weighs less as n grows. Columns are scaled to length 1."),
            rf"a \propto \text{{tf}} \cdot \left(1 + \ln \frac{{1 + {document_count}}}{{1 + n}}\right)",
        )
    singular_values = ",\\ ".join(map(format_latex, index.singular_values[:_MAX_TYPESET_ENTRIES]))
    ellipsis = r",\ \dots" * (len(index.singular_values) > _MAX_TYPESET_ENTRIES)
    svd_text = _("Take the SVD. With k = {k}, the topics kept hold {share} of the energy.")
    yield Step(
        svd_text.format(k=search.k, share=format_percent(index.compute_energy(search.k))),
        rf"A = U \Sigma V^\mathsf{{T}}, \qquad \sigma = {singular_values}{ellipsis}",
    )


def _build_search_steps(search: Search) -> Iterator[Step]:
    if search.state.dragged_position is None:
        q = search.projected_query
        query_text = _("Write the query “{query}” as a column q, and find its topic coordinates.")
        yield Step(
            query_text.format(query=search.query), rf"\hat q = U_k^\mathsf{{T}} q \approx {_typeset_coordinates(q)}"
        )
    else:
        q = search.arrow
        yield Step(_("The arrow gives the query's topic coordinates."), rf"\hat q \approx {_typeset_coordinates(q)}")
    if not q.any():
        return
    best = (search.topic_only_matches if len(search.topic_only_matches) else search.ranking)[0]
    d = search.index.documents[best, : search.k]
    text = truncate_text(search.corpus.documents[best], 200)
    yield Step(
        _("Do the same for {name}: “{text}”.").format(name=search.get_document_name(best), text=text),
        rf"\hat d = U_k^\mathsf{{T}} d \approx {_typeset_coordinates(d)}",
    )
    if not search.topic_cosines[best]:
        return
    norms = np.linalg.norm([q, d], axis=1)
    dot_product = format_latex(q @ d, scale=norms.prod())
    yield Step(
        _("Its score is the cosine of the angle between the two."),
        r"\frac{\hat q \cdot \hat d}{\|\hat q\| \, \|\hat d\|} \approx"
        rf" \frac{{{dot_product}}}{{{format_latex(norms[0])} \times {format_latex(norms[1])}}}"
        rf" \approx {format_latex(search.topic_cosines[best], scale=1)}",
    )


def _typeset_coordinates(coordinates: np.ndarray) -> str:
    column = typeset_vector(coordinates[:_MAX_TYPESET_ENTRIES])
    return column if len(coordinates) <= _MAX_TYPESET_ENTRIES else column.replace(r"\end", r"\\ \vdots \end")


def _format_numpy_source(search: Search) -> str:
    if search.index.A.size > _MAX_SOURCE_ENTRIES:
        return ""
    return f"""\
import numpy as np

A = {format_numpy_array(search.index.A)}
q = np.array({(search.index.weights * search.query_counts).tolist()})
k = {search.k}

U, sigma, Vt = np.linalg.svd(A, full_matrices=False)
documents, query = A.T @ U[:, :k], q @ U[:, :k]
cosines = documents @ query / (np.linalg.norm(documents, axis=1) * np.linalg.norm(query))
print(cosines)
"""
