"""Downloads and numbers. Each awaits the exact result, and describes the full-size picture."""

import math
from collections.abc import Mapping
from functools import partial
from pathlib import PurePath

from ...errors import InputError
from ...framework.lesson import File
from ...maths.image.spectrum import compute_break_even_rank, compute_storage_ratio
from ...runtime import Context
from .content import describe_side_limit
from .model import require_complete_model
from .model.files import is_format_available
from .model.pipeline import Mode, Pipeline
from .state import State

_EXTENSIONS = {"png": "png", "jpeg": "jpg", "webp": "webp", "factors": "npz"}


def export_results(state: State, context: Context) -> Mapping[str, object]:
    model = require_complete_model(state, context)
    pipeline, (height, width) = model.poller.pipeline, model.source.size
    psnr, has_jpeg = pipeline.require_result().rendition.psnr, is_format_available("jpeg", model.source)
    results = {
        "width": width,
        "height": height,
        "channels": len(model.spectrum.sigma),
        "rank": model.rank,
        "channel_ranks": model.channel_ranks,
        "energy": model.energy,
        "psnr": psnr if math.isfinite(psnr) else None,
        "storage_ratio": compute_storage_ratio(*model.matrix_shape, model.rank),
        "break_even_rank": compute_break_even_rank(*model.matrix_shape),
        "factor_bytes": pipeline.require_file_size("factors").byte_count,
        "jpeg_bytes": pipeline.require_file_size("jpeg").byte_count if has_jpeg else None,
        "singular_values": model.spectrum.sigma.tolist(),
    }
    if denoising := model.analysis.denoising:
        results |= {
            "error_by_rank": denoising.errors[1:].tolist(),
            "best_rank": denoising.best_rank,
            "threshold": denoising.threshold,
            "threshold_rank": denoising.threshold_rank,
        }
    return results


def _export_file(file_format: str, state: State, context: Context) -> File:
    pipeline = Pipeline.from_state(state, context, Mode.DOWNLOAD)
    source, target = pipeline.store.source, pipeline.target
    if not is_format_available(file_format, source):
        raise InputError(describe_side_limit(file_format))
    suffix = f"{target.kind}-{target.value:.12g}" if target.needs_encoding else f"rank-{pipeline.require_result().rank}"
    name = f"{PurePath(source.name).stem}-{suffix}.{_EXTENSIONS[file_format]}"
    return File(name, pipeline.require_file(file_format).data)


DOWNLOADS = {file_format: partial(_export_file, file_format) for file_format in _EXTENSIONS}
