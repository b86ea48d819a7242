"""`make pictures` retakes the home page's cards and the README's pictures from the running app."""

import io
import math

from PIL import Image

from core.paths import ASSETS
from core.scenes.catalogue import COURSE
from tests.browser.driver import ROOT, Server, Tab, launch_chromium

_CARD_STYLE = """
    position: fixed; inset: 100px; width: 480px; height: 320px; z-index: 9999999;
    border: none; border-radius: 0; background: white; outline: 8px solid white;
"""


def capture_card(tab: Tab, path: str) -> None:
    panel = tab.open(path).view.locator("[data-region=stage] [data-panel]").first
    name = panel.get_attribute("data-panel")
    tab.page.add_style_tag(content=f'.el-view [data-panel="{name}"] {{{_CARD_STYLE}}}')
    tab.page.wait_for_timeout(3000)
    _open_png(panel.screenshot()).resize((600, 400), Image.Resampling.LANCZOS).save(
        ASSETS / "cards" / f"{path}.webp", quality=85
    )


def capture_drag(tab: Tab) -> None:
    """Swings a column round, so that the two eigenlines meet, vanish and come back."""
    tab.open("transform").press_handle("A1")
    frames = []
    for n in range(36):
        swing = (1 - math.cos(2 * math.pi * n / 36)) / 2
        tab.page.mouse.move(*tab.to_screen_position(tab.get_handle("A1"), 1.5 - 0.6 * swing, 0.5 - 1.3 * swing))
        frames.append(_open_png(tab.wait_until_idle().page.screenshot()).reduce(2))
    tab.page.mouse.up()
    path = ROOT / "docs" / "drag.webp"
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=90, quality=55, method=4)


def _open_png(png: bytes) -> Image.Image:
    return Image.open(io.BytesIO(png)).convert("RGB")


if __name__ == "__main__":
    with Server() as server, launch_chromium() as browser:
        tab = Tab.create(browser, server, device_scale_factor=2)
        for lesson in COURSE:
            capture_card(tab, lesson)
        capture_drag(Tab.create(browser, server, device_scale_factor=2))
