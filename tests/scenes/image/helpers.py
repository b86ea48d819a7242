"""Uploads, frames and job control for the image lesson's tests."""

import io
import math
import threading
import time
from contextlib import contextmanager

import numpy as np
import pytest
from PIL import Image

from core.rendering.context import RenderContext
from core.runtime import Context
from core.runtime.jobs import Job, JobPending, Lane, run_blocking
from core.scenes.image import LESSON
from core.scenes.image.model.pipeline import Mode, Pipeline
from tests.pictures import encode_image, generate_picture
from tests.scenes.driver import LessonDriver

LARGE = generate_picture(720, 800).pixels
"""Just large enough to need a preview."""
TIMEOUT_SECONDS = 60


def upload_pixels(pixels, runtime=None, **params):
    data = encode_image(Image.fromarray(pixels), compress_level=0)
    return LessonDriver(LESSON, runtime, **params).upload_file("mine.png", data)


def download_pixels(driver, file_format="png"):
    return np.atleast_3d(Image.open(io.BytesIO(driver.download_file(file_format).data)))


def compute_reference_psnr(pixels, original):
    return 10 * math.log10(255**2 / np.mean((pixels.astype(float) - original) ** 2))


def call_in_session(driver, function, session):
    """Like `driver.call`, which uses a new session each time."""
    context = Context(driver.runtime, session)
    with driver.runtime.cache.activate():
        return run_blocking(lambda: function(driver.state, context))


def start_svd_job(driver):
    """Return the SvdJob that Download numbers would wait for."""

    def catch_pending(state, context):
        pipeline = Pipeline.from_state(state, context, Mode.DOWNLOAD)
        with pytest.raises(JobPending) as pending:
            pipeline.require_analysis()
        return pending.value.job

    return driver.call(catch_pending)


def render_scene(scene):
    return scene, RenderContext().render_all([*scene.panels, *scene.controls, *scene.below]) + scene.summary


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def render_final_scene(driver):
    wait_until(lambda: driver.scene.poll_seconds is None)
    return render_scene(driver.scene)


@contextmanager
def block_factor_lane(runtime):
    released = threading.Event()
    runtime.jobs.submit(Job(lambda _job: released.wait(TIMEOUT_SECONDS), Lane.FACTOR))
    try:
        yield
    finally:
        released.set()
