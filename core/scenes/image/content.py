"""Guided examples, theory and summary sentences."""

import math

from ...framework.lesson import GuidedExample, Step
from ...maths.image.lossy import MAX_SIDES
from ...maths.image.picture import convert_mse_to_psnr
from ...maths.image.spectrum import compute_storage_ratio
from ...numbers import format_count, format_number, format_percent
from ...text import N_, _, ngettext
from .model import ImageModel
from .model.files import FileSize

POOR_PSNR, PSNR_TOLERANCE = 22, 1.0  # decibels
MISLEADING_ENERGY = 0.85
MAX_LOW_RANK_RATIO = 0.5  # the storage ratio from which the summary no longer calls a rank low
FORMAT_NAMES = {"png": N_("PNG"), "jpeg": N_("JPEG"), "webp": N_("WebP"), "factors": N_("Factor file")}

GUIDED_EXAMPLES = [
    GuidedExample(
        N_("Is 90% enough?"),
        {"sample": "cat", "energy": "0.9"},
        N_("Energy counts brightness as well as detail. Slide on to 99% and 99.9%."),
        question=N_("Will 90% of the energy look 90% as good?"),
    ),
    GuidedExample(
        N_("Layer by layer"),
        {"sample": "camera", "view": "layers", "k": "1"},
        N_("The first layers are broad, and the later ones wave faster and faster."),
        play_slider="k",
    ),
    GuidedExample(
        N_("A flag"),
        {"sample": "flag", "k": "1", "spectrum": "true"},
        N_("It has only two kinds of row, so its rank is 2: two layers make all of it. Slide the rank to 2."),
        question=N_("One layer, a column times a row, is not quite the flag. How many does it need?"),
        visible_panel_count=1,
    ),
    GuidedExample(
        N_("The flag turned 45°"),
        {"sample": "turned-flag", "k": "2"},
        N_(
            "Now nearly every row is different. Rank counts independent rows, not simplicity. Raise it until the "
            "edges are sharp."
        ),
        question=N_("Turn the cross by 45°. Will two layers still do?"),
    ),
    GuidedExample(
        N_("Text"),
        {"sample": "text", "k": "8"},
        N_("The lines come long before the letters. Find the rank at which you can read them."),
    ),
    GuidedExample(
        N_("Pure noise"),
        {"sample": "noise", "k": "40", "spectrum": "true"},
        N_("After the first, which is the mean grey, the singular values hardly fall."),
        question=N_("Does a tenth of the layers hold nearly all of any picture?"),
    ),
    GuidedExample(
        N_("Spend the layers better"),
        {"sample": "coffee", "colour": "opponent"},
        N_(
            "Under More settings and numbers, switch to RGB and back. The count of numbers is the same, but detail "
            "is in brightness."
        ),
    ),
    GuidedExample(
        N_("Remove noise"),
        {"sample": "flag", "view": "denoise", "noise": "60", "k": "2"},
        N_("Two layers hold the flag. Raise the rank, and all that comes back is noise."),
        question=N_("Can dropping layers make a picture better?"),
    ),
    GuidedExample(
        N_("Blocks as rows"),
        {"sample": "camera", "method": "blocks", "k": "6"},
        N_(
            "The basis blocks are nearly JPEG's cosines, because neighbouring pixels are alike in every photo. "
            "Finding the main directions of many rows is the idea of PCA. Now choose the Text picture."
        ),
        question=N_("Make each 8×8 block a row of a matrix. What will its right singular vectors look like as blocks?"),
    ),
    GuidedExample(
        N_("Fit it into 15 kB"),
        {"sample": "coffee", "method": "blocks", "bytes": "15000", "view": "sizes"},
        N_(
            "Higher is better at each size. The block SVD learns its basis from this picture, while JPEG's is "
            "fixed. Switch to the whole-picture SVD."
        ),
        question=N_("With the same number of bytes, can an SVD come closer to the original than JPEG?"),
    ),
    GuidedExample(
        N_("Σσ or Σσ²?"),
        {"sample": "coffee", "energy": "0.99", "spectrum": "true"},
        N_(
            "Squaring favours the large singular values, so these layers hold far less of Σσ. Only the share of Σσ² "
            "tells you the error. Compare the two shares as you slide the rank."
        ),
        question=N_("These layers hold 99% of Σσ². Do they hold 99% of Σσ too?"),
    ),
]


