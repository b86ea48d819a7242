"""The block factor file against optimised JPEG at equal PSNR. It needs no browser.

`python -m benchmarks.codec PHOTO ...` runs it alone.
"""

import io
import math
import statistics
import sys
from bisect import bisect_left
from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path

import numpy as np
from PIL import Image

from core.maths.image.picture import Picture, compute_psnr, convert_to_image, convert_to_pixels
from core.readers.factor_file import encode_blocks_to_psnr, encode_blocks_within_bytes
from core.readers.image import read_image
from core.scenes.image.samples import SAMPLES

from .harness import BenchmarkContext, measure_seconds, report_measurement
from .image import generate_photo

TARGET_PSNRS = (32, 38)


def run_benchmark(bench: BenchmarkContext) -> None:
    if bench.photos:
        _measure_sizes(_read_photos(sorted(bench.photos.iterdir())))
    else:
        _measure_sizes((name, SAMPLES[name].make()) for name in ("coffee", "cat", "camera"))
    _measure_speed(Picture(convert_to_pixels(generate_photo(4000, 3000))))


def measure_jpeg_bytes(picture: Picture, psnr: float) -> float:
    """The size of the better of 4:4:4 and 4:2:0, interpolated between qualities; infinite if neither reaches `psnr`."""
    image = convert_to_image(picture.pixels)

    @cache
    def measure_jpeg(subsampling: str, quality: int) -> tuple[float, int]:
        file = io.BytesIO()
        image.save(file, "JPEG", quality=quality, subsampling=subsampling, optimize=True)
        return compute_psnr(picture.pixels, convert_to_pixels(Image.open(file))), len(file.getvalue())

    sizes = [math.inf]
    for subsampling in ("4:4:4", "4:2:0"):
        quality = bisect_left(range(100), (psnr, 0), 2, key=partial(measure_jpeg, subsampling))
        psnrs, byte_counts = zip(*(measure_jpeg(subsampling, q) for q in (quality - 1, quality)), strict=True)
        if psnrs[1] >= psnr:
            sizes.append(float(np.interp(psnr, psnrs, byte_counts)))
    return min(sizes)


def _read_photos(paths: Iterable[Path]) -> Iterable[tuple[str, Picture]]:
    return ((path.stem, read_image(path.read_bytes()).picture) for path in paths)


def _measure_sizes(pictures: Iterable[tuple[str, Picture]]) -> None:
    ratios: dict[int, list[float]] = {psnr: [] for psnr in TARGET_PSNRS}
    for name, picture in pictures:
        for psnr in TARGET_PSNRS:
            size, jpeg_size = len(encode_blocks_to_psnr(picture, psnr).data), measure_jpeg_bytes(picture, psnr)
            if math.isfinite(jpeg_size):
                ratios[psnr].append(size / jpeg_size)
                report_measurement(f"Block file, {name}, {psnr} dB", size / 1e3, "kB", jpeg_size / 1e3, maximum=1)
    for psnr, values in ratios.items():
        mean = statistics.geometric_mean(values)
        report_measurement(f"Block file ÷ JPEG at {psnr} dB, geometric mean", mean, "", maximum=0.8)


def _measure_speed(picture: Picture) -> None:
    """B is three times the SVD of one channel."""
    channel = picture.pixels[..., 0].astype(float)
    baseline = 3 * measure_seconds(partial(np.linalg.svd, channel, full_matrices=False))
    for label, encode in (
        ("32 dB", partial(encode_blocks_to_psnr, picture, 32)),
        ("38 dB", partial(encode_blocks_to_psnr, picture, 38)),
        ("200 kB", partial(encode_blocks_within_bytes, picture, 200_000)),
    ):
        report_measurement(f"Block file, 12 MP, {label}", measure_seconds(encode), "s", baseline, maximum=1 / 8)


if __name__ == "__main__":
    _measure_sizes(_read_photos(map(Path, sys.argv[1:])))
