import pytest

from core.errors import InputError
from core.readers.documents import read_counts, read_documents, read_text
from core.readers.table import read_table
from core.readers.words import split_words, stem_words


def extract_terms(text):
    words = split_words(text)
    stems = stem_words(words)
    return [stems[word] for word in words]


def test_case_suffixes_and_punctuation_do_not_change_a_term():
    assert extract_terms("The CAT’s cats, ｃａｔ; (cat)!") == ["cat"] * 4
    assert extract_terms("cafe\u0301 isn't running") == extract_terms("Café runs")


def test_chinese_is_segmented_even_beside_english():
    assert extract_terms("我的电脑安装了Python软件。") == ["电脑", "安装", "python", "软件"]


def test_each_line_is_a_column_of_counts():
    corpus = read_documents("Dogs chase dogs\r\n\r\n  a dog and a computer \r\n")
    assert corpus.words == ("dogs", "chase", "computer")
    assert corpus.counts.tolist() == [[2, 1], [1, 0], [0, 1]]
    counts, unknown = corpus.count_terms("the computers of Zebras")
    assert (counts.tolist(), unknown) == ([0, 0, 1], ["zebras"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_a_text_file_reads_the_same_in_each_common_encoding(encoding):
    text = "手机的电池需要充电\n农民在果园采摘水果"
    assert read_text(text.encode(encoding)) == text


def test_a_table_is_read_as_counts_and_its_terms_can_be_queried():
    corpus = read_counts(read_table(b"term,a,b,c\nTrees,1,0,1\nEPS,,2,1\ntree,0,1,1\n"))
    assert corpus.documents == ("a", "b", "c")
    assert corpus.counts.tolist() == [[1, 0, 1], [0, 2, 1], [0, 1, 1]]
    assert corpus.count_terms("tree")[0].tolist() == [1, 0, 1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("one line", "at least two documents"),
        ("the\n?!", "only signs and small words"),
        ("cat\n" * 501, "501 documents"),
        ("cat dog\n" + "a" * 100_000, "100,000 characters"),
        ("cat\n" + " ".join(map(str, range(10_000))), "10,001 different words"),
    ],
    ids=range(5),
)
def test_invalid_text_is_rejected_with_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        read_documents(text)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"id,text\n1,a cat\n2,a dog\n", "words in its first column"),
        (b"term,a,b\ncat,1,-2\ndog,0,1\n", "Counts run from 0"),
        (b"term,a,b\ncat,1,2\ndog,O,1\nfox,1,3\n", "“O” in row 3"),
    ],
)
def test_an_invalid_table_of_counts_is_rejected(data, message):
    with pytest.raises(InputError, match=message):
        read_counts(read_table(data))


def test_an_image_is_rejected_as_text():
    with pytest.raises(InputError, match="not plain text"):
        read_text(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
