import numpy as np
import pytest
from playwright.sync_api import expect


def test_dragging_the_columns_sets_the_matrix_and_its_eigenvalues(tab):
    tab.open("transform").drag_handle("A1", 0.5, 1.5).drag_handle("A2", 1.5, 0.5)
    expect(tab.summary).to_contain_text("Two lines stay put: one stretches ×2, one flips.")
    assert tab.params["A"] == "0.5 1.5;1.5 0.5"
    results = tab.download_numbers()
    assert (results["kind"], results["determinant"], results["trace"]) == ("distinct", -2, 1)
    assert results["eigenvalues"] == [[2, 0], [-1, 0]]
    assert np.allclose(results["eigenvectors"], np.array([[1, 1], [-1, 1]]) / np.sqrt(2))


def test_the_probe_snaps_to_an_eigenline_and_the_derivation_is_in_surds(tab):
    tab.open("transform", A="1 1;1 0", probe="true").drag_handle("x", 1.3, 0.82)
    expect(tab.view.get_by_text("Ax = λx, λ = 1.62")).to_be_visible()
    x, y = map(float, tab.params["x"].split())
    assert x / y == pytest.approx((1 + 5**0.5) / 2)
    expect(tab.page.locator("annotation", has_text=r"\frac{1 + \sqrt{5}}{2}").first).to_be_attached()
    expect(tab.page.locator(".katex-error")).to_have_count(0)


def test_typed_entries_are_exact_and_invalid_input_keeps_the_matrix(tab):
    tab.open("transform").type_text("A", "[[1.1, 0.7], [-0.7, 2.5]]").type_text("A", "1 2; 3 1/0")
    expect(tab.error).to_contain_text("Row 2, column 2: “1/0” divides by zero")
    results = tab.download_numbers()
    assert (results["kind"], results["eigenvalues"]) == ("defective", [[1.8, 0], [1.8, 0]])
    assert len(results["eigenvectors"]) == 1


def test_the_other_views_respond_to_their_controls(tab):
    tab.open("transform", A="1 1;1 0", x="1 0").click("Diagonalise").click("Qᵀ")
    expect(tab.summary).to_contain_text("Move 1: Qᵀ turns")
    tab.click("Repeat").set_slider("Steps, n", 10)
    expect(tab.view.get_by_role("cell", name="(89, 55)")).to_be_visible()
    tab.click("AB and BA").drag_handle("B1", 1, 0).drag_handle("B2", 0, 1)
    expect(tab.summary).to_contain_text("AB = BA")


def test_a_typed_3x3_matrix_opens_in_the_eigen_lesson_with_one_click(tab):
    tab.open("transform", A="1 -2;1 3")
    expect(tab.page.get_by_text("The conjugate of v₁")).to_be_attached()
    expect(tab.page.locator(".katex-error")).to_have_count(0)
    tab.type_text("A", "2 1 0;0 2 1;0 0 2").view.get_by_role("link", name="Open your 3×3 matrix").click()
    tab.page.wait_for_url("**/eigen?**")
    expect(tab.view.locator("[data-matrix='2 1 0;0 2 1;0 0 2']")).to_be_visible()
