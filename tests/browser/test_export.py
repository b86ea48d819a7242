import io
import re
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageSequence
from playwright.sync_api import expect

POINTS_PER_CM = 72 / 2.54


def set_options(tab, **options):
    tab.open_export_menu()
    for name, value in options.items():
        field = tab.view.locator(f"[data-option={name}]")
        (field.select_option if name in ("panel", "unit") else field.fill)(value)
    return tab


def save_pdf(tab, label="Save picture as PDF"):
    """Return the page and its text without spaces, after checking that it has no bitmap and clips no text."""
    (page,) = pypdfium2.PdfDocument(tab.download_file(label))
    assert pypdfium2.raw.FPDF_PAGEOBJ_IMAGE not in {item.type for item in page.get_objects()}
    text_page = page.get_textpage()
    boxes = np.array([text_page.get_rect(index) for index in range(text_page.count_rects())])
    assert boxes.min() >= 0
    assert (boxes[:, 2:] <= page.get_size()).all()
    return page, "".join(text_page.get_text_range().split())  # PDFium guesses the line breaks


def test_the_menu_closes_on_escape_on_a_click_outside_and_on_a_download(tab):
    button = tab.open("transform").view.get_by_role("button", name="Download numbers")
    for close_menu in (lambda: tab.page.keyboard.press("Escape"), tab.view.locator("h1").click, tab.download_numbers):
        expect(button).to_be_hidden()
        tab.open_export_menu()
        expect(button).to_be_in_viewport(ratio=1)
        close_menu()
    expect(button).to_be_hidden()


def test_the_error_of_a_download_stays_visible_until_the_next_one(tab):
    tab.open("transform").page.route("**/live/download/*", lambda route: route.abort(), times=1)
    tab.open_export_menu().click("Download numbers")
    expect(tab.error).to_contain_text("did not get through")
    expect(tab.error).to_be_in_viewport(ratio=1)
    assert tab.download_numbers()
    expect(tab.error).to_have_count(0)


def test_an_invalid_size_is_named_and_kept(tab):
    set_options(tab.open("transform"), width="500").click("Save picture as PNG")
    expect(tab.error).to_contain_text("Picture width is “500”: give a number from 3 to 50 cm")
    expect(tab.view.locator("[data-option=width]")).to_have_value("500")


def test_a_png_has_the_chosen_size_on_white_and_the_page_is_restored(new_tab):
    tab = new_tab(color_scheme="dark").open("transform")
    stage = tab.view.locator("[data-region=stage]")
    original_markup = stage.inner_html()
    set_options(tab, unit="in", width="4", height="5,5")
    image = Image.open(io.BytesIO(tab.download_file("Save picture as PNG")))
    assert (image.size, round(image.info["dpi"][0])) == ((1200, 1650), 300)
    assert image.getpixel((0, 0)) == image.getpixel((1199, 1649)) == (255, 255, 255)
    tab.wait_until_idle()
    assert sorted(stage.inner_html()) == sorted(original_markup)  # attributes may be in another order


def test_a_plane_is_laid_out_again_with_its_symbols_as_text(tab):
    set_options(tab.open("transform", A="2 1;1 2"), width="10", height="20")
    page, text = save_pdf(tab)
    assert page.get_size() == pytest.approx((10 * POINTS_PER_CM, 20 * POINTS_PER_CM), abs=0.1)
    assert "λ₁=3" in text
    plane = ElementTree.fromstring(tab.download_file("Save picture as SVG")).find("{*}svg")
    assert float(plane.get("height")) > 1.8 * float(plane.get("width"))


def test_one_plotly_panel_is_vectors_with_chinese_text(new_tab):
    tab = set_options(new_tab(color_scheme="dark").open("pca", lang="zh"), panel="scores", width="14", height="10")
    page, text = save_pdf(tab, "保存为 PDF 图片")
    assert all(word in text for word in ("得分", "PC1", "Gentoo"))
    assert np.median(page.render().to_pil().convert("L")) == 255


def test_a_3d_view_is_vectors(tab):
    assert "z=xᵀAx" in save_pdf(set_options(tab.open("quadratic"), panel="surface"))[1]


def test_a_3d_score_plot_is_vectors_with_every_axis_title(tab):
    text = save_pdf(set_options(tab.open("pca", z="3"), width="12", height="9"))[1]
    assert all(word in text for word in ("PC1", "PC2", "PC3", "Gentoo", "body_mass_g"))


def test_a_saved_3d_score_plot_omits_a_hidden_class_and_the_page_is_3d_again(tab):
    def wait_for_first_trace(expected):
        script = """expected => {
            const { type, visible } = document.querySelector("[data-panel=scores]").firstChild.data[0];
            return `${type} ${visible}` === expected;
        }"""
        tab.page.wait_for_function(script, arg=expected)

    path_count = tab.open("pca", z="3").download_file("Save picture as SVG").count(b"<path")
    wait_for_first_trace("scatter3d undefined")
    tab.wait_until_idle().view.locator(".legendtoggle").first.click()
    wait_for_first_trace("scatter3d legendonly")
    assert tab.download_file("Save picture as SVG").count(b"<path") <= path_count - 151  # the Adelie penguins
    wait_for_first_trace("scatter3d legendonly")


def test_a_table_that_exceeds_the_chosen_size_is_scaled_down_whole(tab):
    last_word = tab.open("topics", view="matrix").view.locator("[data-region=stage] tbody th").last.inner_text()
    assert last_word in save_pdf(set_options(tab, width="8", height="6"))[1]


@pytest.mark.parametrize("viewport", [{"width": 1366, "height": 768}, {"width": 390, "height": 800}], ids=str)
def test_an_animation_loops_and_leaves_the_state_unchanged(new_tab, viewport):
    tab = new_tab(viewport=viewport).open("transform", A="2 1;1 2", t="0.25")
    params = tab.params
    gif = Image.open(io.BytesIO(tab.download_file("Save animation")))
    assert gif.width >= 600
    assert gif.info["loop"] == 0
    pictures = {np.asarray(frame.convert("L"))[:-40].tobytes() for frame in ImageSequence.Iterator(gif)}
    assert len(pictures) >= 40
    captions = {np.asarray(frame.convert("L"))[-30:-6].tobytes() for frame in ImageSequence.Iterator(gif)}
    assert len(captions) >= 0.8 * min(len(pictures), 100), "each frame names its own value of t, to two decimals"
    assert tab.params == params
    expect(tab.view.locator("input[name=t]")).to_have_value("0.25")


def test_a_recording_shows_its_progress_and_can_be_cancelled(tab):
    params = tab.open("transform", t="0.25").params
    tab.open_export_menu().view.get_by_role("button", name="Save animation").click()
    expect(tab.view.get_by_role("dialog").get_by_role("progressbar")).to_have_attribute("value", re.compile(r"0\.\d"))
    tab.page.keyboard.press("Escape")
    expect(tab.view.locator(".el-recording")).to_have_count(0)
    assert tab.params == params
    assert not any("picture.gif" in url for url in tab.requests)


def test_a_frame_leaves_the_focus_in_a_field_of_the_export_menu(tab):
    field = tab.open("pca", view="why").open_export_menu().view.get_by_role("textbox", name="Picture width")
    field.fill("12")
    tab.view.locator("input[type=range]").first.evaluate(
        "slider => { slider.stepUp(); slider.dispatchEvent(new Event('input', { bubbles: true })); }"
    )
    tab.wait_until_idle().page.keyboard.type("3")
    assert field.input_value() == "123"
