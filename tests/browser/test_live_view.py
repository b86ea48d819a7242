"""The live view's own behaviour, tested on /transform."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driver import Server


def open_from_home(tab, title):
    tab.page.get_by_role("link", name="Eigenlens").click()
    tab.page.locator("[class*=st-key-card]").get_by_role("link", name=title).click()
    expect(tab.view.locator("h1")).to_have_text(title)
    return tab.wait_until_idle()


def test_the_picture_changes_during_a_drag_and_the_address_on_release(tab):
    tab.open("transform", A="2 0;0 1")
    before = tab.summary.inner_text()
    tab.press_handle("A1")
    tab.page.mouse.move(*tab.to_screen_position(tab.get_handle("A1"), -1.02, 0.01))
    expect(tab.summary).not_to_have_text(before)
    assert tab.params == {"A": "2 0;0 1"}
    tab.page.mouse.up()
    assert tab.params["A"] == "-1 0;0 1"
    expect(tab.view.locator("[aria-live]")).to_have_text(tab.summary.inner_text())


def test_arrow_keys_move_a_handle_and_keep_the_focus(tab):
    tab.open("transform", A="2 0;0 1").get_handle("A1").focus()
    step = float(tab.get_handle("A1").evaluate("h => h.closest('[data-step]').dataset.step"))
    for _ in range(2):
        tab.page.keyboard.press("Shift+ArrowUp")
    expect(tab.get_handle("A1")).to_have_attribute("data-position", f"2.0 {2 * step}")
    expect(tab.get_handle("A1")).to_be_focused()


@pytest.mark.parametrize("width", [390, 820])
def test_a_touch_drags_a_handle_and_does_not_scroll(new_tab, width):
    tab = new_tab(viewport={"width": width, "height": 800}, has_touch=True, is_mobile=True)
    handle = tab.open("transform", A="2 0;0 1").get_handle("A1")
    screen, top = tab.context.new_cdp_session(tab.page), tab.view.bounding_box()["y"]
    path = [tab.to_screen_position(handle, 2 - n / 5, n / 5) for n in range(6)]
    for kind, (x, y) in zip(["touchStart"] + ["touchMove"] * 5, path, strict=True):
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(handle).to_have_attribute("data-position", "1.0 1.0")
    assert tab.view.bounding_box()["y"] == top


def test_cells_typed_in_quick_succession_all_count(tab):
    tab.open("transform").view.locator("[data-cell='0 0']").select_text()
    for entry in ("5", "1/2", "-3", "7"):
        tab.page.keyboard.type(entry)
        tab.page.keyboard.press("Tab")
    assert tab.params["A"] == "5 1/2;-3 7"


def test_a_mistyped_matrix_keeps_both_the_typing_and_the_picture(tab):
    tab.open("transform", A="2 0;0 1").type_text("A", "1 2; 3 oops")
    expect(tab.error).to_contain_text("oops")
    expect(tab.view.locator("textarea[name=A]")).to_have_value("1 2; 3 oops")
    assert tab.params == {"A": "2 0;0 1"}
    expect(tab.click("Reset").error).to_have_count(0)
    assert tab.params == {}
    expect(tab.view.locator("textarea[name=A]")).not_to_have_value("1 2; 3 oops")


def test_settings_and_uploads_survive_a_visit_to_another_page_and_a_reload(tab):
    tab.open("transform").type_text("A", "0 1;1 0")
    open_from_home(tab, "Principal components").upload_file("mine.csv", b"a,b\n1,2\n2,5\n4,4\n")
    assert open_from_home(tab, "Transforms and eigenvectors").params == {"A": "0 1;1 0"}
    assert open_from_home(tab, "Principal components").download_numbers()["columns"] == ["a", "b"]
    tab.page.reload()
    assert tab.wait_until_idle().download_numbers()["columns"] == ["a", "b"]


def test_a_link_carries_no_upload_and_says_so(new_tab):
    owner = new_tab(permissions=["clipboard-read", "clipboard-write"]).open("pca")
    owner.upload_file("mine.csv", b"secret,b\n1,2\n2,5\n4,4\n").click("Copy link")
    expect(owner.view.get_by_role("status")).to_contain_text("upload is not in it")
    recipient = new_tab()
    recipient.page.goto(owner.page.evaluate("navigator.clipboard.readText()"))
    assert "secret" not in recipient.wait_until_idle().download_numbers()["columns"]


def test_a_restart_in_mid_drag_loses_nothing(new_tab):
    with Server() as server:
        tab = new_tab(server).open("transform", A="2 0;0 1")
        tab.press_handle("A1")
        server.stop()
        expect(tab.view.get_by_role("status")).to_contain_text("not answering")
        tab.page.mouse.move(*tab.to_screen_position(tab.get_handle("A1"), 1, 1))
        tab.page.mouse.up()
        server.start()
        assert tab.params["A"] == "1 0;1 1"
        expect(tab.view.get_by_role("status")).to_be_empty()
        assert tab.download_numbers()["kind"] == "defective"
        expect(tab.page.get_by_role("heading", name="The working")).to_be_visible()
        assert tab.params["A"] == "1 0;1 1"


def test_presenting_fills_the_screen_and_a_clicker_steps_through(tab):
    tab.open("transform").click("Present")
    assert tab.view.bounding_box() == {"x": 0, "y": 0, "width": 1366, "height": 768}
    expect(tab.page.get_by_role("link", name="Eigenlens")).to_be_hidden()
    for _ in range(2):  # the first plays the picture
        tab.page.keyboard.press("PageDown")
    expect(tab.view.locator(".el-explanation, button:text('Show the answer')")).to_be_visible()
    tab.open("transform", present="true", trying="2", veiled="true")
    expect(tab.summary).to_contain_text("Show the answer")
    tab.page.keyboard.press("PageDown")
    assert tab.params == {"present": "true", "trying": "2"}
    tab.page.keyboard.press("Escape")
    assert "present" not in tab.params


def test_reduced_motion_jumps_to_the_end(new_tab):
    tab = new_tab(reduced_motion="reduce").open("transform", t="0")
    frames = int(tab.view.get_attribute("data-frame"))
    tab.view.locator("[data-play]").click()
    assert tab.params == {}
    assert int(tab.view.get_attribute("data-frame")) - frames < 5


def test_each_tab_has_its_own_language(new_tab):
    chinese, english = new_tab(locale="zh-CN").open("transform"), new_tab().open("transform")
    expect(chinese.view.get_by_role("button", name="重置")).to_be_visible()
    expect(english.view.get_by_role("button", name="Reset")).to_be_visible()
    english.type_text("A", "0 1;1 0").page.get_by_role("button", name="中文").click()
    expect(english.page.get_by_role("heading", name="计算过程")).to_be_visible()
    expect(english.view.get_by_role("button", name="重置")).to_be_visible()
    assert english.params == {"A": "0 1;1 0", "lang": "zh"}
    chinese.open("transform", lang="en")
    expect(chinese.view.get_by_role("button", name="Reset")).to_be_visible()


def test_plotly_loads_only_where_there_is_a_figure(tab):
    tab.open("transform")
    assert not [url for url in tab.requests if "plotly" in url.lower()]


def test_a_layer_that_is_sent_once_stays_through_drags_and_views(tab):
    layers = tab.open("taylor").view.locator("g[data-layer]")
    drawn = layers.evaluate_all("all => all.map(each => each.innerHTML)")
    assert drawn
    assert all(drawn)
    tab.drag_handle("at", 1, 1).click("Race to a minimum").click("Plane and bowl").click("Reset")
    assert layers.evaluate_all("all => all.map(each => each.innerHTML)") == drawn


def test_a_link_with_too_many_parameters_opens_the_lesson_and_says_so(tab):
    tab.open("transform", **{f"p{n}": "1" for n in range(200)})
    expect(tab.error).to_contain_text("too long")
    assert tab.params == {}


def test_a_file_past_the_limit_is_refused_without_being_sent(tab, tmp_path):
    with (path := tmp_path / "huge.png").open("wb") as file:
        file.truncate(200 * 10**6 + 1)
    tab.open("image").view.locator("input[type=file]").set_input_files(path)
    expect(tab.error).to_contain_text("limit of 200 MB")
    assert not any("/live/upload/" in url for url in tab.requests)


def test_closing_a_tab_in_mid_factoring_does_not_block_another(new_tab):
    file = io.BytesIO()
    Image.fromarray(np.random.default_rng(0).integers(0, 256, (1500, 1500, 3), "u1")).save(file, "BMP")
    new_tab().open("image").upload_file("left.bmp", file.getvalue()).page.close()
    remaining = new_tab().open("image", k=3).upload_file("stayed.bmp", file.getvalue())
    expect(remaining.view).to_have_attribute("data-exact", "true")
    expect(remaining.view).to_have_attribute("data-source", "stayed.bmp")


def test_a_field_follows_the_handle_of_the_same_name(tab):
    tab.open("vectors").drag_handle("u", -2, 1)
    assert tab.view.locator("textarea[name=u]").input_value() == tab.params["u"] == "-2 1"
    tab.open("practice").drag_handle("v1", 1, 1)
    assert tab.view.locator("textarea[name=v1]").input_value() == "(1, 1)"
