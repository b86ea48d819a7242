"""The input picture: a sample, an uploaded image or an uploaded factor file."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from PIL import ImageStat

from ....maths.image.gram import MAX_NUMPY_ROWS
from ....maths.image.picture import Picture, convert_to_image, shrink_picture
from ....readers.factor_file import OpenedFile, is_factor_file, open_factor_file
from ....readers.image import read_image
from ....runtime import Context, Runtime
from ....runtime.cache import compute_cached
from ....runtime.jobs import Lane, choose_lane
from ....runtime.sessions import Upload
from ..samples import SAMPLES

SCREEN_SIDE = 1280  # the longest side, in pixels, of a picture that is not being dragged
MAX_CONCURRENT_PIXELS = 50 * 10**6  # a larger picture runs one job at a time, to stay within 4 GB


@dataclass(frozen=True, eq=False)
class DecodedFile:
    picture: Picture
    stretched_range: tuple[float, float] | None = None
    factor_file: OpenedFile | None = None


@dataclass(frozen=True, eq=False)
class ImageSource:
    """Describes a picture without holding its full-size pixels, which the cache may evict."""

    name: str
    upload: Upload | None
    size: tuple[int, int]
    """Height and width, in pixels."""
    screen: Picture
    """A copy that fits `SCREEN_SIDE`."""
    variance: float
    stretched_range: tuple[float, float] | None
    saved_params: dict[str, str]
    """The `method` and `colour` with which a factor file was saved; empty for any other file."""
    load_file: Callable[[], DecodedFile]
    """Returns the full-size picture. Call it from a job, since it may decode the file again."""

    @property
    def upload_id(self) -> str | None:
        return self.upload.id if self.upload else None

    @property
    def needs_preview(self) -> bool:
        """Whether the SVD is too slow for a frame to wait for it."""
        return min(self.size) > MAX_NUMPY_ROWS or self.choose_lane(Lane.FACTOR) is Lane.FACTOR

    def choose_lane(self, heavy_lane: Lane) -> Lane:
        pixel_count = math.prod(self.size)
        if pixel_count > MAX_CONCURRENT_PIXELS and heavy_lane is not Lane.LIGHT:
            return Lane.FACTOR
        return choose_lane(pixel_count, heavy_lane)


def require_source(origin: Upload | str, context: Context) -> ImageSource:
    """Describe an upload or a named sample. Raises JobPending until it has been decoded once."""
    describe = partial(_describe_source, origin, context.runtime)
    if isinstance(origin, str):
        return context.run_job(("image source", origin), describe, Lane.LIGHT)
    context.runtime.sessions.read_upload(origin)  # raises MissingUploadError, which a job would cache
    # The file's size does not bound the decoder's memory, so no upload takes the light lane.
    return context.run_job(("image source", origin.id), describe, Lane.READ, origin.id)


def estimate_variance(picture: Picture) -> float:
    """The variance of a level about its channel's mean, from at most a million pixels."""
    step = 1 + math.isqrt(picture.height * picture.width // 10**6)
    return float(np.mean(ImageStat.Stat(convert_to_image(picture.pixels[::step, ::step])).var))


def _describe_source(origin: Upload | str, runtime: Runtime) -> ImageSource:
    decoded = _load_file(origin, runtime)
    picture, saved = decoded.picture, decoded.factor_file
    return ImageSource(
        name=origin if isinstance(origin, str) else origin.name,
        upload=None if isinstance(origin, str) else origin,
        size=(picture.height, picture.width),
        screen=shrink_picture(picture, SCREEN_SIDE),
        variance=estimate_variance(picture),
        stretched_range=decoded.stretched_range,
        saved_params={"method": saved.method, "colour": saved.colour} if saved else {},
        load_file=lambda: _load_file(origin, runtime),
    )


def _load_file(origin: Upload | str, runtime: Runtime) -> DecodedFile:
    if isinstance(origin, str):
        return compute_cached(("image pixels", origin), lambda: DecodedFile(SAMPLES[origin].make()))
    return compute_cached(("image pixels", origin.id), lambda: _decode_upload(origin, runtime), origin.id)


def _decode_upload(upload: Upload, runtime: Runtime) -> DecodedFile:
    data = runtime.sessions.read_upload(upload)
    if is_factor_file(data):
        opened = open_factor_file(data)
        decoded = DecodedFile(opened.picture, factor_file=opened)
    else:
        image = read_image(data)
        decoded = DecodedFile(image.picture, image.stretched_range)
    runtime.sessions.read_upload(upload)  # an upload that was released meanwhile must not enter the cache
    return decoded
