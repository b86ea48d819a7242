import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from core.maths.image.lossy import LossyEncoder
from core.maths.image.picture import Picture, compute_psnr
from core.maths.image.search import find_first
from tests.pictures import encode_image, generate_picture


def create_encoder(file_format, picture):
    return LossyEncoder(file_format, picture, picture)


@given(st.integers(0, 40), st.integers(-5, 45))
def test_the_search_finds_the_boundary_from_any_guess_and_repeats_no_call(boundary, guess):
    calls = []

    def predicate(n):
        calls.append(n)
        return n >= boundary

    assert find_first(predicate, 1, 30, guess) == min(max(boundary, 1), 31)
    assert len(calls) == len(set(calls)) <= (2 if guess == boundary else 10)


@pytest.mark.parametrize("shape", [(64, 96), (1100, 1000)])
def test_the_jpeg_for_a_psnr_has_the_first_quality_to_reach_it(shape):
    picture = generate_picture(*shape)
    file = create_encoder("jpeg", picture).encode_to_psnr(35)
    matching, lower = (
        encode_image(Image.fromarray(picture.pixels), "JPEG", quality=q, subsampling=file.subsampling, optimize=True)
        for q in (file.quality, file.quality - 1)
    )
    assert file.data == matching
    psnr, lower_psnr = (compute_psnr(picture.pixels, np.asarray(Image.open(io.BytesIO(f)))) for f in (matching, lower))
    assert lower_psnr < 35 <= psnr == file.psnr


def test_an_unreachable_psnr_gives_the_best_jpeg_and_a_lossless_webp():
    picture = generate_picture(16, 16)
    assert create_encoder("jpeg", picture).encode_to_psnr(np.inf).quality == 100
    webp = create_encoder("webp", picture).encode_to_psnr(np.inf)
    assert np.array_equal(Image.open(io.BytesIO(webp.data)), picture.pixels)


def test_noise_whose_jpeg_is_larger_than_its_pixels_is_encoded():
    pixels = np.random.default_rng(0).integers(0, 256, (300, 300, 3), np.uint8)
    assert len(create_encoder("jpeg", Picture(pixels)).encode_to_psnr(45).data) > pixels.size


def test_a_webp_keeps_transparency():
    alpha = np.tile(np.arange(0, 256, 8, dtype=np.uint8), (16, 1))
    file = create_encoder("webp", Picture(generate_picture(16, 32).pixels, alpha)).encode_to_psnr(30)
    assert np.array_equal(Image.open(io.BytesIO(file.data)).getchannel("A"), alpha)
