"""The comparison panel, and bitmap encoders. A thumbnail is shown until the full-size picture is ready."""

import math
from dataclasses import replace

import numpy as np
from PIL import Image

from ....maths.image.encoding import encode_bmp, encode_image, encode_jpeg
from ....maths.image.picture import Floats, Picture, Pixels, shrink_picture
from ....rendering.context import RenderContext
from ....rendering.palette import BACKGROUND, NEGATIVE, POSITIVE, Colour
from ....rendering.raster import TRANSPARENCY_BACKGROUND, Bitmap, Raster
from ....runtime.cache import cached
from ....text import _
from ..content import FORMAT_NAMES
from ..model import ImageModel
from ..model.analysis import THUMBNAIL_SIDE

PANEL = "picture"
WEIGHT = 2
FAST_JPEG_QUALITY = 85
NOISE_JPEG_QUALITY = 65  # noise hides the artefacts, and would otherwise double the bytes
MAX_SIDE = 2560


def build_comparison(model: ImageModel, *, wipe: bool = True, weight: float = WEIGHT) -> Raster:
    # A lossless picture would stall a drag each time that it passes a rank which was already computed.
    if model.poller.pipeline.context.moving:
        model = replace(model, rendition=None)
    analysis, rendition, store = model.analysis, model.rendition, model.poller.pipeline.store

    def encode_result(context: RenderContext) -> bytes:
        if not rendition:
            return encode_fast(analysis.render_thumbnail(model.rank), bool(model.options.noise))
        full = store.peek_memoised("result", model.target) if model.shown_file == "png" else None
        return encode_for_panel(context, rendition.screen, full)

    def encode_original(context: RenderContext) -> bytes:
        if analysis.is_draft:
            return encode_fast(model.screen, is_noisy=True)
        return encode_for_panel(context, model.screen, analysis.svd.picture)

    picture = Bitmap(encode_result, build_bitmap_key(model), format_rank_label(model))
    before = Bitmap(encode_original, analysis.id, format_original_label(model))
    height, width = model.source.size
    size_label = _("{width} × {height} pixels").format(width=width, height=height)
    return Raster(
        PANEL,
        _("The picture at rank {k}").format(k=model.rank),
        picture,
        before=before if wipe else None,
        title=size_label if wipe else format_rank_label(model),
        weight=weight,
    )


def build_bitmap_key(model: ImageModel) -> object:
    return model.rendition.id if model.rendition else (model.analysis.id, model.rank)


@cached
def build_colour_ramp(colour: Colour, saturation: int, dark: bool) -> Pixels:
    """256 × 3 colours, from the background at level 0 to `colour` at level `saturation`."""
    codes = (BACKGROUND.blend(colour, min(1, level / saturation)).resolve(dark)[1:] for level in range(256))
    return np.frombuffer(bytes.fromhex("".join(codes)), np.uint8).reshape(256, 3)


def apply_colour_map(levels: Pixels, colours: Pixels) -> Image.Image:
    """Return an image with a palette."""
    image = Image.fromarray(levels)
    image.putpalette(colours.tobytes())
    return image


def apply_signed_colours(values: Floats, dark: bool) -> Image.Image:
    """Colour `values` from −1 to 1 by sign, with the background at 0."""
    negative_ramp, positive_ramp = (build_colour_ramp(colour, 127, dark) for colour in (NEGATIVE, POSITIVE))
    levels = (128 + 127 * values).round().astype(np.uint8)
    return apply_colour_map(levels, np.vstack([negative_ramp[128:0:-1], positive_ramp[:128]]))


def encode_fast(picture: Picture, is_noisy: bool = False) -> bytes:
    return encode_jpeg(picture, NOISE_JPEG_QUALITY if is_noisy else FAST_JPEG_QUALITY, TRANSPARENCY_BACKGROUND, "4:2:0")


def encode_false_colour(image: Image.Image, *, fast: bool) -> bytes:
    """For an image with a palette. Errors and layers are mostly noise, so a frame of a drag has a low quality."""
    if fast:
        return encode_image(image.convert("RGB"), "JPEG", quality=NOISE_JPEG_QUALITY, subsampling="4:2:0")
    return encode_image(image, "BMP")


def encode_lossless(picture: Picture) -> bytes:
    return encode_bmp(picture, TRANSPARENCY_BACKGROUND)


def encode_for_panel(context: RenderContext, screen: Picture, full: Picture | None = None) -> bytes:
    return encode_lossless(fit_to_panel(context, screen, full))


def fit_to_panel(context: RenderContext, screen: Picture, full: Picture | None = None) -> Picture:
    """As many pixels as the panel has, and no more, since each costs the browser time."""
    width, height = context.get_panel_size(PANEL)
    longest = max(screen.width, screen.height)
    scale = context.pixel_ratio * min(width / screen.width, height / screen.height)
    side = min(max(math.ceil(scale * longest), THUMBNAIL_SIDE), MAX_SIDE)
    return shrink_picture(full if scale > 1 and full and full.width > screen.width else screen, side)


def format_rank_label(model: ImageModel, *, is_upsampled: bool = False) -> str:
    if model.rendition and model.shown_file != "png":
        return _(FORMAT_NAMES[model.shown_file])
    label = _("Rank {k}") if model.is_exact and not is_upsampled else _("Rank {k} (preview)")
    return label.format(k=model.rank)


def format_original_label(model: ImageModel) -> str:
    return _("With noise") if model.options.noise else _("Original")
