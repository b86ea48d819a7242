"""Read a term–document matrix from text with one document per line, or from a table of counts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from ..errors import InputError
from ..numbers import format_count
from ..text import _
from .encoding import MAX_BYTES_PER_CHARACTER, decode_text
from .table import Role, Table
from .words import split_words, stem_words

MAX_DOCUMENTS = 500
MAX_CHARACTERS = 100_000
MAX_TERMS = 10_000
_MAX_COUNT = 1e9


@dataclass(frozen=True, eq=False)
class Corpus:
    documents: tuple[str, ...]
    words: tuple[str, ...]
    """Each term as it was first spelt."""
    counts: np.ndarray
    """Terms × documents."""
    term_rows: Mapping[str, Sequence[int]]
    """The rows of each stemmed term. In a table of counts, "tree" and "trees" may each have one."""
    text: str = ""
    """The source text with normalised whitespace; empty for a table of counts."""

    def count_terms(self, query: str) -> tuple[np.ndarray, list[str]]:
        """Return the counts of `query`, shape (terms,), and its words that no document has."""
        words, counts = split_words(query), np.zeros(len(self.words))
        terms = stem_words(words)
        for word in words:
            counts[list(self.term_rows.get(terms[word], ()))] += 1
        return counts, [word for word, term in terms.items() if term not in self.term_rows]


def read_text(data: bytes) -> str:
    """Decode a text file, detecting its encoding."""
    if len(data) > MAX_BYTES_PER_CHARACTER * MAX_CHARACTERS:
        raise _create_length_error()
    return decode_text(data)


def read_documents(text: str) -> Corpus:
    """Each non-blank line is a document. Terms are in order of first occurrence."""
    if len(text) > MAX_CHARACTERS:
        raise _create_length_error()
    documents = tuple(" ".join(line.split()) for line in text.splitlines() if line.strip())
    _check_size(len(documents), 1)
    tokenised = [split_words(document) for document in documents]
    terms = stem_words(chain.from_iterable(tokenised))
    spellings: dict[str, str] = {}
    for word, term in terms.items():
        spellings.setdefault(term, word)
    _check_size(len(documents), len(spellings))
    rows = {term: row for row, term in enumerate(spellings)}
    counts = np.zeros((len(rows), len(documents)))
    for column, words in enumerate(tokenised):
        for word in words:
            counts[rows[terms[word]], column] += 1
    term_rows = {term: [row] for term, row in rows.items()}
    return Corpus(documents, tuple(spellings.values()), counts, term_rows, "\n".join(documents))


def read_counts(table: Table) -> Corpus:
    """`table` has a row for each term, named in the first column, and a column for each document."""
    names, *columns = table.columns
    if names.is_numeric or not columns or not all(c.is_numeric or c.role == Role.IGNORED for c in columns):
        raise InputError(
            _(
                "A table needs words in its first column and counts in the others; "
                "paste sentences, or save them as a .txt file."
            )
        )
    _check_size(len(columns), len(table))
    if invalid_cells := next((column.non_numeric_note for column in columns if column.non_numeric_note), None):
        raise InputError(str(invalid_cells))
    counts = np.nan_to_num(np.column_stack([column.values for column in columns]))
    if counts.min() < 0 or not 1 / _MAX_COUNT < counts.max() <= _MAX_COUNT:
        raise InputError(_("Counts run from 0 to a billion, and some must be above 0."))
    words = tuple(names.get_labels().get_texts())
    term_rows: dict[str, list[int]] = {}
    for row, label in enumerate(words):
        for term in set(stem_words(split_words(label)).values()):
            term_rows.setdefault(term, []).append(row)
    return Corpus(tuple(column.name for column in columns), words, counts, term_rows)


def _create_length_error() -> InputError:
    message = _("This text is over the limit of {limit} characters; keep fewer documents.")
    return InputError(message.format(limit=format_count(MAX_CHARACTERS)))


def _check_size(document_count: int, term_count: int) -> None:
    if document_count < 2:
        raise InputError(_("Give at least two documents, each on a line of its own."))
    if document_count > MAX_DOCUMENTS:
        message = _("There are {count} documents, and the limit is {limit}; keep fewer.")
        raise InputError(message.format(count=format_count(document_count), limit=MAX_DOCUMENTS))
    if not term_count:
        raise InputError(_("These documents hold only signs and small words; add some nouns."))
    if term_count > MAX_TERMS:
        message = _("There are {count} different words, and the limit is {limit}; keep fewer.")
        raise InputError(message.format(count=format_count(term_count), limit=format_count(MAX_TERMS)))
