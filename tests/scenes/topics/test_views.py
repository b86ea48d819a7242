import pytest

from core.components.tables.upload import OPTION_NAMES
from core.scenes.topics import LESSON
from tests.scenes.driver import LessonDriver


@pytest.mark.parametrize(
    ("params", "expected"),
    [
        ({"q": "zebra"}, "No document has any word"),
        ({"docs": "cat cat dog\ncat dog\nfig", "q": "fig", "k": "1"}, "raise k"),
        ({"at": "0 0"}, "points nowhere"),
    ],
)
def test_a_zero_query_vector_is_explained(params, expected):
    assert expected in LessonDriver(LESSON, **params).scene.summary


def test_every_document_that_is_counted_is_listed():
    documents = [*(f"cat purrs softly{n}" for n in range(15)), *(f"car engine wheel{n}" for n in range(9))]
    driver = LessonDriver(LESSON, docs="\n".join([*documents, "car engine wheel road cat"]), q="cat", k="2")
    assert "16 by keyword, 15 by topic" in driver.scene.summary
    assert "car engine wheel road cat</td>" in driver.html
    assert driver.html.count("✓") == 16 + 15


def test_a_table_of_counts_reports_a_skipped_total_that_can_be_restored():
    counts = b"term,d1,d2,d3\ncat,4,0,1\ndog,3,9,0\nfig,0,5,7\nTotal,7,14,8\n"
    driver = LessonDriver(LESSON).upload_file("counts.csv", counts)
    assert "In use: 3 of 3 rows" in driver.html
    restored = driver.set_value("table-option", "keep-summary-rows", OPTION_NAMES.index("add-override"))
    assert restored.results["terms"][-1] == "Total"


def test_coincident_documents_share_a_label():
    html = LessonDriver(LESSON).html
    assert ">D9, D11</text>" in html
    assert ">D7</text>" in html
