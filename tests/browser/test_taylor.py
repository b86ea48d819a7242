import numpy as np
from playwright.sync_api import expect


def test_a_typed_formula_is_differentiated_at_the_dragged_point(tab):
    tab.open("taylor").type_text("f", "x^3 + 2xy - y^2").drag_handle("at", 2, -1)
    expect(tab.summary).to_contain_text("H is indefinite here")
    results = tab.type_text("f", "x^3 +").download_numbers()
    expect(tab.error).to_contain_text("stops short")
    assert (results["value"], results["gradient"]) == (3, [10, 6])
    assert results["hessian"] == [[12, 2], [2, -2]]


def test_descent_diverges_once_the_rate_exceeds_its_limit(tab):
    tab.open("taylor", f="x^2+5y^2", view="race").drag_handle("at", 2, 1)
    tab.set_slider("Descent's step size, η", -1)
    expect(tab.view.get_by_text("2/λmax = 0.2, at the minimum (0, 0)")).to_be_visible()
    runs = tab.download_numbers()["runs"]
    assert np.allclose(runs["descent"]["path"][:3], [(2, 1), (1.6, 0), (1.28, 0)])
    assert {run["ending"] for run in runs.values()} == {"minimum"}
    tab.set_slider("Descent's step size, η", -0.6)
    expect(tab.summary).to_contain_text("η = 0.251 is not below 2/λmax = 0.2")


def test_the_rules_are_checked_on_typed_numbers(tab):
    tab.open("taylor", view="rules").type_text("A", "1 2 3; 4 5 6; 7 8 9").type_text("x", "1 0 -1")
    expect(tab.summary).to_contain_text("Every rule matches")
    rules = tab.download_numbers()["rules"]
    assert rules["form"]["formula"] == [-8, -8, -8]
    assert np.allclose(rules["determinant"]["differences"], [[-3, 6, -3], [6, -12, 6], [-3, 6, -3]])
