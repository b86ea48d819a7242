import io
import signal
import sys

import numpy as np
import pytest
from PIL import Image

from tests.browser.driver import Server


@pytest.mark.parametrize(
    "arguments", ["eigenlens --no-browser --port", "streamlit run app.py --server.port"], ids=["eigenlens", "streamlit"]
)
def test_ctrl_c_does_not_wait_for_an_svd_or_its_download(new_tab, arguments):
    photo = io.BytesIO()
    Image.fromarray(np.random.default_rng(0).integers(0, 256, (3000, 3000, 3), np.uint8)).save(photo, "JPEG")
    with Server([sys.executable, "-m", *arguments.split()]) as server:
        tab = new_tab(server).open("image").upload_file("noise.jpg", photo.getvalue()).set_slider("Rank", 2000)
        with tab.page.expect_request("**/live/download/png"):
            tab.view.get_by_role("button", name="Download PNG", exact=True).first.click()
        with tab.page.expect_event("requestfailed", lambda request: request.url.endswith("/download/png")):
            server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
        assert "Traceback" not in server.log
