import io

import numpy as np
import pytest
from PIL import ExifTags, Image

from core.readers.factor_file import open_factor_file
from core.scenes.image import LESSON
from core.scenes.image.samples import SAMPLES
from tests.pictures import encode_image, generate_picture
from tests.scenes.driver import LessonDriver
from tests.scenes.image.helpers import LARGE, compute_reference_psnr, download_pixels, upload_pixels

PHOTO = generate_picture(96, 128).pixels


def test_the_flag_has_rank_two_until_it_is_rotated():
    upright, rotated = (LessonDriver(LESSON, sample=name, energy="1").results for name in ("flag", "turned-flag"))
    assert (upright["rank"], upright["psnr"]) == (2, None)
    assert rotated["rank"] > 100


@pytest.mark.parametrize("colour", ["rgb", "grey", "opponent"])
@pytest.mark.parametrize("method", ["whole", "blocks"])
def test_a_factor_file_opens_as_the_picture_and_rank_that_were_saved(method, colour):
    data = LessonDriver(LESSON, k="12", colour=colour, method=method).download_file("factors").data
    driver = LessonDriver(LESSON, k="3").upload_file("saved.npz", data)
    assert np.array_equal(download_pixels(driver), open_factor_file(data).picture.pixels)
    assert driver.results["rank"] == 12
    assert len(driver.download_file("factors").data) <= len(data)


@pytest.mark.parametrize("file_format", ["jpeg", "webp"])
def test_a_lossy_download_loses_at_most_three_tenths_of_a_decibel(file_format):
    driver = upload_pixels(PHOTO, k="4")
    loss = driver.results["psnr"] - compute_reference_psnr(download_pixels(driver, file_format), PHOTO)
    assert 0.1 < loss <= 0.3


@pytest.mark.parametrize("method", ["whole", "blocks"])
def test_a_psnr_target_is_just_reached_by_the_factor_file_and_the_jpeg(method):
    driver = LessonDriver(LESSON, psnr="30", method=method)
    original = SAMPLES["coffee"].make().pixels
    factor_pixels = open_factor_file(driver.download_file("factors").data).picture.pixels
    for pixels in (factor_pixels, download_pixels(driver, "jpeg")):
        assert 30 <= compute_reference_psnr(pixels, original) < 30.4


@pytest.mark.parametrize("method", ["whole", "blocks"])
def test_a_size_target_is_nearly_filled_by_the_factor_file_and_the_jpeg(method):
    driver = LessonDriver(LESSON, bytes="30000", method=method)
    for key, file_format in (("factor_bytes", "factors"), ("jpeg_bytes", "jpeg")):
        assert 27_000 < driver.results[key] == len(driver.download_file(file_format).data) <= 30_000


@pytest.mark.parametrize("rank", ["2", "400"])
def test_denoise_measures_psnr_against_the_clean_picture(rank):
    driver = LessonDriver(LESSON, sample="flag", view="denoise", noise="60", k=rank)
    expected = compute_reference_psnr(download_pixels(driver), SAMPLES["flag"].make().pixels)
    assert driver.results["psnr"] == pytest.approx(expected)


@pytest.mark.parametrize("name", ["png", "jpeg", "webp"])
def test_downloads_carry_no_camera_metadata(name):
    exif = Image.Exif()
    exif[ExifTags.Base.Make] = "Secret"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitudeRef] = "N"
    photo = encode_image(Image.fromarray(LARGE[:20, :20]), "JPEG", exif=exif, comment="Secret", xmp=b"Secret")
    data = LessonDriver(LESSON).upload_file("a.jpg", photo).download_file(name).data
    assert b"Secret" not in data
    assert not Image.open(io.BytesIO(data)).getexif()
