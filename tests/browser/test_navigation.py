"""Typed work survives links, Back, Forward, Reset and errors."""

import json

import pytest
from playwright.sync_api import expect


def follow_link(tab, name):
    title = tab.view.locator("h1").inner_text()
    tab.view.get_by_role("link", name=name).click()
    expect(tab.view.locator("h1")).not_to_have_text(title)
    return tab.wait_until_idle()


def traverse_history(tab, step):
    title = tab.view.locator("h1").inner_text()
    tab.page.evaluate("(step) => history.go(step)", step)
    expect(tab.view.locator("h1")).not_to_have_text(title)
    return tab.wait_until_idle()


def test_back_and_forward_restore_an_exercise_set_and_its_lesson(tab):
    field = tab.open("practice", seed=42, count=12, solution="true").view.locator("textarea[name]").first
    exercise = tab.type_text(field.get_attribute("name"), "1").params
    assert json.loads(exercise["answers"])
    entry_count = tab.page.evaluate("history.length")
    lesson = follow_link(tab, "Open it in its lesson").type_text("A", "0 1;1 0").params
    assert tab.page.evaluate("history.length") == entry_count + 1
    assert traverse_history(tab, -1).params == exercise
    expect(field).to_have_value("1")
    assert traverse_history(tab, 1).params == lesson


def test_back_restores_the_default_state_of_a_lesson_that_changed_later(tab):
    follow_link(tab.open("transform"), "Its SVD").type_text("A", "3 0;0 2")
    assert follow_link(tab, "Its eigenlines").params == {"A": "3 0;0 2"}
    traverse_history(tab, -1)
    assert traverse_history(tab, -1).params == {}


def test_a_link_tapped_straight_after_typing_carries_the_typed_matrix(new_tab):
    tab = new_tab(has_touch=True).open("transform")
    tab.view.locator("textarea[name=A]").fill("5 1; 2 7")
    tab.view.get_by_role("link", name="Its SVD").tap()
    tab.page.wait_for_url("**/svd?*")
    expect(tab.view.locator("h1")).to_have_text("Singular value decomposition")
    assert tab.params == traverse_history(tab, -1).params == {"A": "5 1;2 7"}


def test_the_menu_does_not_pass_one_lessons_parameters_to_another(tab):
    follow_link(tab.open("transform", A="3 0;0 2"), "Its SVD").page.get_by_role("link", name="Eigenlens").click()
    tab.page.locator("[class*=st-key-card]").get_by_role("link", name="Principal components").click()
    assert tab.params == {}
    expect(tab.error).to_have_count(0)


def test_undo_reverses_reset_an_example_and_a_whole_drag(tab):
    expect(tab.open("transform").view.get_by_role("button", name="Undo")).to_be_hidden()
    typed = tab.type_text("A", "4 1;2 3").params
    assert tab.click("Reset").click("Undo").params == typed
    assert tab.click("Fibonacci").click("Undo").params == typed
    assert tab.drag_handle("A1", 1, -1).params != typed
    tab.page.keyboard.press("Control+z")
    assert tab.params == typed


def test_a_refused_cell_stays_marked_until_it_is_corrected(tab):
    first = tab.open("transform", A="4 1;2 3").view.locator("[data-cell='0 0']")
    first.select_text()
    for text in ("1 1/2", "7"):
        tab.page.keyboard.type(text)
        tab.page.keyboard.press("Tab")
    assert tab.params == {"A": "4 7;2 3"}
    expect(first).to_have_value("1 1/2")
    expect(tab.view.locator("[aria-invalid]")).to_have_attribute("data-cell", "0 0")
    expect(tab.error).to_contain_text("Row 1, column 1")
    first.fill("3/2")
    first.press("Tab")
    assert tab.params == {"A": "3/2 7;2 3"}
    expect(tab.view.locator("[aria-invalid], .el-error")).to_have_count(0)


@pytest.mark.parametrize("repeats_per_second", [10, 30])
def test_holding_an_arrow_key_keeps_the_view_and_the_focus(tab, repeats_per_second):
    handle = tab.open("transform", A="2 0;0 1").get_handle("A1")
    handle.evaluate("(handle) => { handle.focus(); window.original = handle; }")
    for _ in range(8 * repeats_per_second):
        tab.page.keyboard.down("ArrowUp")
        tab.page.wait_for_timeout(1000 / repeats_per_second)
    tab.page.keyboard.up("ArrowUp")
    assert tab.wait_until_idle().page.evaluate("document.activeElement === window.original")
    expect(tab.page.get_by_role("dialog")).to_have_count(0)
    position = float(handle.get_attribute("data-position").split()[1])
    tab.page.wait_for_function(
        "(y) => Number(new URLSearchParams(location.search).get('A').split(/[ ;]/)[2]) === y", arg=position
    )


def test_a_double_tap_removes_a_point(new_tab):
    tab = new_tab(has_touch=True).open("boundaries")
    handles = tab.view.locator("[data-removable]")
    count, box = handles.count(), handles.first.bounding_box()
    for _ in range(2):
        tab.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(handles).not_to_have_count(count)


@pytest.mark.parametrize("allowed", [True, False])
def test_copy_link_over_plain_http_reports_what_happened(tab, allowed):
    tab.page.add_init_script("delete Navigator.prototype.clipboard")
    tab.open("transform", A="0 1;1 0")
    if not allowed:
        tab.page.evaluate("document.execCommand = () => false; null")
    expect(tab.click("Copy link").view.get_by_role("status")).to_contain_text("Link copied" if allowed else "refused")


@pytest.mark.parametrize("delay_ms", [0, 190, 210, 240])
def test_a_rerun_that_is_due_or_in_flight_adds_no_history_entry(tab, delay_ms):
    tab.open("transform").page.get_by_role("heading", name="The theory").wait_for()
    entry_count = tab.page.evaluate("history.length")
    tab.view.evaluate(
        """(view, delay) => {
            const field = view.querySelector("textarea[name=A]");
            field.value = "5 1; 2 7";
            field.dispatchEvent(new Event("change", { bubbles: true }));
            setTimeout(() => view.querySelector("a[data-lesson=svd]").click(), delay);
        }""",
        delay_ms,
    )
    expect(tab.view.locator("h1")).to_have_text("Singular value decomposition")
    tab.page.get_by_role("heading", name="The theory").wait_for()
    assert tab.params == {"A": "5 1;2 7"}
    assert tab.page.evaluate("history.length") == entry_count + 1
