"""The documents that a State selects, their cached index, and the query's scores by keyword and by topic."""

import math
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import PurePath

import numpy as np

from ...components.tables.source import TableSource, TableUpload, load_table
from ...maths.lsi import LsiIndex, build_index
from ...maths.similarity import argsort_descending
from ...readers.documents import Corpus, read_counts, read_documents, read_text
from ...runtime import Context
from ...runtime.cache import cached, compute_cached
from ...runtime.jobs import Lane, choose_lane
from ...runtime.sessions import Upload
from ...text import get_language
from .samples import SAMPLES, Sample
from .state import State

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")


@dataclass(frozen=True, eq=False)
class Collection:
    corpus: Corpus
    common_terms: np.ndarray
    """The indices of all terms, by descending document frequency."""
    upload_id: str | None = None
    table: TableSource | None = None
    sample: Sample | None = None

    @property
    def default_rank(self) -> int:
        return self.sample.topic_count if self.sample else max(2, math.isqrt(len(self.corpus.documents) // 2))

    def get_default_query(self, sample_query: str) -> str:
        return self.sample.queries[sample_query] if self.sample else self.corpus.words[self.common_terms[0]]

    def compute_index(self, weighting: str, context: Context) -> LsiIndex:
        """Return the cached index. A large matrix is factorised in a job."""
        key = ("topics index", self.upload_id or self.corpus.text, weighting)
        compute = partial(build_index, self.corpus.counts, tf_idf=weighting == "tf-idf")
        if self.table:
            return self.table.compute_result(context, ("topics index", weighting), compute)
        if (lane := choose_lane(self.corpus.counts.nbytes)) is Lane.LIGHT:
            return compute_cached(key, compute, self.upload_id)
        return context.run_job(key, compute, lane, self.upload_id)


def load_collection(state: State, context: Context) -> Collection:
    if state.uses_sample:
        sample = SAMPLES[get_sample_key(state)]
        return replace(parse_text(sample.text), sample=sample)
    if state.uses_upload and state.upload:
        return load_upload(state.upload, context)
    return parse_text(state.long_text if state.uses_upload else state.text)


def get_sample_key(state: State) -> tuple[str, str]:
    return state.sample or "two", state.sample_language or get_language()


@cached
def parse_text(text: str) -> Collection:
    return _create_collection(read_documents(text))


def load_upload(upload: TableUpload, context: Context) -> Collection:
    """Raises InputError if the file is unusable, or JobPending while it is parsed."""
    if is_table(upload):
        return read_table_collection(load_table(upload, context), context)
    data = context.runtime.sessions.read_upload(upload)

    def parse_documents() -> Collection:
        text = read_text(data) if upload.name else data.decode(errors="replace")
        return _create_collection(read_documents(text), upload.id)

    return context.run_job(("topics collection", upload.id), parse_documents, choose_lane(len(data)), upload.id)


def read_table_collection(source: TableSource, context: Context) -> Collection:
    collection = source.compute_result(
        context, "topics collection", lambda: _create_collection(read_counts(source.table))
    )
    return replace(collection, table=source)


def is_table(upload: Upload) -> bool:
    return PurePath(upload.name).suffix.lower() in TABLE_SUFFIXES


def _create_collection(corpus: Corpus, upload_id: str | None = None) -> Collection:
    return Collection(corpus, argsort_descending(np.count_nonzero(corpus.counts, axis=1)), upload_id)


@dataclass(frozen=True, eq=False)
class Search:
    state: State
    collection: Collection
    index: LsiIndex
    k: int
    query: str
    query_counts: np.ndarray
    unknown_words: list[str]

    @property
    def corpus(self) -> Corpus:
        return self.collection.corpus

    @property
    def x_topic(self) -> int:
        """The topic on the x axis, counted from 0. The next topic is on the y axis."""
        return max(0, min(self.state.x_topic_number, self.k - 1) - 1)

    def project_to_plane(self, coordinates: np.ndarray) -> np.ndarray:
        """Keep the two plotted coordinates. At rank 1, the second is 0."""
        visible = coordinates[..., self.x_topic : min(self.x_topic + 2, self.k)]
        return visible if self.k > 1 else visible * [1, 0]

    @cached_property
    def max_document_norm(self) -> float:
        return float(np.linalg.norm(self.index.documents[:, : self.k], axis=1).max())

    @cached_property
    def projected_query(self) -> np.ndarray:
        return self.index.project_query(self.query_counts, self.k)

    @property
    def scaled_query(self) -> np.ndarray:
        """Only a query's direction matters, so it is drawn just beyond the documents."""
        return self.projected_query * (1.2 * self.max_document_norm / (np.linalg.norm(self.projected_query) or 1))

    @cached_property
    def arrow(self) -> np.ndarray:
        """The query's k coordinates as drawn. A drag overrides the two that are plotted."""
        arrow = self.scaled_query
        if self.state.dragged_position is not None:
            arrow[self.x_topic : self.x_topic + 2] = self.state.dragged_position[: self.k]
        return arrow

    @cached_property
    def topic_cosines(self) -> np.ndarray:
        return self.index.score_by_topic(self.arrow)

    @cached_property
    def keyword_cosines(self) -> np.ndarray:
        return self.index.score_by_keyword(self.query_counts)

    @cached_property
    def ranking(self) -> np.ndarray:
        return argsort_descending(self.topic_cosines)

    @cached_property
    def topic_matches(self) -> np.ndarray:
        return self.topic_cosines >= self.state.threshold

    @cached_property
    def keyword_matches(self) -> np.ndarray:
        """Whether each document has a word of the query."""
        return self.corpus.counts[self.query_counts > 0].sum(axis=0) > 0

    @cached_property
    def topic_only_matches(self) -> np.ndarray:
        """The indices of the topic matches that have no term of the query, best first."""
        return self.rank_documents(self.topic_matches & ~self.keyword_matches)

    def list_results(self, min_count: int) -> np.ndarray:
        """Every document that either search found, and then the next best up to `min_count`, by topic cosine."""
        is_listed = self.topic_matches | self.keyword_matches
        is_listed[self.rank_documents(~is_listed)[: max(0, min_count - int(is_listed.sum()))]] = True
        return self.rank_documents(is_listed)

    def rank_documents(self, mask: np.ndarray) -> np.ndarray:
        """The indices of the documents where `mask` is true, by descending topic cosine."""
        return self.ranking[mask[self.ranking]]

    def get_document_name(self, document: int) -> str:
        return f"D{document + 1}" if self.corpus.text else self.corpus.documents[document][:12]


def run_search(state: State, context: Context) -> Search:
    collection = load_collection(state, context)
    index = collection.compute_index(state.weighting, context)
    k = min(state.rank or collection.default_rank, index.topic_count)
    query = state.query.strip() or collection.get_default_query(state.sample_query)
    return Search(state, collection, index, k, query, *collection.corpus.count_terms(query))
