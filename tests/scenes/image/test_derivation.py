import pytest
from PIL import Image

from core.runtime.sessions import Session
from core.scenes.image import LESSON
from tests.scenes.image.helpers import LARGE, block_factor_lane, call_in_session, start_svd_job, upload_pixels


@pytest.mark.parametrize("colour", ["rgb", "grey", "opponent"])
@pytest.mark.parametrize("method", ["whole", "blocks"])
def test_the_numpy_source_gives_the_same_energy(method, colour, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.fromarray(LARGE[:30, :50]).save("mine.png")
    driver = upload_pixels(LARGE[:30, :50], k="4", colour=colour, method=method)
    assert driver.run_numpy_source()["energy"] == pytest.approx(driver.results["energy"], abs=1e-12)


def test_the_derivation_of_a_stale_state_neither_starts_nor_cancels_an_svd():
    driver, session = upload_pixels(LARGE, view="denoise"), Session()
    with block_factor_lane(driver.runtime):
        derivation = call_in_session(driver.set_value("noise", "9"), LESSON.build_derivation, session)
        assert "estimates" in derivation.steps[0].text
        assert call_in_session(driver, LESSON.build_scene, session).poll_seconds
        job = start_svd_job(driver)
        call_in_session(driver.set_value("noise", "9"), LESSON.build_derivation, session)
        assert (job.cancelled, driver.runtime.jobs.count_jobs_ahead(job)) == (False, 1)
        driver.runtime.cache.discard_upload(driver.state.upload.id)
