from xml.etree import ElementTree

import numpy as np
from playwright.sync_api import expect


def test_dragging_the_query_changes_the_results_from_cars_to_cats(tab):
    tab.open("topics")
    expect(tab.summary).to_contain_text("1 by keyword, 6 by topic")
    results = tab.drag_handle("at", 0.6, -0.2).download_numbers()
    documents = np.array(results["document_coordinates"])
    expected = documents @ [0.6, -0.2] / np.hypot(*documents.T) / np.hypot(0.6, 0.2)
    assert np.allclose(results["topic_cosines"], expected)
    assert sorted(results["found"]) == [1, 2, 3, 4, 5, 6]
    expect(tab.summary).to_contain_text("“cat”")


def test_a_chinese_file_is_searched_by_topic_and_its_markup_stays_text(tab):
    text = "医生在医院看病\n护士和医生照顾病人\n<b>球员</b>在球场比赛\n教练和球员赢得比赛\n"
    tab.open("topics").upload_file("notes.txt", text.encode("gbk")).type_text("q", "护士")
    results = tab.download_numbers()
    assert sorted(results["found"]) == [1, 2]
    assert np.flatnonzero(results["keyword_cosines"]).tolist() == [1]
    expect(tab.view.get_by_role("cell", name="<b>球员</b>在球场比赛")).to_be_visible()


def test_a_saved_svg_includes_the_rows_that_were_scrolled_out_of_view(tab):
    svg = ElementTree.fromstring(tab.open("topics", view="matrix").download_file("Save picture as SVG"))
    _left, top, _width, height = map(float, svg.get("viewBox").split())
    text_elements = [element for element in svg if element.tag.endswith("text")]
    assert len(text_elements) > 32 * 12
    assert max(float(element.get("y")) for element in text_elements) < top + height
