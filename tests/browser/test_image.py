import base64
import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.pictures import compute_reference_approximation, encode_image, generate_picture

SMALL, LARGE = generate_picture(120, 160).pixels, generate_picture(900, 1300).pixels


def upload_picture(tab, pixels):
    tab.upload_file("mine.png", encode_image(Image.fromarray(pixels)))
    expect(tab.view).to_have_attribute("data-source", "mine.png")
    return wait_for_full_resolution(tab)


def wait_for_full_resolution(tab):
    expect(tab.wait_until_idle().view).to_have_attribute("data-rested", "true")
    return tab


def decode_pixels(data):
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGB"))


def read_canvas_pixels(tab, index=0):
    """The pixels of the result (0) or of the original (1)."""
    url = tab.view.locator(".el-raster canvas").nth(index).evaluate("canvas => canvas.toDataURL()")
    return decode_pixels(base64.b64decode(url.partition(",")[2]))


def test_a_photo_is_compressed_as_numpy_would(tab):
    upload_picture(tab.open("image", k=5), SMALL)
    assert np.abs(read_canvas_pixels(tab) - compute_reference_approximation(SMALL, 5)).max() < 0.51
    assert np.array_equal(read_canvas_pixels(tab, 1), SMALL)

    wait_for_full_resolution(tab.set_slider("Energy kept", 3.5))
    sigma = np.linalg.svd(SMALL.transpose(2, 0, 1).astype(float), compute_uv=False)
    energy = (sigma**2).sum(axis=0).cumsum() / (sigma**2).sum()
    rank = 1 + int((energy < float(tab.params["energy"])).sum())
    expect(tab.view.get_by_role("slider", name="Rank")).to_have_value(str(rank))
    numbers = tab.download_numbers()
    assert (numbers["width"], numbers["height"], numbers["rank"]) == (160, 120, rank)
    assert numbers["energy"] == pytest.approx(energy[rank - 1], abs=1e-9)
    assert np.array_equal(decode_pixels(tab.download_file("Download PNG")), read_canvas_pixels(tab))
    assert decode_pixels(tab.download_file("Download JPEG")).shape == SMALL.shape

    factors = tab.download_file("Download factors")
    expect(tab.view.locator(".el-row", has_text="Download factors")).to_contain_text(f"{len(factors):,} bytes")
    tab.set_slider("Rank", 1).upload_file("saved.npz", factors)
    expect(tab.summary).to_contain_text(f"Rank {rank} rebuilds this picture exactly")


def test_the_picture_changes_while_the_slider_is_held_and_the_wipe_follows_the_mouse(tab):
    before = read_canvas_pixels(wait_for_full_resolution(tab.open("image", k=1)))
    slider = tab.view.get_by_role("slider", name="Rank")
    slider.hover()
    tab.page.mouse.down()
    expect(tab.summary).not_to_contain_text("Rank 1 ")
    during_drag, original = read_canvas_pixels(tab.wait_until_idle()), read_canvas_pixels(tab, 1).astype(float)
    assert np.abs(during_drag - original).mean() < np.abs(before - original).mean() / 4
    tab.page.mouse.up()

    wipe, box = (tab.view.get_by_role("slider", name="Wipe"), tab.view.locator(".el-raster").bounding_box())
    wipe.hover()
    tab.page.mouse.down()
    tab.page.mouse.move(box["x"] + box["width"] / 4, box["y"] + 9)
    tab.page.mouse.up()
    wipe.press("ArrowRight")
    assert float(wipe.get_attribute("aria-valuenow")) == pytest.approx(30, abs=0.3)


def test_the_zoom_shows_full_size_pixels_and_follows_a_drag(tab):
    upload_picture(tab.open("image", k=5, view="zoom"), LARGE)
    box = tab.view.locator(".el-raster").bounding_box()
    tab.page.mouse.move(box["x"] + 30, box["y"] + 30)
    tab.page.mouse.down()
    tab.page.mouse.move(box["x"] + 500, box["y"] + 400, steps=3)
    tab.page.mouse.up()
    corner = np.s_[: int(box["height"]), : int(box["width"])]
    assert (
        np.abs(
            read_canvas_pixels(wait_for_full_resolution(tab)) - compute_reference_approximation(LARGE, 5)[corner]
        ).max()
        < 0.51
    )
    assert np.array_equal(read_canvas_pixels(tab, 1), LARGE[corner])


def test_a_typed_size_gives_block_files_that_fit_it(tab):
    tab.open("image", method="blocks").view.get_by_text("Type a rank, quality or size").click()
    field = tab.view.get_by_role("textbox", name="Bytes at most")
    field.fill("20 kB")
    field.press("Enter")
    expect(tab.summary).to_contain_text("The best factor file within 20,000 bytes")
    for label in ("Download factors", "Download JPEG", "Download WebP"):
        assert 17_000 < len(tab.download_file(label)) <= 20_000
    for panel in ("basis", "cosines", "sizes"):
        expect(tab.view.locator(f"[data-panel={panel}]")).to_be_in_viewport(ratio=0.99)


def test_a_damaged_file_shows_an_error_and_keeps_the_previous_upload(tab):
    upload_picture(tab.open("image"), SMALL)
    tab.upload_file("cut.png", encode_image(Image.fromarray(SMALL))[:999])
    expect(tab.error).to_contain_text("truncated")
    expect(tab.view).to_have_attribute("data-source", "mine.png")


def test_on_a_phone_the_photo_and_its_slider_fit_one_screen(new_tab):
    tab = new_tab(viewport={"width": 390, "height": 800}, has_touch=True).open("image")
    photo = tab.view.locator(".el-raster").first.bounding_box()
    slider = tab.view.locator("input[type=range]").first.bounding_box()
    assert 0 < slider["y"] - photo["y"] < 650
