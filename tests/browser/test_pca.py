from itertools import combinations

import numpy as np
from playwright.sync_api import expect
from sklearn.datasets import load_iris

from tests.scenes.pca.helpers import write_table

IRIS = load_iris()


def build_decimal_comma_csv():
    rows = [
        ";".join([str(number), *(str(value).replace(".", ",") for value in row), f"Art {species}"])
        for number, (row, species) in enumerate(zip(IRIS.data, IRIS.target, strict=True), 1)
    ]
    return "\r\n".join(["Schwertlilien", "Nr;Länge;Breite;<b>Höhe</b>;$x$;Art", *rows])


def select_option(tab, label, option):
    tab.view.get_by_role("combobox", name=label, exact=True).select_option(label=option)
    return tab.wait_until_idle()


def test_a_cp1252_decimal_comma_upload_gives_the_figures_of_r(tab):
    tab.open("pca").upload_file("iris.csv", build_decimal_comma_csv().encode("cp1252"))
    expect(tab.summary).to_contain_text("95.8% of the variance. “<b>Höhe</b>” weighs most")
    expect(tab.view.locator("[data-panel=scores] .scatterlayer .point")).to_have_count(150)
    for name in ("<b>Höhe</b>", "$x$"):
        expect(tab.view.locator("[data-panel=scores]").get_by_text(name)).to_be_visible()
    results = tab.download_numbers()
    assert results["columns"] == ["Länge", "Breite", "<b>Höhe</b>", "$x$"]
    deviations = np.round(results["standard_deviations"], 7).tolist()
    assert deviations == [1.7083611, 0.9560494, 0.3830886, 0.1439265]
    assert tab.download_file("Download scores (CSV)").splitlines()[1].startswith(b'"3";"1";"Art 0";-2,25')

    tab.view.get_by_text("Axes", exact=True).click()
    select_option(tab, "Depth", "PC3")
    expect(tab.view.locator("[data-panel=scores] canvas").first).to_be_visible()
    tab.click("PCA or LDA")
    expect(tab.view.get_by_text("147 / 150")).to_be_visible()


def test_pasted_cells_can_be_transposed_and_a_refused_file_keeps_them(tab):
    paste_field = tab.open("pca", scale="false").view.get_by_role("textbox", name="Or paste cells")
    paste_field.fill("\tp\tq\tr\ts\nx\t3\t-3\t0\t0\ny\t0\t0\t1\t-1")
    paste_field.blur()
    tab.view.get_by_role("checkbox", name="Swap rows and columns").click()
    expect(tab.summary).to_contain_text("“x”")
    tab.upload_file("words.csv", b"name,town\nAl,Rome\nBo,Oslo\n")
    expect(tab.error).to_contain_text("no columns of measurements")
    assert np.allclose(tab.download_numbers()["variance_share"], [0.9, 0.1])
    select_option(tab.click("Forget it"), "x", "Left out")
    assert tab.download_numbers()["columns"] == ["y"]


def test_points_are_dragged_added_and_removed_and_the_line_rotates(tab):
    tab.open("pca", view="why", points="0 0;2 0;5 3").drag_handle("point3", 4, 0)
    assert np.allclose(tab.download_numbers()["variances"], [4, 0])
    tab.drag_handle("line", 4, 2)
    expect(tab.summary).to_contain_text("Your line keeps 50%")
    tab.page.mouse.click(*tab.to_screen_position(tab.get_handle("line"), 0, 2))
    assert tab.params["points"] == "0 0;2 0;4 0;0 2"
    tab.get_handle("point1").press("Delete")
    assert tab.params["points"] == "2 0;4 0;0 2"


def read_label_boxes(tab):
    labels = tab.view.locator("[data-panel=scores] .annotation-text")
    return labels.evaluate_all("labels => labels.map(label => label.getBoundingClientRect().toJSON())")


def wait_for_eye(tab):
    """Waits until Plotly's camera is where the page's `camera` parameter puts it, and returns its position."""
    script = """() => {
        const panel = document.querySelector("[data-panel=scores]");
        const eye = panel?.firstChild?._fullLayout?.scene._scene.getCamera().eye;
        const expected = eye && JSON.parse(panel.dataset.eye);
        return eye && [..."xyz"].every((axis) => Math.abs(eye[axis] - expected[axis]) < 1e-3) && expected;
    }"""
    return tab.wait_until_idle().page.wait_for_function(script).json_value()


def test_labels_never_overlap_and_every_class_is_in_the_legend(tab):
    X = np.random.default_rng(0).normal(size=(60, 4))
    table = write_table(X, name=[f"Sample {i}" for i in range(60)], group=[f"Group {i % 20}" for i in range(60)])
    tab.open("pca", labels="all", ellipses="false").upload_file("t.csv", table)
    panel = tab.view.locator("[data-panel=scores]")
    expect(panel.locator(".legendtext")).to_have_count(20)
    expect(panel.locator(".annotation-text")).to_have_count(64)
    for a, b in combinations(
        [*read_label_boxes(tab), panel.locator(".legend").evaluate("e => e.getBoundingClientRect().toJSON()")], 2
    ):
        assert (
            a["right"] <= b["left"]
            or b["right"] <= a["left"]
            or a["bottom"] <= b["top"] + 2
            or b["bottom"] <= a["top"] + 2
        )


def test_the_camera_holds_after_a_release_outside_a_touch_a_change_of_tab_and_a_reload(new_tab):
    tab = new_tab(has_touch=True).open("pca", z="3")
    initial_eye = wait_for_eye(tab)
    tab.page.mouse.move(850, 400)
    tab.page.mouse.down()
    tab.page.mouse.move(1100, 430, steps=4)
    tab.page.mouse.up()
    dragged_eye = wait_for_eye(tab)
    session = tab.context.new_cdp_session(tab.page)
    for kind, points in [
        ("touchStart", [{"x": 400, "y": 400}]),
        ("touchMove", [{"x": 460, "y": 380}]),
        ("touchEnd", []),
    ]:
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touched_eye = wait_for_eye(tab)
    assert initial_eye != dragged_eye != touched_eye
    assert wait_for_eye(tab.click("Why it works").click("Scores")) == touched_eye
    assert "camera" in tab.params
    tab.page.reload()
    assert wait_for_eye(tab) == touched_eye
    assert b"scatter3d" in tab.download_file("Download Plotly figure")


def test_a_click_on_the_tick_of_the_slider_lands_on_pc1(tab):
    box = tab.open("pca", view="why", angle="-50").view.locator(".el-tick").bounding_box()
    tab.page.mouse.click(box["x"] + 1, box["y"] + box["height"] / 2)
    expect(tab.summary).to_contain_text("Your line is PC1")
