"""The spectrum, and the error of denoising. The x axis of both is log₁₀ of the rank."""

import math
from functools import partial

import numpy as np

from ....maths.floats import Array
from ....maths.image.picture import Floats
from ....maths.image.spectrum import compute_break_even_rank
from ....numbers import format_number, format_superscript
from ....rendering.axes import Axis, choose_tick_step
from ....rendering.bounds import round_up_extent
from ....rendering.cached_layer import CachedLayer
from ....rendering.marks import Dots, Handle, Line, Path
from ....rendering.palette import AMBER, BACKGROUND, BLUE, FOREGROUND, GREEN, MUTED, PURPLE, RESIDUAL, VERMILION, Colour
from ....rendering.panel import LegendEntry
from ....rendering.plane import Chart
from ....rendering.viewport import Mark
from ....text import _
from ..content import get_channel_names
from ..model import ImageModel
from ..state import State

MAX_CURVE_POINTS = 80  # enough, since a curve is smooth on logarithmic axes
MAX_DECADES = 5  # of the σ axis
RGB_COLOURS, OPPONENT_COLOURS = (VERMILION, GREEN, BLUE), (FOREGROUND, VERMILION, PURPLE)


def build_optional_spectrum(state: State, model: ImageModel) -> list[Chart]:
    return [build_spectrum_chart(model)] if state.shows_spectrum else []


def build_spectrum_chart(model: ImageModel) -> Chart:
    spectrum, ranks = model.spectrum, model.channel_ranks
    top = round_up_extent(2 * max(1.0, float(spectrum.sigma.max())))
    smallest = float(spectrum.sigma[spectrum.sigma > 0].min(initial=top))
    # Whole decades keep the axis still while the noise slider moves.
    bottom = top / 10 ** min(max(math.ceil(math.log10(2 * top / smallest)), 2), MAX_DECADES)
    axis = _build_rank_axis(spectrum.max_rank)
    colours = (FOREGROUND,) if len(ranks) == 1 else OPPONENT_COLOURS if spectrum.pooled else RGB_COLOURS
    if spectrum.pooled and any(ranks):
        min_kept = min(sigma[n - 1] for sigma, n in zip(spectrum.sigma, ranks, strict=True) if n)
        corner, handle_height, cut = (axis.low, min_kept), min_kept, _build_level_line(min_kept, FOREGROUND)
    else:
        corner, handle_height = (math.log10(model.rank), top), bottom * 1.5
        cut = Line((0, 1), FOREGROUND, through=corner, width=1.5)
    curves_id = model.result.rendition.id if model.result and not model.analysis.is_exact else model.analysis.id
    # The curves are cached and an overlay dims the dropped layers, so a frame has little to redraw.
    dropped = [corner, (axis.high, corner[1]), (axis.high, bottom), (corner[0], bottom)]
    build_curves = partial(_build_curves, spectrum.sigma, colours)
    marks: list[Mark] = [
        *(build_curves() if model.analysis.is_draft else [CachedLayer(curves_id, build_curves)]),
        Path(dropped, BACKGROUND, width=0, closed=True, fill=0.65),
        cut,
    ]
    legend = list(map(LegendEntry, get_channel_names(model), colours, strict=True)) if len(ranks) > 1 else []
    if 1 <= (limit := compute_break_even_rank(*model.matrix_shape)) < spectrum.max_rank:
        marks.append(Line((0, 1), MUTED, through=(math.log10(limit), top), dashed=True))
        legend.append(LegendEntry(_("past rank {k}, factors outgrow the pixels").format(k=limit), MUTED, "┆"))
    if denoising := model.analysis.denoising:
        marks.append(_build_level_line(denoising.threshold, AMBER))
    return Chart(
        "spectrum",
        _("The singular values from largest to smallest, cut at rank {k}").format(k=model.rank),
        [*marks, _build_cut_handle(model.rank, handle_height)],
        axis,
        Axis(bottom, top, "σ", log=True, format_tick=_format_sigma_tick),
        title=_("Singular values") if model.analysis.is_exact else _("Singular values (estimated)"),
        legend=legend,
        click="cut",
    )


def build_error_chart(model: ImageModel) -> Chart:
    title, rank_axis = _("Error against the clean picture"), _build_rank_axis(model.spectrum.max_rank)
    if not (denoising := model.analysis.denoising):
        axis = Axis(0, choose_tick_step(model.options.noise), _("RMS error"))
        return Chart(
            "errors", title, [], rank_axis, axis, title=title, legend=[LegendEntry(_("measuring…"), MUTED, "")]
        )
    errors, best_rank, threshold_rank = denoising.errors, denoising.best_rank, denoising.threshold_rank
    top = 1.1 * max(1.0, float(errors[1:].max()))

    def build_curve() -> list[Mark]:
        return [
            Path(_sample_curve(errors[1:], through=best_rank), RESIDUAL, width=2.5),
            Line((0, 1), AMBER, through=(math.log10(threshold_rank), 0), width=1.5, dashed=True),
            Dots([(math.log10(best_rank), errors[best_rank])], GREEN, radius=5, shape="diamond"),
        ]

    marks: list[Mark] = [
        CachedLayer(("errors", model.analysis.id), build_curve),
        _build_cut_handle(model.rank, float(errors[model.rank])),
    ]
    return Chart(
        "errors",
        _("The error against the clean picture at each rank, least at rank {k}").format(k=best_rank),
        marks,
        rank_axis,
        Axis(0, top, _("RMS error")),
        title=title,
        legend=[
            LegendEntry(_("best: {k}").format(k=best_rank), GREEN, "◆"),
            LegendEntry(_("Gavish–Donoho: {k}").format(k=threshold_rank), AMBER, "┅"),
        ],
        click="cut",
    )


def _build_curves(sigmas: Floats, colours: tuple[Colour, ...]) -> list[Mark]:
    marks: list[Mark] = []
    for sigma, colour in zip(sigmas, colours, strict=True):
        curve = _sample_curve(sigma[sigma > 0])
        marks += [Path(curve, colour, width=2.5), Dots(curve[:4], colour, radius=3)]
    return marks


def _sample_curve(values: Floats, through: int = 1) -> Array:
    """Points (log k, values[k − 1]), subsampled, but always including k = `through`."""
    ranks = np.union1d(np.geomspace(1, max(1, len(values)), MAX_CURVE_POINTS).round().astype(int), [through])
    ranks = ranks[(ranks >= 1) & (ranks <= len(values))]
    return np.column_stack([np.log10(ranks), values[ranks - 1]])


def _build_rank_axis(max_rank: int) -> Axis:
    high = math.log10(max(max_rank, 10)) + 0.08
    return Axis(-0.08, high, _("rank"), integer_ticks=True, format_tick=_format_rank_tick)


def _format_rank_tick(power: float) -> str:
    return format_number(10**power)


def _build_cut_handle(k: int, height: float) -> Handle:
    return Handle("cut", (math.log10(k), height), FOREGROUND, _("The cut"))


def _build_level_line(sigma: float, colour: Colour) -> Line:
    return Line((1, 0), colour, through=(0, sigma), width=1.5, dashed=True)


def _format_sigma_tick(sigma: float) -> str:
    return f"10{format_superscript(round(math.log10(sigma)))}"
