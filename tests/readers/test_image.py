import struct
import zlib
from contextlib import suppress

import numpy as np
import pillow_heif
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageCms

from core.errors import InputError
from core.maths.image.picture import compute_psnr
from core.readers.image import read_image
from tests.pictures import encode_image, generate_picture

pillow_heif.register_heif_opener()
PIXELS = generate_picture(48, 64).pixels
IMAGE = Image.fromarray(PIXELS)
FORMATS = ["JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF", "GIF", "BMP"]
FILES = {image_format: encode_image(IMAGE, image_format) for image_format in FORMATS}


def round_trip_image(image, image_format="PNG", **options):
    return read_image(encode_image(image, image_format, **options)).picture


@pytest.mark.parametrize("image_format", FORMATS)
def test_every_format_is_read(image_format):
    assert compute_psnr(read_image(FILES[image_format]).picture.pixels, PIXELS) > 30


@pytest.mark.parametrize("image_format", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF"])
def test_a_picture_taken_sideways_is_turned_upright_once(image_format):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    picture = round_trip_image(IMAGE.rotate(90, expand=True), image_format, exif=exif.tobytes())
    assert picture.pixels.shape == PIXELS.shape
    assert compute_psnr(picture.pixels, PIXELS) > 30


def test_a_colour_profile_is_applied_and_srgb_or_a_damaged_one_changes_nothing():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    assert compute_psnr(round_trip_image(IMAGE, icc_profile=swapped).pixels, PIXELS[..., ::-1]) > 48
    assert np.array_equal(round_trip_image(IMAGE, icc_profile=srgb).pixels, PIXELS)
    assert np.array_equal(round_trip_image(IMAGE, icc_profile=srgb[:99]).pixels, PIXELS)


def test_cmyk_red_is_red():
    pixels = round_trip_image(Image.new("CMYK", (8, 8), (0, 255, 255, 0)), "JPEG").pixels
    assert pixels[0, 0].tolist() == [255, 0, 0]


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB"])
def test_grey_is_one_channel_however_it_is_stored(mode):
    grey = IMAGE.convert("L").convert(mode)
    assert np.array_equal(round_trip_image(grey).pixels, np.asarray(grey.convert("L"))[..., None])


@pytest.mark.parametrize(
    ("values", "dtype", "levels", "stretched"),
    [
        ([0, 257 * 100, 257 * 200], np.uint16, [0, 100, 200], None),
        ([300, 400, 600], np.uint16, [0, 85, 255], (300, 600)),
        ([-100, 0, 200], np.int32, [0, 85, 255], (-100, 200)),
        ([0, 0.2, np.nan, 0.8], np.float32, [0, 51, 0, 204], None),
    ],
)
def test_high_depth_grey_is_neither_clipped_nor_black(values, dtype, levels, stretched):
    photo = read_image(encode_image(Image.fromarray(np.array([values], dtype)), "TIFF"))
    assert (photo.picture.pixels.ravel().tolist(), photo.stretched_range) == (levels, stretched)


def test_transparency_is_kept_and_hides_white():
    rgba = np.array([[[0, 0, 0, 0], [200, 0, 0, 128], [0, 90, 0, 255]]], np.uint8)
    picture = round_trip_image(Image.fromarray(rgba))
    assert picture.alpha.tolist() == [[0, 128, 255]]
    assert picture.pixels.tolist() == [[[255, 255, 255], [200, 0, 0], [0, 90, 0]]]
    assert round_trip_image(IMAGE.convert("RGBA")).alpha is None


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
def test_a_transparent_colour_becomes_alpha(dtype):
    picture = round_trip_image(Image.fromarray(np.array([[7, 200]], dtype)), transparency=7)
    assert picture.alpha.tolist() == [[0, 255]]


def test_an_animation_gives_its_first_frame():
    first, second = (Image.new("RGB", (4, 4), colour) for colour in ("red", "blue"))
    picture = round_trip_image(first, "GIF", save_all=True, append_images=[second])
    assert picture.pixels[0, 0].tolist() == [255, 0, 0]


@pytest.mark.parametrize("side", [8063, 12_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    header = b"IHDR" + struct.pack(">II", side, side) + FILES["PNG"][24:29]
    data = FILES["PNG"][:12] + header + struct.pack(">I", zlib.crc32(header)) + FILES["PNG"][33:]
    with pytest.raises(InputError, match="limit of 65 MP"):
        read_image(data)


def test_too_many_bytes_are_refused():
    with pytest.raises(InputError, match="limit of 200 MB"):
        read_image(bytes(200_000_001))


@pytest.mark.parametrize("image_format", FORMATS)
@pytest.mark.parametrize("kept_fraction", [0.05, 0.6])
def test_a_truncated_file_is_identified_in_the_error(image_format, kept_fraction):
    with pytest.raises(InputError, match="truncated"):
        read_image(FILES[image_format][: max(16, int(len(FILES[image_format]) * kept_fraction))])


def test_a_heic_that_lacks_its_last_tiles_is_named_as_truncated():
    data = encode_image(IMAGE.resize((256, 256)), "HEIF", tile_size=64)
    assert read_image(data + b"bytes after the end").picture.width == 256
    with pytest.raises(InputError, match="truncated"):
        read_image(data[: len(data) * 4 // 5])


@pytest.mark.parametrize("data", [b"", b"BMI,age\n21,30\n", b"%PDF-1.7", encode_image(IMAGE, "EPS")[:99]])
def test_another_kind_of_file_is_identified_in_the_error(data):
    with pytest.raises(InputError, match="not an image"):
        read_image(data)


@pytest.mark.filterwarnings("ignore")
@given(st.sampled_from(FORMATS), st.dictionaries(st.integers(0, 299), st.integers(0, 255)))
def test_a_damaged_file_gives_a_picture_or_an_input_error(image_format, changes):
    data = bytearray(FILES[image_format])
    for position, byte in changes.items():
        data[position] = byte
    with suppress(InputError):
        assert read_image(bytes(data)).picture.channels in (1, 3)
