"""A picture as arrays, and the matrices that it is split into."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np
from numpy.typing import NDArray
from PIL import Image

type Pixels = NDArray[np.uint8]
type Floats = NDArray[np.floating]
type CancellationCheck = Callable[[], None]  # called between steps; raises to cancel the work

# Rows: brightness, red against blue, green against purple. It is a rotation of colour space, so
# it changes neither energy nor error.
OPPONENT = np.array([[1, 1, 1], [1, 0, -1], [-1, 2, -1]]) / np.sqrt([[3], [2], [6]])
STRIP_PIXELS = 2**19


@dataclass(frozen=True, eq=False)
class Picture:
    """Upright sRGB `pixels`, height × width × (1 or 3). `alpha`, height × width, is not factored."""

    pixels: Pixels
    alpha: Pixels | None = None
    unrounded: Floats | None = None  # of a picture made from factors: rounding would hide its rank

    @property
    def height(self) -> int:
        return self.pixels.shape[0]

    @property
    def width(self) -> int:
        return self.pixels.shape[1]

    @property
    def channels(self) -> int:
        return self.pixels.shape[2]

    @property
    def levels(self) -> NDArray:
        return self.pixels if self.unrounded is None else self.unrounded

    @property
    def nbytes(self) -> int:
        return sum(a.nbytes for a in (self.pixels, self.alpha, self.unrounded) if a is not None)


def ignore_cancellation() -> None:
    """Default `check_cancelled` callback; never raises."""


def mix_channels(levels: NDArray, weights: Floats, dtype: type = np.float32) -> Floats:
    """Project height × width × channels `levels` onto `weights`, one row of a colour basis."""
    first, *others = (np.flatnonzero(weights)).tolist()
    matrix = np.multiply(levels[..., first], weights[first], dtype=dtype)
    for channel in others:
        matrix += np.multiply(levels[..., channel], weights[channel], dtype=dtype)
    return matrix


def unmix_channels(matrices: Floats, basis: Floats) -> Floats:
    """Invert `mix_channels` for an orthonormal `basis`. Input and result are channels × height × width."""
    if np.array_equal(basis, np.eye(len(basis))):
        return matrices
    return np.tensordot(basis.T.astype(matrices.dtype), matrices, axes=1)


def round_to_pixels(planes: Floats) -> Pixels:
    """Round and clip channels × height × width levels, overwriting them."""
    np.clip(np.rint(planes, out=planes), 0, 255, out=planes)
    return np.moveaxis(planes.astype(np.uint8), 0, -1)


def create_planar_pixels(height: int, width: int, channels: int) -> Pixels:
    """Uninitialised pixels with one contiguous plane for each channel, which is the faster layout for arithmetic."""
    return np.moveaxis(np.empty((channels, height, width), np.uint8), 0, -1)


def copy_channels(source: NDArray, destination: NDArray) -> NDArray:
    """Return `destination`. Between planar and interleaved layouts, this is several times faster than assignment."""
    return np.stack(np.unstack(source, axis=-1), axis=-1, out=destination)


def convert_to_image(pixels: Pixels) -> Image.Image:
    planes = np.unstack(pixels, axis=-1)
    if len(planes) == 1:
        return Image.fromarray(planes[0])
    if planes[0].strides[1] == 1:  # Pillow interleaves them six times as fast as NumPy
        return Image.merge("RGB", [Image.fromarray(np.ascontiguousarray(plane)) for plane in planes])
    return Image.fromarray(pixels)


def convert_to_pixels(image: Image.Image) -> Pixels:
    return np.asarray(image).reshape(image.height, image.width, -1)


def convert_to_planar(picture: Picture) -> Picture:
    return replace(picture, pixels=copy_channels(picture.pixels, create_planar_pixels(*picture.pixels.shape)))


def convert_to_grey(picture: Picture) -> Picture:
    if picture.channels == 1:
        return picture
    return Picture(convert_to_pixels(convert_to_image(picture.pixels).convert("L")), picture.alpha)


def fit_size(height: int, width: int, side: int) -> tuple[int, int]:
    """The height and width scaled down, if necessary, so that neither exceeds `side`."""
    scale = min(1.0, side / max(height, width))
    return max(1, round(height * scale)), max(1, round(width * scale))


def shrink_picture(picture: Picture, side: int) -> Picture:
    height, width = fit_size(picture.height, picture.width, side)
    if (height, width) == (picture.height, picture.width):
        return picture
    return _resize_picture(picture, (width, height))


def crop_picture(picture: Picture, box: tuple[int, int, int, int], full_size: tuple[int, int]) -> Picture:
    """Crop to `box` (left, top, right, bottom), in pixels at `full_size`. A smaller `picture` gives a smaller crop."""
    left, top, right, bottom = box
    if (picture.height, picture.width) == full_size:
        region = np.s_[top:bottom, left:right]
        return Picture(picture.pixels[region], None if picture.alpha is None else picture.alpha[region])
    scaled = np.multiply(box, (picture.width, picture.height) * 2) / (full_size[::-1] * 2)
    width, height = np.ceil(scaled[2:] - scaled[:2]).astype(int).tolist()
    return _resize_picture(picture, (width, height), tuple(scaled))


def iterate_strips(
    count: int, line_length: int, check_cancelled: CancellationCheck = ignore_cancellation
) -> Iterator[slice]:
    """Split `count` lines of `line_length` pixels into slices, to bound the size of float temporaries."""
    line_count = max(1, STRIP_PIXELS // line_length)
    for start in range(0, count, line_count):
        check_cancelled()
        yield slice(start, start + line_count)


def compute_error_map(first: Picture, second: Picture) -> Picture:
    """The absolute difference in levels, maximised over the channels: height × width × 1."""
    errors = np.empty((first.height, first.width, 1), np.uint8)
    for rows in iterate_strips(first.height, first.width):
        a, b = first.pixels[rows], second.pixels[rows]
        errors[rows, :, 0] = reduce(np.maximum, np.unstack(np.maximum(a, b) - np.minimum(a, b), axis=2))
    return Picture(errors)


def compute_psnr(first: Pixels, second: Pixels) -> float:
    """The peak signal-to-noise ratio in decibels; infinite for equal pictures."""
    squared_error = 0.0
    for rows in iterate_strips(len(first), 8 * first.shape[1]):  # thin enough to stay in the cache
        difference = np.subtract(first[rows], second[rows], dtype=np.float64).ravel()
        squared_error += float(difference @ difference)
    return convert_mse_to_psnr(squared_error / first.size)


def convert_mse_to_psnr(mean_squared_error: float) -> float:
    return 10 * math.log10(255**2 / mean_squared_error) if mean_squared_error > 0 else math.inf


def _resize_picture(picture: Picture, size: tuple[int, int], box: tuple | None = None) -> Picture:
    def resize_image(image: Image.Image) -> Image.Image:
        return image.resize(size, Image.Resampling.HAMMING, box, reducing_gap=1.5)

    alpha = None if picture.alpha is None else np.asarray(resize_image(Image.fromarray(picture.alpha)))
    return Picture(convert_to_pixels(resize_image(convert_to_image(picture.pixels))), alpha)
