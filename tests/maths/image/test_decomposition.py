import math
from contextlib import contextmanager

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image

from core.maths.image.block_thumbnail import build_block_thumbnail
from core.maths.image.blocks import decompose_blocks
from core.maths.image.decomposition import decompose, decompose_leading
from core.maths.image.gram import MAX_NUMPY_ROWS
from core.maths.image.picture import OPPONENT, Picture, compute_psnr, shrink_picture
from core.maths.image.spectrum import Spectrum, compute_break_even_rank, compute_storage_ratio
from core.maths.image.thumbnail import build_thumbnail_factors
from tests.pictures import compute_reference_approximation, generate_picture

shapes = st.tuples(st.integers(1, 9), st.integers(1, 9), st.sampled_from([1, 3]))


@pytest.mark.parametrize(
    "shape", [(40, 60), (60, 40), (MAX_NUMPY_ROWS + 20, MAX_NUMPY_ROWS + 1), (MAX_NUMPY_ROWS + 1, 1100)]
)
def test_spectrum_and_pixels_match_a_direct_svd(shape):
    picture = generate_picture(*shape)
    svd = decompose(picture)
    planes = picture.pixels.transpose(2, 0, 1).astype(float)
    sigma = np.linalg.svd(planes, compute_uv=False)
    energy = (sigma**2).sum(axis=0).cumsum() / (planes**2).sum()
    np.testing.assert_allclose(svd.spectrum.energy[1:], energy, rtol=0, atol=1e-12)
    for k in (7, min(shape) * 3 // 4):
        assert np.abs(svd.rebuild(k).pixels - compute_reference_approximation(picture.pixels, k)).max() < 0.51


@given(arrays(np.uint8, shapes), st.booleans())
def test_layers_add_up_to_the_picture_and_eckart_young_gives_the_error(pixels, pooled):
    svd = decompose(Picture(pixels), pooled=pooled)
    for k in range(1, svd.spectrum.max_rank + 1):
        total = np.zeros(pixels.shape)
        for channel, rank in enumerate(svd.spectrum.allocate_ranks(k)):
            u, v = svd.compute_layers(channel, slice(rank))
            sigma = svd.spectrum.sigma[channel, :rank]
            total += np.einsum("i,iy,ix,c->yxc", sigma, u, v, svd.basis[channel])
        error = np.linalg.norm(total - pixels)
        assert error == pytest.approx(math.sqrt(svd.spectrum.squared_error[k]), abs=0.05)
        assert np.abs(svd.rebuild(k).pixels - total.clip(0, 255)).max() < 0.55
    assert error < 0.05


@pytest.mark.parametrize("size", [30, MAX_NUMPY_ROWS + 50])
@pytest.mark.parametrize("rank", [1, 2, 5])
def test_all_the_energy_is_reached_at_the_planted_rank(size, rank):
    rng = np.random.default_rng(rank)
    matrix = rng.integers(1, 8, (size, rank)) @ rng.integers(1, 8, (rank, size + 9))
    spectrum = decompose(Picture(matrix.astype(np.uint8)[..., None])).spectrum
    assert spectrum.rank_for(1) == rank
    assert spectrum.energy[rank] == 1 > spectrum.energy[rank - 1]


def test_a_large_picture_in_brightness_and_colour_matches_a_direct_svd():
    picture = generate_picture(MAX_NUMPY_ROWS + 1, MAX_NUMPY_ROWS + 80)
    sigma = np.linalg.svd(np.einsum("mc,yxc->myx", OPPONENT, picture.pixels), compute_uv=False)
    np.testing.assert_allclose(decompose(picture, pooled=True).spectrum.sigma, sigma, atol=1e-5)


def test_one_faint_pixel_on_white_is_not_taken_for_rounding_noise():
    pixels = np.full((900, 1000, 1), 255, np.uint8)
    assert decompose(Picture(pixels)).spectrum.rank_for(1) == 1
    pixels[3, 4] = 254
    assert decompose(Picture(pixels)).spectrum.rank_for(1) == 2


@pytest.mark.parametrize("size", [1, MAX_NUMPY_ROWS + 1])
def test_black_is_lossless_at_rank_one(size):
    svd = decompose(Picture(np.zeros((size, size, 1), np.uint8)))
    assert (svd.spectrum.rank_for(0.9), svd.spectrum.energy[1]) == (1, 1)
    assert not svd.rebuild(1).pixels.any()


def test_the_textbook_example_keeps_77_percent_at_rank_one():
    left = [[0, 2], [0, 3], [0, 1], [1, 0], [2, 0], [5, 0], [1, 0]]
    matrix = np.array(left) @ [[1, 1, 1, 0, 0], [0, 0, 0, 1, 1]]
    spectrum = decompose(Picture(matrix.astype(np.uint8)[..., None])).spectrum
    np.testing.assert_allclose(spectrum.sigma[0] ** 2, [93, 28, 0, 0, 0])
    assert [spectrum.rank_for(fraction) for fraction in (0, 0.76, 93 / 121, 0.77, 1)] == [1, 1, 1, 2, 2]


def test_pooling_allocates_layers_to_the_largest_singular_values():
    spectrum = Spectrum(np.array([[9.0, 8, 7, 3], [6, 2, 0, 0], [4, 1, 0, 0]]), pooled=True)
    assert [spectrum.allocate_ranks(k) for k in (1, 2, 4)] == [[3, 0, 0], [4, 1, 1], [4, 2, 2]]
    assert spectrum.find_leading_layer(2) == (1, 0)
    assert spectrum.squared_error[2] == 2**2 + 1**2


def test_the_opponent_basis_is_a_rotation():
    np.testing.assert_allclose(OPPONENT @ OPPONENT.T, np.eye(3), atol=1e-15)


def test_a_step_context_that_raises_cancels_the_work():
    entered = []

    @contextmanager
    def step_context():
        if len(entered) == 3:
            raise InterruptedError
        entered.append(True)
        yield

    with pytest.raises(InterruptedError):
        picture = Picture(np.ones((MAX_NUMPY_ROWS + 1, MAX_NUMPY_ROWS + 1, 1), np.uint8))
        decompose(picture, step_context=step_context)
    assert len(entered) == 3


@pytest.mark.parametrize("shape", [(730, 701), (701, 900)])
@pytest.mark.parametrize("k", [1, 2, 30])
def test_the_leading_triplets_match_a_direct_svd(shape, k):
    picture = Picture(generate_picture(*shape).pixels[..., :1])
    svd = decompose_leading(picture, lambda _spectrum: k)
    assert len(svd.vectors[0]) == k
    assert np.abs(svd.rebuild(k).pixels - compute_reference_approximation(picture.pixels, k)).max() < 1
    assert svd.spectrum.energy[k] == pytest.approx(decompose(picture).spectrum.energy[k], abs=1e-7)


def test_the_residual_bound_holds_on_the_flat_spectrum_of_noise():
    pixels = np.random.default_rng(0).integers(0, 256, (1000, 1100, 1), np.uint8)
    svd = decompose_leading(Picture(pixels), lambda _spectrum: 20)
    assert np.abs(svd.rebuild(20).pixels - compute_reference_approximation(pixels, 20)).max() < 1


@pytest.mark.parametrize("pooled", [False, True])
def test_iteration_finds_the_rank_and_allocation_of_an_energy(pooled):
    picture = generate_picture(701, 760)
    full = decompose(picture, pooled=pooled)
    energy = full.spectrum.energy[8:10].mean()
    svd = decompose_leading(picture, lambda spectrum: spectrum.rank_for(energy), pooled=pooled)
    assert svd.spectrum.rank_for(energy) == 9
    assert svd.spectrum.allocate_ranks(9) == full.spectrum.allocate_ranks(9)
    assert np.abs(svd.rebuild(9).pixels.astype(int) - full.rebuild(9).pixels).max() <= 1


@pytest.mark.parametrize("rank", [0, 3])
def test_iteration_stops_on_a_picture_of_lower_rank_than_requested(rank):
    rng = np.random.default_rng(rank)
    pixels = (rng.integers(1, 8, (701, rank)) @ rng.integers(1, 8, (rank, 800))).astype(np.uint8)[..., None]
    svd = decompose_leading(Picture(pixels), lambda _spectrum: 20)
    assert svd.spectrum.allocate_ranks(20) == [rank]
    assert np.array_equal(svd.rebuild(20).pixels, pixels)


def test_iteration_declines_a_high_rank_and_a_cut_through_equal_singular_values():
    assert decompose_leading(generate_picture(701, 760), lambda _spectrum: 300) is None
    tiles = np.kron(np.eye(101, dtype=np.uint8), np.full((7, 8), 200, np.uint8))
    for k in (10, 40):
        assert decompose_leading(Picture(tiles[..., None]), lambda _spectrum, k=k: k) is None


def test_the_share_of_sigma_is_below_that_of_its_squares():
    spectrum = Spectrum(np.array([[4.0, 3, 1]]))
    assert (spectrum.compute_sigma_share(1), spectrum.energy[1]) == pytest.approx((4 / 8, 16 / 26))


@pytest.mark.parametrize("max_side", [200, 100, 50, 20])
def test_a_block_thumbnail_approximates_the_reduced_result(max_side):
    svd = decompose_blocks(generate_picture(128, 192), pooled=True)
    thumbnail = build_block_thumbnail(svd, max_side)
    for k in (1, 5, 64):
        expected = Image.fromarray(svd.rebuild(k).pixels).reduce(192 // thumbnail.picture.width)
        assert compute_psnr(thumbnail.render_picture(k).pixels, np.asarray(expected)) > 42
    assert not thumbnail.render_errors(64).pixels.any()


@pytest.mark.parametrize("shape", [(420, 500), (500, 420)])
@pytest.mark.parametrize("pooled", [False, True])
def test_thumbnail_factors_give_the_downsampled_picture(shape, pooled):
    svd = decompose(generate_picture(*shape), pooled=pooled)
    whole, small = build_thumbnail_factors(svd, 500), build_thumbnail_factors(svd, 400)
    for k in (1, 100, 200, 256, 300, 400, 420):
        full = svd.rebuild(k)
        assert np.abs(whole.render_picture(k).pixels.astype(int) - full.pixels).max() <= 1
        assert compute_psnr(small.render_picture(k).pixels, shrink_picture(full, 400).pixels) > 50


def test_psnr_of_an_error_of_one_level_is_48_decibels():
    dark, darker = np.ones((3, 4, 3), np.uint8), np.zeros((3, 4, 3), np.uint8)
    assert compute_psnr(darker, dark) == pytest.approx(48.1308, abs=1e-4)
    assert compute_psnr(dark, dark) == math.inf


@given(st.integers(1, 5000), st.integers(1, 5000))
def test_factors_outgrow_the_pixels_just_past_break_even(height, width):
    k = compute_break_even_rank(height, width)
    assert compute_storage_ratio(height, width, k) <= 1 < compute_storage_ratio(height, width, k + 1)
