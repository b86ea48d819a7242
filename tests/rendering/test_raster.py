import pytest

from core.rendering.context import RenderContext
from core.rendering.raster import Bitmap, Raster, Window


def test_before_bitmap_is_sent_only_once():
    def render_commands(image_bytes, cached_keys):
        before = Bitmap(lambda _context: b"before ", "same")
        context = RenderContext(cached_keys=cached_keys)
        Raster("r", "", Bitmap(lambda _context: image_bytes, image_bytes), before=before).render_html(context)
        return context.paint_commands

    [first] = render_commands(b"one", {})
    assert first.blob == b"before one"
    assert render_commands(b"one", {"r": first.key}) == []
    assert render_commands(b"two", {"r": first.key})[0].blob == b"two"


@pytest.mark.parametrize(
    ("centre", "magnification", "box"), [((0.5, 0.5), 1, (300, 0, 700, 150)), ((1, 0), 4, (900, 0, 1000, 50))]
)
def test_crop_box_matches_device_pixels_and_stays_in_bounds(centre, magnification, box):
    context = RenderContext(pixel_ratio=2, sizes={"r": (200, 100)})
    assert Window("at", centre, (1000, 150), magnification).get_crop_box(context, "r") == box
