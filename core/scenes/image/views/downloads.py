"""The download buttons, each with the size of its file, and the sizes that are only comparisons."""

import math

from ....rendering.buttons import DownloadButton
from ....rendering.context import Component
from ....rendering.layout import Note, Row
from ....text import N_, _
from ..content import compare_with_jpeg, describe_missed_target, format_byte_count, format_psnr
from ..model import ImageModel
from ..model.files import FileSize, is_format_available

LABELS = {
    "png": N_("Download PNG"),
    "jpeg": N_("Download JPEG"),
    "webp": N_("Download WebP"),
    "factors": N_("Download factors"),
}


def build_downloads(model: ImageModel) -> list[Component]:
    components: list[Component] = []
    for file_format, label in LABELS.items():
        size = model.file_sizes.get(file_format)
        placeholder = "…" if is_format_available(file_format, model.source) else _("picture too long")
        components.append(
            Row([DownloadButton(file_format, _(label)), Note(_format_size(size) if size else placeholder)])
        )
    for file_format in ("jpeg", "webp"):  # the summary reports the factor file
        size = model.file_sizes.get(file_format)
        if size and (missed := describe_missed_target(model, file_format, size)):
            components.append(Note(missed, strong=True))
    if model.options.uses_blocks and not model.target.needs_encoding and not model.options.noise:
        components.append(Note(_("Type a PSNR or a size to get a file on the Block SVD curve.")))
    components.append(Note(_("Only this page opens a factor file. For other programs, save PNG, JPEG or WebP.")))
    return components


def build_comparisons(model: ImageModel) -> list[Component]:
    if upload := model.source.upload:
        sentences = [_("For comparison, your upload takes {size}.").format(size=format_byte_count(upload.size))]
    else:
        pixel_bytes = math.prod(model.source.size) * len(model.spectrum.sigma)
        sentences = [_("For comparison, the bare pixels take {size}.").format(size=format_byte_count(pixel_bytes))]
    if (jpeg := model.matching_jpeg) and (factors := model.file_sizes.get("factors")):
        sentences.append(_("A JPEG made straight from the original would take {size}.").format(size=_format_size(jpeg)))
        alpha_note = _("The factor file also holds the transparency, which a JPEG cannot.")
        sentences.append(compare_with_jpeg(factors, jpeg) if model.source.screen.alpha is None else alpha_note)
    return [Note(" ".join(sentences))]


def _format_size(size: FileSize) -> str:
    return f"{format_byte_count(size.byte_count)} · {format_psnr(size.psnr)}"
