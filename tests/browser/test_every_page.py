import io
from xml.etree import ElementTree

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from core.scenes.catalogue import COURSE

every_page = pytest.mark.parametrize("path", COURSE)


def iterate_views(tab):
    tabs = tab.view.locator("[data-region=tabs] button")
    yield
    for index in range(1, tabs.count()):
        tabs.nth(index).click()
        tab.wait_until_idle()
        yield


def find_accessibility_violations(tab):
    violations = Axe().run(tab.page, ".el-view").response["violations"]
    serious = [violation for violation in violations if violation["impact"] in ("serious", "critical")]
    return [(violation["id"], violation["nodes"][0]["html"][:200]) for violation in serious]


def find_blank_panels(tab):
    screen = np.asarray(Image.open(io.BytesIO(tab.page.screenshot())).convert("L"))
    blank = []
    for panel in tab.view.locator("[data-region=stage] [data-panel]").all():
        x, y, width, height = (round(length) for length in panel.bounding_box().values())
        if screen[y + 9 : y + height - 9, x + 9 : x + width - 9].std() < 1:
            blank.append(panel.get_attribute("data-panel"))
    return blank


@every_page
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_each_view_is_drawn_fits_a_laptop_and_passes_axe(new_tab, path, theme):
    tab = new_tab(color_scheme=theme).open(path)
    expect(tab.page.get_by_role("heading", name="The theory")).to_be_visible()
    for _ in iterate_views(tab):
        expect(tab.summary).to_be_in_viewport(ratio=1)
        expect(tab.error).to_have_count(0)
        assert find_blank_panels(tab) == []
        assert find_accessibility_violations(tab) == []
        expect(tab.page.locator(".katex-error, [data-testid=stException]")).to_have_count(0)


@every_page
def test_each_view_fits_a_phone_in_chinese(new_tab, path):
    tab = new_tab(viewport={"width": 390, "height": 800}, has_touch=True).open(path, lang="zh")
    for _ in iterate_views(tab):
        assert tab.view.evaluate("view => view.scrollWidth - view.clientWidth") <= 4
        for picture in tab.view.locator("[data-region=stage] [data-panel]").all():
            assert min(picture.bounding_box()[side] for side in ("width", "height")) > 80


@every_page
def test_the_picture_and_the_handout_can_be_exported(new_tab, path, tmp_path):
    tab = new_tab(color_scheme="dark").open(path)
    picture = np.asarray(Image.open(io.BytesIO(tab.download_file("Save picture as PNG"))).convert("L"))
    assert picture.shape[1] > 1500
    assert picture.std() > 5
    assert len(ElementTree.fromstring(tab.download_file("Save picture as SVG"))) > 1
    (tmp_path / "handout.html").write_bytes(tab.download_file("Download handout"))
    summary = tab.summary.inner_text()
    tab.context.set_offline(True)
    tab.page.goto((tmp_path / "handout.html").as_uri())
    expect(tab.page.locator(".summary")).to_have_text(summary)
    expect(tab.page.locator("math").first).to_be_visible()
    printed = Image.open(io.BytesIO(tab.page.locator("img").screenshot())).convert("L")
    assert np.quantile(printed, 0.9) > 240


@pytest.mark.parametrize("path", [path for path in COURSE if path not in ("image", "pca")])
def test_a_copied_link_restores_a_drag(new_tab, path):
    first = new_tab(permissions=["clipboard-read", "clipboard-write"]).open(path)
    box = first.view.locator("[data-handle] circle, [data-camera]").first.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    first.page.mouse.move(x, y)
    first.page.mouse.down()
    first.page.mouse.move(x + 37, y + 41)
    first.page.mouse.up()
    assert first.params
    expect(first.click("Copy link").view.get_by_role("status")).to_have_text("Link copied.")
    second = new_tab()
    second.page.goto(first.page.evaluate("navigator.clipboard.readText()"))
    stages = [tab.wait_until_idle().view.locator("[data-handle], [data-camera]") for tab in (first, second)]
    positions = [stage.evaluate_all("all => all.map(h => h.dataset.position ?? h.dataset.camera)") for stage in stages]
    assert positions[0] == positions[1]
    assert first.summary.inner_text() == second.summary.inner_text()


def test_the_home_page_has_a_card_with_a_picture_for_each_lesson(tab):
    tab.page.goto(tab.server.url)
    pictures = tab.page.locator("[class*=st-key-card] img")
    expect(pictures).to_have_count(len(COURSE))
    assert all(pictures.evaluate_all("all => Promise.all(all.map(i => i.decode().then(() => true)))"))
    x, y = (pictures.first.bounding_box()[side] + 20 for side in "xy")
    tab.page.mouse.click(x, y)
    expect(tab.view.locator("h1")).to_have_text("Vectors")
