import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.feature_extraction.text import TfidfTransformer

from core.maths.lsi import build_index

shapes = st.tuples(st.integers(1, 8), st.integers(2, 6))
counts = arrays(float, shapes, elements=st.integers(0, 3)).filter(np.any)


@given(counts)
def test_tf_idf_agrees_with_scikit_learn(table):
    expected = TfidfTransformer().fit_transform(table.T).toarray().T
    assert np.allclose(build_index(table, tf_idf=True).A, expected)


@given(counts, st.booleans())
def test_eckart_young_the_error_at_rank_k_is_the_discarded_energy(table, tf_idf):
    index = build_index(table, tf_idf=tf_idf)
    assert index.topic_count == np.linalg.matrix_rank(index.A)
    for k in range(1, index.topic_count + 1):
        relative_error = np.sum((index.A - index.reconstruct_rows(k)) ** 2) / np.sum(index.A**2)
        assert relative_error == pytest.approx(1 - index.compute_energy(k), abs=1e-9)


@given(counts)
def test_with_every_topic_a_document_as_query_scores_as_by_keyword(table):
    index, query = build_index(table, tf_idf=True), table[:, 0]
    assert np.allclose(
        index.score_by_topic(index.project_query(query, index.topic_count)), index.score_by_keyword(query)
    )


def test_a_query_orthogonal_to_the_topics_scores_exactly_0():
    table = np.array([[3, 0, 1, 0], [0, 1, 0, 1], [1, 0, 3, 0], [0, 1, 0, 0]])
    index = build_index(table)
    assert not index.project_query(np.array([0, 1, 0, 0]), 1).any()
    assert index.score_by_topic(index.project_query(np.array([1, 0, 0, 0]), 1)).tolist() == [1, 0, 1, 0]


def test_equal_singular_values_make_the_truncation_ambiguous():
    index = build_index(np.diag([2, 1, 1]))
    assert [index.has_tie_at(k) for k in (1, 2, 3)] == [False, True, False]
