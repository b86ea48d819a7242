"""The content of Download numbers."""

from ...runtime import Context
from .model import run_search
from .state import State


def export_results(state: State, context: Context) -> dict[str, object]:
    search = run_search(state, context)
    index, k = search.index, search.k
    return {
        "terms": search.corpus.words,
        "documents": search.corpus.documents,
        "weights": state.weighting,
        "singular_values": index.singular_values,
        "k": k,
        "energy": index.compute_energy(k),
        "term_coordinates": index.terms[:, :k],
        "document_coordinates": index.documents[:, :k],
        "query": search.query,
        "query_coordinates": search.projected_query if state.dragged_position is None else search.arrow,
        "keyword_cosines": search.keyword_cosines,
        "topic_cosines": search.topic_cosines,
        "found": search.rank_documents(search.topic_matches) + 1,
    }