def build_theory() -> list[Step]:
    return [
        Step(
            _(
                "A grey picture is a matrix, and a colour picture is three. The SVD writes a "
                "matrix as a sum of layers, largest first. Each is a column times a row."
            ),
            r"A = \sigma_1 u_1 v_1^\mathsf{T} + \sigma_2 u_2 v_2^\mathsf{T}"
            r" + \dots + \sigma_r u_r v_r^\mathsf{T}",
        ),
        Step(
            _("No matrix of rank k is closer to A than its first k layers (Eckart and Young)."),
            r"\|A - A_k\|_F^2 = \sigma_{k+1}^2 + \dots + \sigma_r^2",
        ),
        Step(
            _(
                "Pixels are never negative, so in most photos their mean, and with it the first "
                "layer, takes most of the energy. The detail is in the last few per cent."
            )
        ),
        Step(
            _(
                "Red, green and blue repeat the same edges. Rotating them into brightness and two "
                "colours gathers the edges in one matrix. Rank k then keeps the 3k largest layers, "
                "wherever they are."
            )
        ),
        Step(
            _(
                "Noise of deviation s spreads over all the layers, while a picture gathers in the "
                "first. Gavish and Donoho keep the σ above a threshold, which needs no clean copy. "
                "For an n × n matrix it is:"
            ),
            r"\tau = \frac{4}{\sqrt{3}}\, s \sqrt{n}",
        ),
        Step(
            _(
                "PSNR, the peak signal-to-noise ratio, compares the largest level, 255, with the "
                "root-mean-square error. Each 6 dB halves that error."
            ),
            r"\text{PSNR} = 20 \log_{10} \frac{255}{\text{RMS error}}",
        ),
        Step(
            _(
                "Make each 8×8 block a row, and the right singular vectors become an orthonormal basis "
                "of blocks, learned from this picture. JPEG uses a fixed basis of cosines instead. "
                "With the mean removed, this is PCA of the blocks."
            ),
            r"\text{block}_j \approx \sum_{i \le k} (\sigma_i u_{ji})\, v_i",
        ),
        Step(
            _(
                "A count of numbers is not a file size. A pixel is one byte, while a number in "
                "a factor takes four as a float, or less than one once it is rounded and packed."
            )
        ),
    ]


def get_channel_names(model: ImageModel) -> list[str]:
    spectrum = model.spectrum
    if len(spectrum.sigma) == 1:
        return [_("grey")]
    return [_("brightness"), _("red–blue"), _("green–purple")] if spectrum.pooled else [_("red"), _("green"), _("blue")]


def summarise_model(model: ImageModel, view: str) -> str:
    if denoising := model.analysis.denoising:
        return _(
            "Rank {k} is {error} levels from the clean picture, and the noisy one is {noise}. "
            "The best rank is {best}; Gavish and Donoho's rule picks {rule}."
        ).format(
            k=model.rank,
            error=format_number(denoising.errors[model.rank]),
            noise=format_number(denoising.errors[-1]),
            best=denoising.best_rank,
            rule=denoising.threshold_rank,
        )
    if model.target.needs_encoding:
        return _summarise_target(model)
    sentences = _summarise_layer(model) if view == "layers" else _summarise_rank(model)
    if not model.is_exact:
        sentences.append(_("This is a preview, from a smaller copy."))
    return " ".join(sentences)


def describe_side_limit(file_format: str) -> str:
    message = _("A {format} can be at most {limit} pixels long; download the PNG instead.")
    return message.format(format=_(FORMAT_NAMES[file_format]), limit=format_count(MAX_SIDES[file_format]))


def describe_missed_target(model: ImageModel, file_format: str, size: FileSize) -> str:
    """Empty if `size` meets the model's target."""
    target, name = model.target, _(FORMAT_NAMES[file_format])
    if target.kind == "psnr" and size.psnr < target.value:
        message = _("{format}: {target} cannot be reached. The nearest is {nearest}.")
        return message.format(format=name, target=format_psnr(target.value), nearest=format_psnr(size.psnr))
    if target.kind == "bytes" and size.byte_count > target.value:
        message = _("{format}: {target} cannot be reached. The nearest is {nearest}.")
        limit, smallest = format_byte_count(int(target.value)), format_byte_count(size.byte_count)
        return message.format(format=name, target=limit, nearest=smallest)
    return ""


def explain_psnr(model: ImageModel) -> str:
    if model.options.noise:
        return _("Peak signal-to-noise ratio: closeness to the clean picture. Each 6 dB halves the error.")
    return _("Peak signal-to-noise ratio: closeness to the original. 30 dB is fair; 40 dB looks the same.")


def format_byte_count(count: int) -> str:
    return ngettext("{count} byte", "{count} bytes", count).format(count=format_count(count))


def format_energy(model: ImageModel) -> str:
    return format_percent(model.energy, 4) if model.is_exact else "≈ " + format_percent(model.energy)


def format_sigma_share(model: ImageModel) -> str:
    share = model.spectrum.compute_sigma_share(model.rank)
    is_exact = model.analysis.is_exact and not (model.options.uses_blocks and model.target.needs_encoding)
    return format_percent(share) if is_exact else "≈ " + format_percent(share, 2)


def format_model_psnr(model: ImageModel) -> str:
    """Measured on the rounded, clipped picture; until then, estimated from the spectrum."""
    if model.rendition:
        return format_psnr(model.rendition.psnr)
    estimate = _estimate_psnr(model)
    return "≈ " + _("{psnr} dB").format(psnr=format_number(estimate, 2)) if math.isfinite(estimate) else "…"


