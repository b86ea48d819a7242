"""Drives the installed Firefox and WebKitGTK, which Playwright cannot, through WebDriver."""

import base64
import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlencode, urlsplit

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.driver import IDLE_VIEW, TIMEOUT_MS

# Neither driver exposes downloads, so the page records each blob that it is about to save.
_INSTRUMENT_PAGE = """
    window.scriptErrors = [];
    addEventListener("error", (event) => scriptErrors.push(event.message));
    addEventListener("unhandledrejection", (event) => scriptErrors.push(String(event.reason)));
    HTMLAnchorElement.prototype.click = async function () {
        const reader = new FileReader();
        reader.onload = () => (window.savedFile = reader.result);
        reader.readAsDataURL(await (await fetch(this.href)).blob());
    };
"""


def find_program(*names):
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    raise RuntimeError(f"{names[0]} is not on PATH; .ci/run shows how to install it")


@contextmanager
def launch_firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = find_program("firefox-esr", "firefox")
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(find_program("geckodriver"))) as driver:
        yield driver


@contextmanager
def launch_webkit():
    """WebKitGTK has no headless mode, so it runs on a virtual display."""
    command = [find_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as display:
        environment = os.environ | {"DISPLAY": f":{display.stdout.readline().strip()}"}
        service = webdriver.WebKitGTKService(find_program("WebKitWebDriver"), env=environment)
        try:
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            display.terminate()


class WebDriverTab:
    def __init__(self, driver, server):
        self.driver, self.server = driver, server
        driver.set_window_rect(0, 0, 1366, 860)

    def open(self, path, /, **params):
        self.driver.get("about:blank")
        self.driver.get(f"{self.server.url}/{path}?{urlencode(params)}")
        self.driver.execute_script(_INSTRUMENT_PAGE)
        return self.wait_until_idle()

    def wait_until(self, expression):
        """Return the value of a JavaScript expression, once it is truthy."""
        wait = WebDriverWait(self.driver, TIMEOUT_MS / 1000, poll_frequency=0.05)
        return wait.until(lambda driver: driver.execute_script(f"return {expression}"), expression)

    def wait_for_element(self, selector):
        return self.wait_until(f"document.querySelector({json.dumps(selector)})")

    def wait_until_idle(self):
        self.wait_for_element(IDLE_VIEW)
        return self

    @property
    def params(self):
        return dict(parse_qsl(urlsplit(self.wait_until_idle().driver.execute_script("return location.href")).query))

    @property
    def script_errors(self):
        return self.driver.execute_script("return window.scriptErrors")

    def measure_box(self, selector):
        script = "return arguments[0].getBoundingClientRect().toJSON()"
        return self.driver.execute_script(script, self.wait_for_element(selector))

    def drag_by(self, selector, dx, dy):
        box, actions = self.measure_box(selector), ActionChains(self.driver, duration=30)
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        mouse = actions.w3c_actions.pointer_action
        mouse.move_to_location(x, y).pointer_down()
        for step in range(1, 5):
            mouse.move_to_location(x + dx * step // 4, y + dy * step // 4)
        mouse.pointer_up()
        actions.perform()
        return self.wait_until_idle()

    def type_text(self, name, text):
        field = self.wait_for_element(f"textarea[name='{name}']")
        self.driver.execute_script("arguments[0].focus(); arguments[0].select()", field)
        ActionChains(self.driver).send_keys(text, Keys.ENTER).perform()
        return self.wait_until_idle()

    def click(self, label):
        button = self.driver.find_element(By.XPATH, f"//*[self::button or self::a][starts-with(., '{label}')]")
        if not button.is_displayed():
            button.find_element(By.XPATH, "ancestor::details/summary").click()
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", button)
        button.click()
        return self

    def upload_file(self, path):
        self.wait_for_element("input[type=file]").send_keys(str(path))
        self.wait_until(f"history.state?.privateParams._upload?.includes({json.dumps(path.name)})")
        return self.wait_until_idle()

    def download_file(self, label):
        self.driver.execute_script("window.savedFile = null")
        self.click(label)
        return base64.b64decode(self.wait_until("window.savedFile").partition("base64,")[2])

    def download_numbers(self):
        return json.loads(self.download_file("Download numbers"))
