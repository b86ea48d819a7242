"""The files that a result can be saved as. The sizes on the page are measured on these same bytes."""

from dataclasses import dataclass, replace

from ....maths.image.encoding import encode_png
from ....maths.image.lossy import MAX_SIDES, LossyEncoder, decode_pixels
from ....maths.image.picture import CancellationCheck, Picture, compute_psnr
from ....readers.factor_file import encode_at_rank, open_factor_file
from .result import Result, SavedFile, load_result_picture, load_svd
from .source import ImageSource
from .store import ImageStore


@dataclass(frozen=True)
class FileSize:
    byte_count: int
    psnr: float


def is_format_available(file_format: str, source: ImageSource) -> bool:
    return file_format not in MAX_SIDES or max(source.size) <= MAX_SIDES[file_format]


def load_file(store: ImageStore, result: Result, file_format: str, check_cancelled: CancellationCheck) -> SavedFile:
    """`file_format` is "png", "factors", "jpeg" or "webp"."""

    def encode_file() -> SavedFile:
        if file_format == "png":
            return SavedFile(encode_png(load_result_picture(store, result, check_cancelled)), result.rendition.psnr)
        if file_format == "factors":
            return result.factor_file or _encode_factors(store, result, check_cancelled)
        return _encode_lossy(store, result, file_format, check_cancelled)

    return store.memoise(file_format, result.target, encode_file)


def measure_file(store: ImageStore, result: Result, file_format: str, check_cancelled: CancellationCheck) -> FileSize:
    file = load_file(store, result, file_format, check_cancelled)
    return FileSize(len(file.data), file.psnr)


def measure_matching_jpeg(store: ImageStore, psnr: float, check_cancelled: CancellationCheck) -> FileSize:
    """For comparison: the smallest JPEG of the original that reaches `psnr` dB, or else the best."""
    original = Picture(store.load_picture().clean.pixels)
    file = LossyEncoder("jpeg", original, original, check_cancelled).encode_to_psnr(psnr)
    return FileSize(len(file.data), file.psnr)


def load_file_picture(
    store: ImageStore, result: Result, file_format: str, check_cancelled: CancellationCheck
) -> Picture:
    """The full-size picture that a file opens as."""
    if file_format == "png":
        return load_result_picture(store, result, check_cancelled)
    data = load_file(store, result, file_format, check_cancelled).data
    if file_format == "factors":
        return replace(open_factor_file(data, check_cancelled).picture, unrounded=None)
    original = store.load_picture().picture
    return Picture(decode_pixels(data, original.channels), original.alpha if file_format == "webp" else None)


def _encode_factors(store: ImageStore, result: Result, check_cancelled: CancellationCheck) -> SavedFile:
    preprocessed = store.load_picture()
    file = encode_at_rank(load_svd(store, result), result.rank, check_cancelled, original=preprocessed.factor_file)
    psnr = compute_psnr(file.picture.pixels, preprocessed.clean.pixels) if store.options.noise else file.psnr
    return SavedFile(file.data, psnr)


def _encode_lossy(store: ImageStore, result: Result, file_format: str, check_cancelled: CancellationCheck) -> SavedFile:
    """For a PSNR or a size, encode the original, since a low-rank copy of it would only lose more."""
    reference, target = store.load_picture().clean, result.target
    picture = reference if target.needs_encoding else load_result_picture(store, result, check_cancelled)
    encoder = LossyEncoder(file_format, picture, reference, check_cancelled)
    match target.kind:
        case "psnr":
            file = encoder.encode_to_psnr(target.value)
        case "bytes":
            file = encoder.encode_within_bytes(int(target.value))
        case _:
            file = encoder.encode_faithfully()
    return SavedFile(file.data, file.psnr)
