"""An estimate of a picture's analysis, from a downsampled copy."""

import math
from dataclasses import replace

import numpy as np

from ....maths.image.blocks import BLOCK_SIZE
from ....maths.image.denoising import add_scaled_noise
from ....maths.image.picture import Floats, Picture, convert_to_planar, shrink_picture
from ....runtime.cache import cached
from .analysis import ImageAnalysis, build_analysis, preprocess_picture
from .settings import SvdOptions
from .source import ImageSource, estimate_variance

PREVIEW_SIDE = 480
DRAFT_SIDE = 384  # smaller, since a frame of a draft encodes two pictures
DRAFT_BASE_NOISE = 2  # in levels: just enough to give the base of `draft_noise_level` full rank


def build_preview(source: ImageSource, options: SvdOptions, side: int = PREVIEW_SIDE) -> ImageAnalysis:
    """Analyse a downsampled copy, then scale and pad its spectrum to the full size."""
    copy, pixel_count = convert_to_planar(shrink_picture(source.screen, side)), math.prod(source.size)
    scale = _compute_scale(source, copy)
    preprocessed, screen = (
        preprocess_picture(picture, replace(options, noise=_scale_noise(options.noise, source, picture)))
        for picture in (copy, source.screen)
    )
    analysis = build_analysis(preprocessed, replace(options, noise=0))
    spectrum, max_rank = analysis.spectrum, BLOCK_SIZE if options.uses_blocks else min(source.size)
    sigma = np.pad(scale * spectrum.sigma, [(0, 0), (0, max_rank - spectrum.max_rank)])
    # Without the variance that downsampling removed, a moderate rank would seem to keep all the energy.
    lost_variance = max(0, source.variance - estimate_variance(copy)) + options.noise**2 * (1 - scale**-2)
    sigma = np.sqrt(sigma**2 + lost_variance * pixel_count * _distribute_detail(spectrum.sigma, max_rank))
    own_screen = None if screen.picture is source.screen else screen.picture
    return replace(analysis, spectrum=replace(spectrum, sigma=sigma), screen=own_screen, is_exact=False)


def draft_noise_level(base: ImageAnalysis, source: ImageSource, noise: int) -> ImageAnalysis:
    """A preview that is fast enough for a drag of the noise slider: new noise, on the singular vectors of `base`."""
    clean, spectrum = base.preprocessed.clean, base.spectrum
    pixels = add_scaled_noise(clean.pixels, _draw_unit_noise(clean.pixels.shape), _scale_noise(noise, source, clean))
    noisy = Picture(pixels, clean.alpha)
    sigma = np.sqrt(spectrum.sigma**2 + noise**2 * math.prod(source.size) / spectrum.max_rank)
    svd, spectrum = replace(base.svd, picture=noisy), replace(spectrum, sigma=sigma)
    return replace(base, svd=svd, spectrum=spectrum, thumbnail=None, screen=noisy, id=f"{base.id} {noise}")


@cached
def _draw_unit_noise(shape: tuple[int, ...]) -> Floats:
    """Planar, like the pixels of a preview."""
    height, width, channels = shape
    return np.moveaxis(np.random.default_rng(0).standard_normal((channels, height, width), np.float32), 0, -1)


def _compute_scale(source: ImageSource, copy: Picture) -> float:
    return math.sqrt(math.prod(source.size) / (copy.height * copy.width))


def _scale_noise(noise: int, source: ImageSource, copy: Picture) -> int:
    """Downsampling averages noise, which divides its standard deviation by the scale."""
    return math.ceil(noise / _compute_scale(source, copy))


def _distribute_detail(sigma: Floats, max_rank: int) -> Floats:
    """Weights, channels × `max_rank`: proportional to each channel's tail energy, and decaying with rank."""
    known_count = sigma.shape[1]
    tail_energies = np.square(sigma[:, known_count // 2 :]).sum(axis=1) + 1e-9
    weights = np.outer(tail_energies, (np.arange(max_rank) + known_count / 2) ** -3)
    return len(sigma) * weights / weights.sum()
