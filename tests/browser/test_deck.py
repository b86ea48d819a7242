import base64
import io
import re

import numpy as np
from PIL import Image
from playwright.sync_api import expect

DECK = b"""# Mine

## One
[a](/transform?A=3+1;0+2&t=0)
<img src=x onerror=alert(1)>
> private remark

## Broken
[b](https://example.org/elsewhere)

## Two
[c](/pca?data=iris)
"""


def test_slides_are_added_reordered_and_kept_across_a_reload(tab):
    tab.open("transform", A="0 1;1 0").click("Add to deck")
    tab.view.get_by_role("textbox", name="Caption").fill("A mirror")
    tab.page.wait_for_function("localStorage['eigenlens deck'].includes('A mirror')")
    tab.open("svd").click("Add to deck").view.get_by_role("link", name="Open the deck").click()
    expect(tab.summary).to_have_text("2 slides, ready to present.")
    tab.click("Move down").page.reload()
    source = tab.wait_until_idle().download_file("Download deck").decode()
    assert re.findall(r"\]\((.*)\)", source) == ["/svd", "/transform?A=0+1;1+0"]
    assert source.endswith("A mirror\n")
    assert tab.click("Start a new deck").click("Undo").download_file("Download deck").decode() == source


def test_a_clicker_presents_a_deck_across_lessons(new_tab):
    tab = new_tab(reduced_motion="reduce").open("deck").upload_file("mine.md", DECK)
    expect(tab.error).to_contain_text("line 8")
    tab.view.get_by_role("button", name="Present").click()
    expect(tab.view.locator(".el-slide")).to_contain_text("<img src=x onerror=alert(1)>")
    assert tab.drag_handle("A1", 1, 1).params["A"] == "1 1;1 2"
    for _ in range(2):
        tab.page.keyboard.press("PageDown")
    expect(tab.view.locator("h1")).to_have_text("Two")
    assert tab.params == {"data": "iris", "present": "true", "slide": "2"}
    expect(tab.page.get_by_role("link", name="Eigenlens")).to_be_hidden()
    tab.page.keyboard.press("PageUp")
    expect(tab.view.locator("h1")).to_have_text("One")
    assert tab.params["A"] == "1 1;1 2"
    tab.page.keyboard.press("Escape")
    expect(tab.page.get_by_role("link", name="Eigenlens")).to_be_visible()


def test_the_handout_has_a_picture_of_each_slide(tab):
    tab.open("deck").upload_file("mine.md", DECK)
    handout = tab.download_file("Download handout with notes").decode()
    pictures = [Image.open(io.BytesIO(base64.b64decode(data))) for data in re.findall(r'base64,([^"]+)', handout)]
    assert [np.asarray(picture.convert("L")).std() > 5 for picture in pictures] == [True, True]
    assert "private remark" in handout
    assert "private remark" not in tab.download_file("Download handout").decode()
