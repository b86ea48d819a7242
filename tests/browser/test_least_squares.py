import numpy as np
import pytest
from playwright.sync_api import expect


def test_dragging_a_column_takes_one_solution_to_none(tab):
    tab.open("least-squares", A="2 -1;1 1", b="1 2")
    assert tab.download_numbers()["solution"] == [1, 1]
    results = tab.drag_handle("column2", -2, -1).download_numbers()
    expect(tab.summary).to_contain_text("No solution.")
    assert (results["solution"], results["rank"]) == ([0.4, -0.4], 1)
    assert results["residual_norm"] == pytest.approx(3 / 5**0.5)
    expect(tab.page.locator(".katex-error")).to_have_count(0)


def test_the_line_follows_a_dragged_point(tab):
    tab.open("least-squares", view="fit", points="-2 0;0 0;2 0").drag_handle("point3", 2, 3)
    expect(tab.summary).to_contain_text("The squares add up to 1.5.")
    assert tab.download_numbers()["solution"] == pytest.approx([1, 0.75])


def test_an_uploaded_table_is_fitted_with_a_polynomial(tab):
    x = np.arange(20) / 4 + 100
    rows = [f"{(value - 102) ** 3};{value}".replace(".", ",") for value in x]
    tab.open("least-squares", view="table").upload_file("cubic.csv", "\n".join(["y;x", *rows]).encode())
    results = tab.set_slider("Degree", 3).download_numbers()
    assert results["solution"] == pytest.approx([-(102**3), 3 * 102**2, -306, 1], rel=1e-12)
    expect(tab.summary).to_contain_text("explains 100% of the variance of “y”")
