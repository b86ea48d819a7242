"""Latent semantic indexing: the SVD of a term–document matrix, and search within it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .floats import RELATIVE_TOLERANCE, normalise_signs
from .similarity import compute_cosines

MAX_TOPICS = 100


@dataclass(frozen=True, eq=False)
class LsiIndex:
    """A = UΣVᵀ. A column x of weights has coordinates Uᵀx, whether it is a document, a query or a term."""

    weights: np.ndarray
    """Shape (terms,): the weight of one occurrence of each term."""
    A: np.ndarray
    """Terms × documents, weighted."""
    singular_values: np.ndarray
    """The nonzero ones, in descending order."""
    terms: np.ndarray
    """Terms × topics: the leading columns of U."""
    documents: np.ndarray
    """Documents × topics: the leading columns of VΣ."""

    @property
    def topic_count(self) -> int:
        return self.terms.shape[1]

    def project_query(self, counts: np.ndarray, k: int) -> np.ndarray:
        """Map `counts`, shape (terms,), to shape (k,). Exactly 0 if the query is orthogonal to those topics."""
        q = self.weights * counts
        coordinates = q @ self.terms[:, :k]
        return coordinates * (np.linalg.norm(coordinates) > RELATIVE_TOLERANCE * np.linalg.norm(q))

    def score_by_topic(self, coordinates: np.ndarray) -> np.ndarray:
        """The cosine of each document with `coordinates`, shape (k,), in the first k topics."""
        return compute_cosines(self.documents[:, : len(coordinates)], coordinates)

    def score_by_keyword(self, counts: np.ndarray) -> np.ndarray:
        """The cosine of each column of A with the weighted `counts`, shape (terms,)."""
        q, in_query = self.weights * counts, counts != 0
        norms = self._column_norms * np.linalg.norm(q)
        return q[in_query] @ self.A[in_query] / np.where(norms > 0, norms, 1)

    @cached_property
    def _column_norms(self) -> np.ndarray:
        return np.linalg.norm(self.A, axis=0)

    def reconstruct_rows(self, k: int, rows: np.ndarray | slice = slice(None)) -> np.ndarray:
        """`rows` of Aₖ, the best rank-`k` approximation of A."""
        return self.terms[rows, :k] @ self.documents[:, :k].T

    def compute_energy(self, k: int) -> float:
        """The fraction of Σσ² in the first `k` topics."""
        squares = self.singular_values**2
        return float(squares[:k].sum() / squares.sum())

    def has_tie_at(self, k: int) -> bool:
        """Whether σₖ = σₖ₊₁, so that the best rank-`k` approximation is not unique."""
        σ = self.singular_values
        return k < len(σ) and bool(σ[k - 1] - σ[k] <= RELATIVE_TOLERANCE * σ[0])


def build_index(counts: np.ndarray, *, tf_idf: bool = False) -> LsiIndex:
    """`counts` is terms × documents. TF-IDF favours rare terms, and gives documents length 1."""
    weights, A = np.ones(len(counts)), np.asarray(counts, dtype=float)
    if tf_idf:
        weights += np.log((1 + A.shape[1]) / (1 + np.count_nonzero(A, axis=1)))
        A = A * weights[:, None]
        norms = np.linalg.norm(A, axis=0)
        A /= np.where(norms > 0, norms, 1)
    U, σ, _Vt = np.linalg.svd(A, full_matrices=False)
    σ = σ[σ > RELATIVE_TOLERANCE * σ[0]]
    terms = normalise_signs(U[:, : min(len(σ), MAX_TOPICS)].T.copy()).T
    return LsiIndex(weights, A, σ, terms, A.T @ terms)
