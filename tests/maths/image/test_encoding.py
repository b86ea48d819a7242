import io

import numpy as np
import pytest
from PIL import Image

from core.maths.image.encoding import encode_jpeg, encode_png
from core.maths.image.picture import Picture


@pytest.mark.parametrize(("channels", "mode"), [(1, "LA"), (3, "RGBA")])
def test_transparency_survives_in_png_and_is_white_in_jpeg(channels, mode):
    alpha = np.tile(np.repeat([0, 255], 16).astype(np.uint8), (16, 1))
    picture = Picture(np.full((16, 32, channels), 9, np.uint8), alpha)
    png = Image.open(io.BytesIO(encode_png(picture)))
    assert png.mode == mode
    assert np.array_equal(png, np.dstack([picture.pixels, alpha]))
    jpeg = Image.open(io.BytesIO(encode_jpeg(picture))).convert("L")
    assert (jpeg.getpixel((2, 2)), jpeg.getpixel((30, 2))) == (255, 9)
