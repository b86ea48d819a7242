"""Starts the app and a browser, and operates a page with real input events. The benchmarks use it too."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import weakref
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).resolve().parents[2]
TIMEOUT_MS = int(os.environ.get("EIGENLENS_TEST_TIMEOUT_MS", 60_000))
IDLE_VIEW = ".el-view:not([aria-busy], [data-painting], [data-frame='0'], .el-playing)"
expect.set_options(timeout=TIMEOUT_MS)


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    """`with Server() as server:` runs the app. `command` must end with its flag for the port."""

    def __init__(self, command=None, cwd=ROOT, env=None):
        self.port = find_free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        command = command or [sys.executable, "-m", "eigenlens", "--no-browser", "--port"]
        self._launch = {"args": [*map(str, command), str(self.port)], "cwd": cwd, "env": env}
        self._log = Path(tempfile.mkdtemp()) / "log"
        weakref.finalize(self, shutil.rmtree, self._log.parent)

    def start(self):
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(**self._launch, stdout=log, stderr=log)
        while self.process.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return self
            time.sleep(0.02)
        raise RuntimeError(f"The server stopped:\n{self.log}")

    def stop(self):
        self.process.kill()
        self.process.wait()

    @property
    def log(self):
        return self._log.read_text()

    __enter__ = start

    def __exit__(self, *_):
        self.stop()


@contextmanager
def launch_chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        # Without a GPU, WebGL needs the software renderer.
        browser = playwright.chromium.launch(executable_path=path, args=["--enable-unsafe-swiftshader"])
        yield browser
        browser.close()


class Tab:
    @classmethod
    def create(cls, browser, server, **options):
        """In a context of its own. `options` go to Playwright's `new_context`, such as `color_scheme="dark"`."""
        context = browser.new_context(**{"viewport": {"width": 1366, "height": 768}} | options)
        context.set_default_timeout(TIMEOUT_MS)
        return cls(context.new_page(), server)

    def __init__(self, page, server):
        self.page, self.context, self.server = page, page.context, server
        self.view = self.page.locator(".el-view")
        self.summary = self.view.locator(".el-summary")
        self.error = self.view.locator(".el-error")
        self.script_errors, self.requests = [], []
        self.page.on("pageerror", lambda error: self.script_errors.append(error.stack or str(error)))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("websocket", lambda connection: self.requests.append(connection.url))

    def open(self, path, /, **params):
        self.page.goto(f"{self.server.url}/{path}?{urlencode(params)}")
        return self.wait_until_idle()

    def wait_until_idle(self):
        """Waits until every change so far is on the screen."""
        self.page.locator(IDLE_VIEW).wait_for()
        return self

    @property
    def params(self):
        """The parameters in the address bar."""
        self.wait_until_idle()
        return dict(parse_qsl(urlsplit(self.page.evaluate("location.href")).query, keep_blank_values=True))

    def get_handle(self, name):
        return self.view.locator(f"[data-handle='{name}']").first

    def press_handle(self, name):
        """Presses the mouse on a handle, and returns where that is on the screen."""
        self.get_handle(name).scroll_into_view_if_needed()
        box = self.get_handle(name).locator("circle").bounding_box()
        centre = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.mouse.move(*centre)
        self.page.mouse.down()
        return centre

    def to_screen_position(self, locator, x, y):
        """Where the point (x, y) is, on the plane that holds `locator`."""
        return locator.evaluate(
            """(element, [x, y]) => {
                const svg = element.closest("[data-panel]").firstChild;
                const [left, right, bottom, top] = svg.dataset.bounds.split(" ").map(Number);
                const [x0, x1, y0, y1] = svg.dataset.area.split(" ").map(Number);
                const pixelX = x0 + (x - left) / (right - left) * (x1 - x0);
                const pixelY = y0 + (y - bottom) / (top - bottom) * (y1 - y0);
                const point = new DOMPoint(pixelX, pixelY).matrixTransform(svg.getScreenCTM());
                return [point.x, point.y];
            }""",
            [x, y],
        )

    def drag_handle(self, name, x, y):
        """Drags a handle to the point (x, y) of its plane."""
        self.press_handle(name)
        self.page.mouse.move(*self.to_screen_position(self.get_handle(name), x, y), steps=4)
        self.page.mouse.up()
        return self.wait_until_idle()

    def type_text(self, name, text):
        """Types into the TextField, or the whole-matrix box, of this name."""
        box = self.view.locator(f"textarea[name='{name}']")
        box.fill(text)
        box.press("Control+Enter")
        return self.wait_until_idle()

    def set_slider(self, label, value):
        self.view.get_by_role("slider", name=label, exact=True).fill(str(value))
        return self.wait_until_idle()

    def click(self, label):
        self.view.get_by_role("button", name=label, exact=True).first.click()
        return self.wait_until_idle()

    def upload_file(self, file, data=None):
        """Chooses a path, or a name with its bytes."""
        files = file if data is None else {"name": file, "mimeType": "", "buffer": data}
        with self.page.expect_response("**/live/upload/**"):
            self.view.locator("input[type=file]").first.set_input_files(files)
        expect(self.view.locator(".el-status")).to_be_empty()
        return self.wait_until_idle()

    def open_export_menu(self):
        if not self.view.locator(".el-export[open]").count():
            self.view.locator(".el-export > summary").click()
        return self

    def download_file(self, label):
        button = self.view.get_by_role("button", name=label, exact=True).first
        if not button.is_visible():
            self.open_export_menu()
        with self.page.expect_download() as pending:
            button.click()
        return Path(pending.value.path()).read_bytes()

    def download_numbers(self):
        return json.loads(self.download_file("Download numbers"))
