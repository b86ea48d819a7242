"""The File sizes tab: PSNR against bytes for each codec."""

import math

from ....framework.lesson import Scene
from ....numbers import format_bytes
from ....rendering.axes import Axis
from ....rendering.marks import Dots, Path
from ....rendering.palette import AMBER, FOREGROUND, GREEN, MUTED, PURPLE, SKY, Colour
from ....rendering.panel import LegendEntry
from ....rendering.plane import Chart
from ....rendering.shapes import Shape
from ....rendering.viewport import Mark
from ....runtime import Context
from ....text import N_, _
from ..model import ImageModel, add_measurements, build_model
from ..model.files import FileSize, is_format_available
from ..state import State
from .controls import assemble_scene
from .rasters import build_comparison

MAX_PLOTTED_PSNR = 60  # in dB; a better file, even a lossless one, is drawn here
CURVE_STYLES: dict[str, tuple[str, Colour, Shape, str]] = {
    "whole": (N_("Whole-picture SVD"), PURPLE, "circle", "●"),
    "blocks": (N_("Block SVD"), GREEN, "square", "■"),
    "jpeg": (N_("JPEG"), AMBER, "triangle", "▲"),
    "webp": (N_("WebP"), SKY, "diamond", "◆"),
}


def build_scene(state: State, context: Context) -> Scene:
    model = add_measurements(build_model(state, context), with_curves=True)
    return assemble_scene(state, model, [build_comparison(model, weight=1), build_size_chart(model)])


def build_size_chart(model: ImageModel) -> Chart:
    marks: list[Mark] = []
    legend: list[LegendEntry] = []
    for codec, (label, colour, shape, symbol) in CURVE_STYLES.items():
        if curve := model.curves.get(codec):
            curve_points = list(map(_locate_file, curve))
            marks += [Path(curve_points, colour), Dots(curve_points, colour, shape=shape)]
        legend.append(LegendEntry(_(label), colour if curve else MUTED, symbol))
    points = [_locate_file(size) for curve in model.curves.values() for size in curve]
    if own_file := model.file_sizes.get("factors"):
        points.append(_locate_file(own_file))
        marks.append(Dots(points[-1:], FOREGROUND, radius=7, hollow=True))
    is_complete = all(codec in model.curves or not is_format_available(codec, model.source) for codec in CURVE_STYLES)
    byte_counts, psnrs = zip(*(points or [(1e4, 25.0), (1e5, 40.0)]), strict=True)
    return Chart(
        "sizes",
        _("PSNR against file size for the whole-picture SVD, the block SVD, JPEG and WebP"),
        marks,
        Axis(min(byte_counts) / 1.3, 1.3 * max(byte_counts), _("file size"), log=True, format_tick=_format_size_tick),
        Axis(math.floor(min(psnrs)) - 1, math.ceil(max(psnrs)) + 1, _("PSNR (dB)")),
        title=_("Comparison on this picture") if is_complete else _("Measuring the files…"),
        legend=[*legend, LegendEntry(_("your factor file"), FOREGROUND, "○")],
    )


def _locate_file(size: FileSize) -> tuple[float, float]:
    return size.byte_count, min(size.psnr, MAX_PLOTTED_PSNR)


def _format_size_tick(byte_count: float) -> str:
    return format_bytes(round(byte_count))
