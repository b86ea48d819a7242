import pytest


@pytest.fixture
def phone(tab):
    original_size = tab.page.viewport_size
    tab.page.set_viewport_size({"width": 390, "height": 844})
    yield tab
    tab.page.set_viewport_size(original_size)


@pytest.mark.parametrize(
    ("path", "params"),
    [
        ("transform", {"view": "related"}),
        ("transform", {"view": "compose"}),
        ("least-squares", {"view": "noise"}),
        ("boundaries", {"view": "form"}),
        ("practice", {"topic": "eigen-3x3"}),
    ],
)
def test_pictures_above_the_controls_take_at_most_500_pixels(phone, path, params):
    page = phone.open(path, **params).page
    controls_top = page.locator('[data-region="side"]').bounding_box()["y"]
    boxes = [panel.bounding_box() for panel in page.locator(".el-panel").all()]
    assert len(boxes) > 1
    assert 0 < sum(box["height"] for box in boxes if box["y"] < controls_top) <= 500
