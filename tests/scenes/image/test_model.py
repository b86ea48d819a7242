import gc
import weakref
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from core.errors import InputError
from core.runtime import Runtime
from core.runtime.sessions import MissingUploadError, Session
from core.scenes.image import LESSON
from core.scenes.image.model import build_model, peek_model, store
from core.scenes.image.model.pipeline import Mode, Pipeline
from tests.pictures import compute_reference_approximation, generate_picture
from tests.scenes.driver import LessonDriver
from tests.scenes.image.helpers import (
    LARGE,
    block_factor_lane,
    call_in_session,
    compute_reference_psnr,
    download_pixels,
    render_final_scene,
    render_scene,
    start_svd_job,
    upload_pixels,
    wait_until,
)


def test_a_high_rank_is_a_labelled_preview_while_its_svd_is_queued():
    driver = upload_pixels(LARGE, k="700")
    with block_factor_lane(driver.runtime):
        wait_until(lambda: "Waiting for 1 other picture" in render_scene(driver.scene)[1])
        for view in ("zoom", "error", "layers", "compare"):
            scene, _text = render_scene(driver.set_value("view", view).scene)
            assert (scene.attributes["exact"], "preview" in scene.summary) == ("false", True)
        assert scene.poll_seconds
    assert np.abs(download_pixels(driver) - compute_reference_approximation(LARGE, 700)).max() < 0.51
    assert driver.scene.attributes["exact"] == "true"


def test_a_low_rank_and_its_download_do_not_wait_for_the_full_svd():
    driver = upload_pixels(LARGE, k="9")
    with block_factor_lane(driver.runtime):
        pixels = download_pixels(driver)
        scene, text = render_scene(driver.scene)
    assert np.abs(pixels - compute_reference_approximation(LARGE, 9)).max() < 1
    psnr = compute_reference_psnr(pixels, LARGE)
    assert (scene.attributes["exact"], "preview" in scene.summary, f"{psnr:.2f} dB" in text) == ("true", False, True)
    assert driver.results["psnr"] == pytest.approx(psnr)


def test_a_tab_stops_polling_although_the_cache_is_too_small_for_its_photo():
    driver = upload_pixels(LARGE, Runtime(cache_bytes=4 * 10**7), k="9")
    assert "…" not in render_final_scene(driver)[1]


def test_dragging_the_noise_slider_starts_no_svd():
    driver = LessonDriver(LESSON, view="denoise", noise="70")
    scene = driver.call(lambda state, context: LESSON.build_scene(state, replace(context, moving=True)))
    assert "preview" in render_scene(scene)[0].summary
    assert driver.call(partial(Pipeline.from_state, mode=Mode.PEEK)).store.peek_analysis() is None


def test_releasing_an_upload_cancels_its_job_and_frees_its_picture():
    driver = upload_pixels(LARGE)
    with block_factor_lane(driver.runtime):
        source = driver.call(partial(Pipeline.from_state, mode=Mode.PEEK)).store.source
        picture = weakref.ref(source.load_file().picture)
        job = start_svd_job(driver)
        driver.runtime.sessions.retain_uploads(Session(frozenset([driver.state.upload.id])), ())
        assert job.cancelled
        with pytest.raises(MissingUploadError):
            driver.download_file("png")
    gc.collect()
    assert picture() is None


def test_a_queued_job_does_not_hold_the_full_size_picture():
    pixels = generate_picture(710, 1400).pixels
    driver = upload_pixels(pixels, Runtime(cache_bytes=10**7), k="3")
    with block_factor_lane(driver.runtime):
        source = driver.call(partial(Pipeline.from_state, mode=Mode.PEEK)).store.source
        picture = weakref.ref(source.load_file().picture)
        job = start_svd_job(driver)
        for key in range(5):
            driver.runtime.cache.put(key, bytes(10**7))
        gc.collect()
        assert picture() is None
        assert "preview" in driver.scene.summary
    wait_until(lambda: job.done)
    assert np.array_equal(job.snapshot.svd.picture.pixels, pixels)


def test_switching_colour_mode_cancels_no_download_and_reuses_the_factors():
    rgb, session = upload_pixels(LARGE), Session()
    with block_factor_lane(rgb.runtime):
        call_in_session(rgb, build_model, session)
        job = start_svd_job(rgb)
        call_in_session(rgb.set_value("colour", "grey"), build_model, session)
        assert not job.cancelled
    assert download_pixels(rgb).shape == LARGE.shape
    wait_until(lambda: job.done)
    assert call_in_session(rgb, build_model, session).analysis is job.snapshot


def test_a_new_noise_level_cancels_the_job_of_the_previous_one():
    driver, session = upload_pixels(LARGE, view="denoise"), Session()
    with block_factor_lane(driver.runtime):
        job = start_svd_job(driver)
        wait_until(lambda: call_in_session(driver, LESSON.build_scene, session).attributes["exact"] == "true")
        assert not job.cancelled
        wait_until(
            lambda: call_in_session(driver.set_value("noise", "30"), LESSON.build_scene, session) and job.cancelled
        )
        driver.runtime.cache.discard_upload(driver.state.upload.id)


def test_the_full_size_picture_of_a_previous_rank_is_evicted():
    driver = upload_pixels(generate_picture(60, 1400).pixels, k="2")
    download_pixels(driver)
    pipeline = driver.call(partial(Pipeline.from_state, mode=Mode.PEEK))
    picture = weakref.ref(pipeline.store.peek_memoised("result", pipeline.target))
    download_pixels(driver.set_value("k", "3"))
    gc.collect()
    assert picture() is None


def test_a_failed_svd_leaves_the_preview_and_a_download_can_retry_it(monkeypatch):
    driver = upload_pixels(LARGE, k="700")
    with monkeypatch.context() as patch:
        patch.setattr(store, "build_analysis", None)
        assert "The exact SVD failed" in render_final_scene(driver)[1]
        with pytest.raises(InputError, match="try again"):
            driver.download_file("png")
    assert download_pixels(driver).shape == LARGE.shape


def test_a_preview_accounts_for_the_variance_that_downsampling_removed():
    grain = np.random.default_rng(0).normal(0, 8, LARGE.shape)
    driver = upload_pixels((LARGE + grain).clip(0, 255).astype(np.uint8), k="100")
    with block_factor_lane(driver.runtime):
        estimate = driver.call(peek_model).energy
    assert 0.5 < (1 - estimate) / (1 - driver.results["energy"]) < 2
