import numpy as np
import pytest
from playwright.sync_api import expect


def test_zeros_predict_dislike_and_predictions_are_clipped(tab):
    results = tab.open("recommend", blanks="mean").click("Zero").download_numbers()
    expect(tab.summary).to_contain_text("comes out at 0.34")
    assert results["unclipped"][0][1:3] == pytest.approx([0.23, 0.34], abs=5e-3)
    assert results["predictions"][0][1:3] == [1, 1]


def test_dragging_a_diner_changes_their_predictions_by_the_dot_product(tab):
    before = tab.open("recommend").download_numbers()
    after = tab.drag_handle("person1", -1, 0.5).download_numbers()
    displacement = np.subtract([-1, 0.5], before["person_factors"][0])
    change = np.subtract(after["unclipped"][0], before["unclipped"][0])
    assert np.allclose(change, before["item_factors"] @ displacement)
    expect(tab.summary).to_contain_text("Diner 2 is nearest")


def test_a_new_person_gets_the_baseline_until_they_rate_an_item(tab):
    tab.open("recommend").click("Add a person")
    expect(tab.summary).to_contain_text("Diner 5 has no ratings")
    assert tab.download_numbers()["person_predictions"] == pytest.approx([2.5, 10 / 3, 8 / 3, 3.25, 3.25])
    for dish, rating in (("Sushi", "5"), ("Steak", "1")):
        cell = tab.view.get_by_label(f"Rating of {dish} by Diner 5")
        cell.fill(rating)
        cell.press("Enter")
    assert tab.params["R"].endswith(";? ? 5 1 ?")
    assert tab.download_numbers()["person_predictions"][1] > 4


def test_an_uploaded_list_has_a_lower_rmse_than_the_baseline(tab):
    rng = np.random.default_rng(0)
    grid = np.round(3 + rng.normal(size=(80, 2)) @ rng.normal(size=(2, 60))).clip(1, 5)
    rows = [f"u{i},film{j},{grid[i, j]}" for i, j in np.argwhere(rng.random(grid.shape) < 0.4)]
    tab.open("recommend").upload_file("list.csv", "\n".join(["user,item,rating", *rows]).encode())
    results = tab.type_text("person-name", "U17").download_numbers()
    expect(tab.summary).to_contain_text("The best guess for u17")
    assert results["ratings_used"] == len(rows)
    assert results["held_out_rmse"] < 0.8 * results["baseline_rmse"]


def test_one_click_reverses_each_decision_about_a_file(tab):
    text = b"name,Age,tea,pie,jam\nAda,34,2,,4\nBo,51,5,3,1\nCy,19,1,4,\nada,34,,5,\n"
    results = tab.open("recommend").upload_file("club.csv", text).download_numbers()
    assert (results["people"], results["items"]) == (["Ada", "Bo", "Cy"], ["tea", "pie", "jam"])
    results = tab.click("Keep them apart").click("Use “Age”").download_numbers()
    assert (results["people"][-1], results["items"][0]) == ("ada", "Age")
