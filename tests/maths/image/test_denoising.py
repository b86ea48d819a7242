import numpy as np
import pytest

from core.maths.image.blocks import decompose_blocks
from core.maths.image.decomposition import decompose
from core.maths.image.denoising import add_noise, compute_gavish_donoho_threshold, evaluate_denoising
from core.maths.image.picture import Picture
from tests.pictures import compute_reference_approximation, generate_picture


def test_the_threshold_of_a_square_matrix_is_four_over_root_three():
    assert compute_gavish_donoho_threshold(100, 100, 2) == pytest.approx(4 / 3**0.5 * 10 * 2)


@pytest.mark.parametrize("shape", [(50, 70), (70, 50)])
def test_errors_are_distances_from_the_clean_picture(shape):
    clean = generate_picture(*shape)
    noisy = add_noise(clean, 10)
    errors = evaluate_denoising(decompose(noisy), clean).errors
    for k in (1, 6, 50):
        expected = np.sqrt(np.mean((compute_reference_approximation(noisy.pixels, k) - clean.pixels) ** 2))
        assert errors[k] == pytest.approx(expected, rel=1e-4)
    assert errors[-1] == pytest.approx(10, rel=0.03)


def test_the_errors_of_blocks_are_distances_from_the_clean_picture():
    clean = generate_picture(64, 96)
    svd = decompose_blocks(add_noise(clean, 10))
    errors = evaluate_denoising(svd, clean).errors
    for k in (1, 6, 64):
        expected = np.sqrt(np.mean((svd.rebuild(k).pixels.astype(float) - clean.pixels) ** 2))
        assert errors[k] == pytest.approx(expected, rel=0.01)


def test_best_rank_and_threshold_both_recover_a_planted_rank():
    blocks = np.array([[180, 80, 90], [70, 170, 100], [110, 60, 190]], np.uint8)
    clean = Picture(blocks.repeat(40, axis=0).repeat(50, axis=1)[..., None])
    denoising = evaluate_denoising(decompose(add_noise(clean, 20)), clean)
    assert denoising.best_rank == denoising.threshold_rank == 3
