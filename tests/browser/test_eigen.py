from playwright.sync_api import expect


def test_a_typed_matrix_gets_its_verdict_and_typeset_working(tab):
    tab.open("eigen").type_text("A", "2 1 0; 0 2 1; 0 0 2")
    expect(tab.summary).to_contain_text("not diagonalisable")
    expect(tab.page.locator(".katex annotation", has_text="A = X J X^{-1}")).to_have_count(2)
    expect(tab.page.locator(".katex-error")).to_have_count(0)


def test_dragging_turns_the_camera(tab):
    box = tab.open("eigen").view.locator("[data-panel=space]").bounding_box()
    tab.page.mouse.move(box["x"] + 100, box["y"] + 100)
    tab.page.mouse.down()
    tab.page.mouse.move(box["x"] + 200, box["y"] + 130, steps=4)
    tab.page.mouse.up()
    assert "camera" in tab.params
