"""The 1:1 zoom tab: a crop at full resolution."""

from dataclasses import replace
from functools import partial

from ....framework.lesson import Scene
from ....maths.image.blocks import BlockDecomposition
from ....maths.image.picture import Picture, crop_picture
from ....rendering.context import RenderContext
from ....rendering.controls import Slider
from ....rendering.raster import Bitmap, Raster, Window
from ....runtime import Context
from ....text import _
from ..model import ImageModel, add_measurements, build_model
from ..model.analysis import THUMBNAIL_SIDE
from ..model.pipeline import Pipeline
from ..state import MAX_MAGNIFICATION, State
from .charts import build_optional_spectrum
from .controls import assemble_scene
from .rasters import (
    PANEL,
    WEIGHT,
    build_bitmap_key,
    encode_fast,
    encode_lossless,
    format_original_label,
    format_rank_label,
)


def build_scene(state: State, context: Context) -> Scene:
    model = build_model(state, context)
    picture = model.poller.poll(partial(Pipeline.require_full_picture, file_format=model.shown_file))
    original = model.poller.poll(Pipeline.require_full_original)
    model = add_measurements(model if picture and original else replace(model, rendition=None))
    crop = _build_crop(model, state, picture, original, moving=context.moving)
    ratio = f"{state.magnification}:1"
    slider = Slider("magnify", _("Magnify"), state.magnification, 1, MAX_MAGNIFICATION, 1, value_text=ratio)
    return assemble_scene(state, model, [crop, *build_optional_spectrum(state, model)], [slider])


def _build_crop(
    model: ImageModel, state: State, picture: Picture | None, original: Picture | None, *, moving: bool
) -> Raster:
    """A screen-sized copy stands in for a full-size picture that is None."""
    analysis, size = model.analysis, model.source.size
    window = Window("at", state.zoom_centre, size[::-1], state.magnification)
    block_svd = analysis.svd if analysis.is_exact and isinstance(analysis.svd, BlockDecomposition) else None

    def encode_result(context: RenderContext) -> bytes:
        box = window.get_crop_box(context, PANEL)
        if picture:
            return (encode_fast if moving else encode_lossless)(crop_picture(picture, box, size))
        if block_svd:
            return encode_fast(block_svd.rebuild_crop(model.rank, box))
        return encode_fast(crop_picture(analysis.render_thumbnail(model.rank), box, size))

    def encode_original(context: RenderContext) -> bytes:
        region = crop_picture(original or model.screen, window.get_crop_box(context, PANEL), size)
        return encode_fast(region) if moving else encode_lossless(region)

    is_upsampled = not picture and not block_svd and max(size) > THUMBNAIL_SIDE
    result_key = build_bitmap_key(model), bool(picture), moving
    return Raster(
        PANEL,
        _("A close-up of the picture at rank {k}").format(k=model.rank),
        Bitmap(encode_result, result_key, format_rank_label(model, is_upsampled=is_upsampled)),
        before=Bitmap(encode_original, (analysis.id, bool(original), moving), format_original_label(model)),
        window=window,
        title=_("Drag to look around"),
        weight=WEIGHT,
    )
