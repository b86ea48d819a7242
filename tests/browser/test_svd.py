import numpy as np
import pytest
from playwright.sync_api import expect


def test_dragged_columns_are_factored_and_the_pair_finds_their_singular_vectors(tab):
    tab.open("svd", A="3 0;4 4").drag_handle("A2", 0, 5)
    results = tab.download_numbers()
    assert results["singular_values"] == pytest.approx([45**0.5, 5**0.5])
    reconstructed = results["U"] @ np.diag(results["singular_values"]) @ results["Vt"]
    assert reconstructed == pytest.approx(np.array([[3, 0], [4, 5]]))
    tab.click("Perpendicular pair").drag_handle("p", 0.7, 0.71)
    expect(tab.summary).to_contain_text("Found")


def test_the_squared_error_of_a_preset_is_that_of_its_dropped_layer(tab):
    tab.open("svd").view.get_by_label("Examples").select_option(label="7×5: two blocks")
    tab.wait_until_idle().set_slider("Layers kept, k", 1)
    expect(tab.summary).to_contain_text("76.86%")
    results = tab.download_numbers()
    assert (results["rank"], results["squared_error"]) == (2, pytest.approx(28))