def _summarise_target(model: ImageModel) -> str:
    if not (file := model.result.factor_file if model.result else None):
        return _("Searching for the file that meets the target. This is a preview.")
    size, target = FileSize(len(file.data), file.psnr), model.target
    if missed := describe_missed_target(model, "factors", size):
        return missed
    if target.kind == "psnr":
        sentence = _("The smallest factor file that reaches {target} takes {size}, at {psnr}.")
        target_text = format_psnr(target.value)
    else:
        sentence = _("The best factor file within {target} takes {size}, at {psnr}.")
        target_text = format_byte_count(int(target.value))
    return sentence.format(target=target_text, size=format_byte_count(size.byte_count), psnr=format_psnr(size.psnr))


def _summarise_rank(model: ImageModel) -> list[str]:
    ratio = compute_storage_ratio(*model.matrix_shape, model.rank)
    if model.is_exact and model.energy == 1:
        first = _("Rank {k} rebuilds this picture exactly, with {ratio} as many numbers.")
    elif ratio >= MAX_LOW_RANK_RATIO:
        first = _("Rank {k} keeps {energy} of the energy, with {ratio} as many numbers.")
    elif model.options.uses_blocks:
        first = _(
            "Rank {k} builds each 8×8 block from a few basis blocks. It keeps {energy} of the energy, with "
            "{ratio} as many numbers."
        )
    else:
        first = _(
            "Rank {k} is a low-rank approximation: it keeps {energy} of the energy, with {ratio} as many numbers."
        )
    sentences = [first.format(k=model.rank, energy=format_energy(model), ratio=format_percent(ratio))]
    mean_fraction = model.analysis.mean_energy_fraction
    if ratio > 1:
        sentences.append(_("The factors have outgrown the pixels."))
    elif model.energy > MISLEADING_ENERGY and mean_fraction > 0.5 and _estimate_psnr(model) < POOR_PSNR:
        reason = _("It still looks poor: a blank sheet of the mean colour holds {share} by itself.")
        sentences.append(reason.format(share=format_percent(mean_fraction, 2)))
    return sentences


def _summarise_layer(model: ImageModel) -> list[str]:
    spectrum = model.spectrum
    channel, index = spectrum.find_leading_layer(model.rank)
    if not (sigma := spectrum.sigma[channel, index]):
        return [_("There is nothing left for rank {k} to add.").format(k=model.rank)]
    sentence = _(
        "Layer {number} of the {channel} matrix is one column times one row. "
        "Its σ is {sigma}, and it holds {share} of the energy."
    )
    if model.options.uses_blocks:
        sentence = _(
            "Basis block {number} of the {channel} matrix is a right singular vector, folded to 8×8. "
            "Its σ is {sigma}, and it holds {share} of the energy."
        )
    fraction = format_percent(sigma**2 / spectrum.squared_error[0])
    name = get_channel_names(model)[channel]
    return [sentence.format(number=index + 1, channel=name, sigma=format_number(sigma), share=fraction)]


def _estimate_psnr(model: ImageModel) -> float:
    if model.options.noise:
        denoising = model.analysis.denoising
        return convert_mse_to_psnr(float(denoising.errors[model.rank]) ** 2) if denoising else math.inf
    value_count = math.prod(model.matrix_shape) * len(model.spectrum.sigma)
    return convert_mse_to_psnr(model.spectrum.squared_error[model.rank] / value_count)


def format_psnr(psnr: float) -> str:
    return _("{psnr} dB").format(psnr=f"{psnr:.2f}") if math.isfinite(psnr) else _("lossless")


def compare_with_jpeg(factors: FileSize, jpeg: FileSize) -> str:
    """`jpeg` is the smallest JPEG of the original that reaches the factor file's PSNR, or else the best."""
    if jpeg.psnr < factors.psnr:
        return _("No JPEG comes as close to this picture as the factor file.")
    if jpeg.psnr > factors.psnr + PSNR_TOLERANCE:
        if jpeg.byte_count <= factors.byte_count:
            return _("That JPEG is closer than the factor file, and smaller too.")
        return _("The factor file is smaller, but that JPEG is closer to the picture.")
    ratio = factors.byte_count / jpeg.byte_count
    if format_number(max(ratio, 1 / ratio), 2) == "1":
        return _("At the same PSNR, the factor file and the JPEG are about the same size.")
    if ratio > 1:
        return _(
            "At the same PSNR, JPEG wins by {ratio} to 1. Its patterns are fixed cosines, which "
            "need no storing, and it spends bytes only on the blocks that have detail."
        ).format(ratio=format_number(ratio, 2))
    return _("At the same PSNR, the factor file wins by {ratio} to 1. Its patterns are fitted to this picture.").format(
        ratio=format_number(1 / ratio, 2)
    )
