"""The full SVD of a picture, with what lets any rank be drawn within a frame."""

from contextlib import nullcontext
from dataclasses import dataclass, field
from uuid import uuid4

import numpy as np
from PIL import ImageStat

from ....maths.image.block_thumbnail import BlockThumbnail, build_block_thumbnail
from ....maths.image.blocks import BlockDecomposition, decompose_blocks
from ....maths.image.decomposition import Decomposition, decompose
from ....maths.image.denoising import Denoising, add_noise, evaluate_denoising
from ....maths.image.gram import StepContext
from ....maths.image.picture import (
    CancellationCheck,
    Picture,
    convert_to_grey,
    convert_to_image,
    ignore_cancellation,
    shrink_picture,
)
from ....maths.image.spectrum import Spectrum
from ....maths.image.thumbnail import ThumbnailFactors, build_thumbnail_factors
from ....readers.factor_file import OpenedFile
from .settings import SvdOptions
from .source import SCREEN_SIDE

THUMBNAIL_SIDE = 640  # the longest side, in pixels, of a picture during a drag


@dataclass(frozen=True, eq=False)
class PreprocessedPicture:
    picture: Picture
    """What is factored."""
    clean: Picture
    """`picture` without any added noise: the reference of every PSNR."""
    factor_file: OpenedFile | None = None
    """The uploaded factor file, if `picture` is its unchanged content."""


@dataclass(frozen=True, eq=False)
class ImageAnalysis:
    preprocessed: PreprocessedPicture
    svd: Decomposition | BlockDecomposition
    spectrum: Spectrum
    """Of the full-size picture: that of `svd`, or an estimate in a preview."""
    thumbnail: ThumbnailFactors | BlockThumbnail | None
    """None if `svd` is small enough to rebuild in every frame."""
    screen: Picture | None
    """None if it is the source's own, which the cache would otherwise count twice."""
    mean_energy_fraction: float
    """The fraction of the energy that the mean colour holds alone."""
    denoising: Denoising | None
    is_exact: bool = True
    id: str = field(default_factory=lambda: uuid4().hex)
    """Identifies this analysis in the server's cache and in the browser's."""

    @property
    def is_draft(self) -> bool:
        """Whether it serves one frame of a drag of the noise slider."""
        return self.thumbnail is None

    def render_thumbnail(self, rank: int) -> Picture:
        if self.thumbnail:
            return self.thumbnail.render_picture(rank)
        return self.svd.rebuild(min(rank, self.svd.spectrum.max_rank))


def preprocess_picture(
    picture: Picture, options: SvdOptions, factor_file: OpenedFile | None = None
) -> PreprocessedPicture:
    clean = convert_to_grey(picture) if options.colour == "grey" else picture
    noisy = add_noise(clean, options.noise)
    return PreprocessedPicture(noisy, clean, factor_file if noisy is picture else None)


def build_analysis(
    preprocessed: PreprocessedPicture,
    options: SvdOptions,
    step_context: StepContext = nullcontext,
    check_cancelled: CancellationCheck = ignore_cancellation,
) -> ImageAnalysis:
    picture = preprocessed.picture
    svd: Decomposition | BlockDecomposition
    thumbnail: ThumbnailFactors | BlockThumbnail
    if options.uses_blocks:
        svd = decompose_blocks(picture, pooled=options.pooled, check_cancelled=check_cancelled)
        thumbnail = build_block_thumbnail(svd, THUMBNAIL_SIDE)
    else:
        svd = decompose(picture, pooled=options.pooled, step_context=step_context)
        thumbnail = build_thumbnail_factors(svd, THUMBNAIL_SIDE, step_context)
    means = ImageStat.Stat(convert_to_image(thumbnail.picture.pixels)).mean
    mean_energy = np.square(means).sum() * picture.height * picture.width
    return ImageAnalysis(
        preprocessed,
        svd,
        svd.spectrum,
        thumbnail,
        shrink_picture(picture, SCREEN_SIDE),
        min(1.0, float(mean_energy / (svd.spectrum.squared_error[0] or 1))),
        evaluate_denoising(svd, preprocessed.clean, check_cancelled) if options.noise else None,
    )
