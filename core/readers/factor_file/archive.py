"""The `.npz` container of every version, read without trusting it."""

import io
import math
import zipfile
from collections.abc import Generator
from contextlib import contextmanager

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ...errors import InputError
from ...maths.image.picture import CancellationCheck, Pixels, ignore_cancellation
from ...text import _
from ..image_limits import check_byte_count

CHUNK_BYTES = 2**20  # deflated between checks for cancellation


def is_factor_file(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def write_archive(
    arrays: dict[str, NDArray], check_cancelled: CancellationCheck = ignore_cancellation, *, stored_name: str = ""
) -> bytes:
    """Deflate every array but the one called `stored_name`. Equal arrays give equal bytes."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, array in arrays.items():
            member = zipfile.ZipInfo(f"{name}.npy")
            member.compress_type = zipfile.ZIP_STORED if name == stored_name else zipfile.ZIP_DEFLATED
            contiguous = np.asarray(array, order="C")
            with archive.open(member, "w") as stream:
                np.lib.format.write_array_header_1_0(stream, np.lib.format.header_data_from_array_1_0(contiguous))
                content = contiguous.reshape(-1).view(np.uint8)
                for start in range(0, len(content), CHUNK_BYTES):
                    check_cancelled()
                    stream.write(content[start : start + CHUNK_BYTES].tobytes())
    return file.getvalue()


@contextmanager
def open_archive(data: bytes) -> Generator[zipfile.ZipFile]:
    """Any failure to read the archive, here or in the `with` block, becomes an InputError."""
    check_byte_count(len(data))
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield archive
    except InputError:
        raise
    except Exception as error:  # zipfile, zlib and NumPy each have errors of their own
        message = _("This factor file is truncated or damaged; download it again.")
        raise InputError(message) from error


def read_version(archive: zipfile.ZipFile) -> int:
    if "version.npy" not in archive.namelist():
        raise InputError(_("This file is not an image or a factor file saved by this page."))
    return int(read_array(archive, "version", np.int32, ()))


def read_alpha(archive: zipfile.ZipFile, height: int, width: int) -> Pixels | None:
    return read_array(archive, "alpha", np.uint8, (height, width)) if "alpha.npy" in archive.namelist() else None


def read_array(
    archive: zipfile.ZipFile, name: str, dtype: DTypeLike, shape: tuple[int, ...], *, allow_smaller: bool = False
) -> NDArray:
    """Read one array, but only once its header matches `dtype` and `shape`."""
    member = archive.getinfo(f"{name}.npy")
    # zipfile inflates the other methods without bound.
    check_format(member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED))
    with archive.open(member) as file:
        check_format(np.lib.format.read_magic(file) == (1, 0))
        actual_shape, _fortran_order, actual_dtype = np.lib.format.read_array_header_1_0(file)
        is_within_shape = all(0 <= length <= max_length for length, max_length in zip(actual_shape, shape, strict=True))
        check_format(actual_dtype == dtype and (is_within_shape if allow_smaller else actual_shape == shape))
        check_format(member.file_size == file.tell() + math.prod(actual_shape) * actual_dtype.itemsize)
        file.seek(0)
        return np.lib.format.read_array(file, allow_pickle=False)


def check_format(condition: object) -> None:
    if not condition:
        raise ValueError("the archive violates the factor file format")
