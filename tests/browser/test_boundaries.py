import numpy as np
from playwright.sync_api import expect


def test_dragging_a_point_bends_the_boundary_and_its_form_opens_in_its_own_lesson(tab):
    a, b = "-3 0;-1 0;-2 1;-2 -1", "1 0;3 0;2 1;2 -1"
    tab.open("boundaries", a=a, b=b, boundary="both")
    expect(tab.summary).to_contain_text("Both separate the classes")
    assert np.allclose(tab.download_numbers()["lda"]["w"], (-6, 0))
    tab.drag_handle("b3", 2, 2).drag_handle("b′4", 2, -2).click("The form behind the curve")
    expect(tab.summary).to_contain_text("the boundary is a parabola")
    assert np.allclose(tab.download_numbers()["qda"]["A"], [[0, 0], [0, -0.5625]])
    tab.view.get_by_role("link", name="Open this quadratic form").click()
    expect(tab.summary).to_contain_text("Negative semidefinite")


def test_a_click_adds_a_point_and_a_double_click_removes_it(tab):
    tab.open("boundaries", a="-3 0;-1 0;-2 1", b="1 0;3 0;2 1").click("■ Squares")
    tab.page.mouse.click(*tab.to_screen_position(tab.get_handle("a1"), -2, 3))
    expect(tab.get_handle("b4")).to_be_visible()
    assert np.allclose(tab.download_numbers()["b"][-1], (-2, 3), atol=0.03)
    tab.get_handle("b4").dblclick()
    assert tab.params["b"] == "1 0;3 0;2 1"
