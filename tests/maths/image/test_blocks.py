import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.fft import dctn

from core.errors import InputError
from core.maths.image.blocks import COSINE_BASIS, decompose_blocks
from core.maths.image.blocks.bitstream import MAX_VALUE, BitReader, BitWriter, Mode
from core.maths.image.blocks.quantisation import MAX_STEP, MIN_STEP
from core.maths.image.blocks.search import SearchPoint, Trial, search_step
from core.maths.image.picture import Picture
from tests.pictures import generate_picture


def list_blocks(plane):
    corners = [(y, x) for y in range(0, plane.shape[0], 8) for x in range(0, plane.shape[1], 8)]
    return np.array([plane[y : y + 8, x : x + 8].ravel() for y, x in corners], float)


def create_reader(writer):
    return BitReader(np.frombuffer(writer.get_bytes(), np.uint8))


def test_the_spectrum_and_the_rank_k_picture_are_those_of_the_block_matrix():
    picture = generate_picture(72, 96)
    svd = decompose_blocks(picture)
    for channel in range(3):
        u, sigma, vt = np.linalg.svd(list_blocks(picture.pixels[..., channel]), full_matrices=False)
        assert svd.spectrum.sigma[channel] == pytest.approx(sigma)
        assert np.abs(list_blocks(svd.rebuild(5).pixels[..., channel]) - u[:, :5] * sigma[:5] @ vt[:5]).max() < 0.501


@pytest.mark.parametrize("pooled", [False, True])
def test_eckart_young_gives_the_error(pooled):
    picture = generate_picture(72, 96)
    svd = decompose_blocks(picture, pooled=pooled)
    squared_error = ((svd.rebuild(4).pixels.astype(float) - picture.pixels) ** 2).sum()
    assert squared_error == pytest.approx(svd.spectrum.squared_error[4] + picture.pixels.size / 12, rel=0.01)


def test_a_repeated_tile_has_rank_one():
    tile = np.random.default_rng(0).integers(0, 256, (8, 8, 1), np.uint8)
    assert decompose_blocks(Picture(np.tile(tile, (20, 30, 1)))).spectrum.rank_for(1) == 1


@pytest.mark.parametrize("box", [(0, 0, 61, 45), (3, 9, 20, 10), (56, 40, 61, 45)])
def test_a_crop_equals_that_part_of_the_whole(box):
    svd = decompose_blocks(generate_picture(45, 61))
    left, top, right, bottom = box
    assert np.array_equal(svd.rebuild_crop(3, box).pixels, svd.rebuild(3).pixels[top:bottom, left:right])


def test_the_cosine_basis_is_the_dct():
    block = np.random.default_rng(0).normal(size=(8, 8))
    assert COSINE_BASIS @ block.ravel() == pytest.approx(dctn(block, norm="ortho").ravel())


def test_too_long_a_picture_is_refused():
    with pytest.raises(InputError, match="pixels long"):
        decompose_blocks(Picture(np.zeros((1, 1_000_001, 1), np.uint8)))


@given(st.lists(arrays(np.int32, st.integers(0, 300), elements=st.integers(1 - MAX_VALUE, MAX_VALUE - 1)), max_size=3))
def test_any_arrays_survive_the_bitstream(groups):
    writer = BitWriter()
    for values in groups:
        writer.write_signed(values)
    reader = create_reader(writer)
    assert [reader.read_signed(len(values)).tolist() for values in groups] == [values.tolist() for values in groups]


@pytest.mark.parametrize("probability", [0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99])
def test_a_geometric_distribution_is_coded_near_its_entropy(probability):
    values = np.random.default_rng(0).geometric(probability, 200_000) - 1
    entropy = -math.log2(probability) - (1 - probability) / probability * math.log2(1 - probability)
    writer = BitWriter()
    writer.write_unsigned(values)
    assert 8 * len(writer.get_bytes()) < 1.05 * entropy * len(values)
    assert np.array_equal(create_reader(writer).read_unsigned(len(values)), values)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ([(Mode.SPARSE, 2), (100, 7)], "not zero"),
        ([(Mode.SPLIT, 2), (0, 5)] * 20, "deeper"),
        ([(Mode.SPLIT, 2), (9, 5)], "fixed-width bits end early"),
        ([(Mode.UNARY, 2)], "unary bits end early"),
    ],
)
def test_a_malformed_bitstream_is_refused(fields, cause):
    writer = BitWriter()
    for value, bit_count in fields:
        writer.write_number(value, bit_count)
    with pytest.raises(ValueError, match=cause):
        create_reader(writer).read_unsigned(100)


@pytest.mark.parametrize("slope", [-20, -1, 0.2, 3])
@pytest.mark.parametrize("root", [0.2, 17, 3000])
def test_the_search_ends_just_past_the_root(slope, root):
    start = SearchPoint(20, math.copysign(1, slope))
    trial, _point = search_step(lambda step: Trial(step, slope * math.log(step / root)), start, 0.01)
    assert 0 <= trial.margin <= 0.01


@pytest.mark.parametrize(("slope", "expected"), [(1, MAX_STEP), (-1, MIN_STEP)])
def test_an_unreachable_target_gives_the_nearest_step(slope, expected):
    trial, _point = search_step(lambda step: Trial(step, -0.001), SearchPoint(20, slope), 0.01)
    assert trial.result == pytest.approx(expected)
