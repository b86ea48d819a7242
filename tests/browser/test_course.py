"""The path through the course, the glossary, zooming and the clicker."""

from playwright.sync_api import expect


def press_key(tab, key):
    frame = tab.view.get_attribute("data-frame")
    tab.page.keyboard.press(key)
    expect(tab.view).not_to_have_attribute("data-frame", frame)
    return tab.wait_until_idle()


def test_start_here_leads_through_a_tour_to_its_exercises_and_the_next_lesson(new_tab):
    tab = new_tab(reduced_motion="reduce")
    tab.page.goto(tab.server.url)
    tab.page.get_by_role("link", name="Start here").click()
    tab.click("Show the answer")
    while tab.view.get_by_role("button", name="Next step").count():
        tab.click("Next step").click("Show the answer")
    tab.view.get_by_role("link", name="Practise this").click()
    expect(tab.view.locator("h1")).to_have_text("Practice")
    tab.page.go_back()
    tab.view.get_by_role("link", name="Next lesson").click()
    expect(tab.view.locator("h1")).to_have_text("Transforms and eigenvectors")


def test_a_term_opens_its_definition(tab):
    tab.open("transform", trying=2).view.locator("dfn", has_text="eigenvector").first.click()
    expect(tab.view.get_by_role("note")).to_contain_text("Av = λv")


def test_a_plane_zooms_and_its_handles_still_follow_the_pointer(tab):
    plane = tab.open("transform", A="1 0;0 0.5").view.locator("[data-bounds]").first
    original = plane.get_attribute("data-bounds")
    zoomed = tab.click("Zoom in").view.locator("[data-bounds]").first.get_attribute("data-bounds")
    assert 0 < float(zoomed.split()[1]) < float(original.split()[1])
    assert tab.drag_handle("A1", 1, 1).params["A"] == "1 0;1 0.5"
    tab.page.reload()
    assert "zoom" in tab.params
    assert "zoom" not in tab.click("Reset the zoom").params


def test_page_down_plays_the_lecturers_matrix_and_page_up_undoes_one_press(new_tab):
    tab = new_tab(reduced_motion="reduce").open("transform", A="3 1;0 2", t=0, present="true")
    states = [tab.params] + [press_key(tab, "PageDown").params for _ in range(4)]
    assert states[1] == {"A": "3 1;0 2", "present": "true"}
    assert [state.get("trying") for state in states[2:]] == ["1", "1", "2"]
    assert [press_key(tab, "PageUp").params for _ in range(4)] == states[-2::-1]
