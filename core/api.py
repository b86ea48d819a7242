"""The public API that `eigenlens` exports: validates and converts arguments, then calls `maths` and `readers`.

Error messages address programmers, so they name the parameter and are not translated.
"""

import io
import math
import numbers
import os
import reprlib
from collections.abc import Generator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageOps

from .errors import InputError
from .limits import MAX_BYTES
from .maths import eigen as eigen_module
from .maths import least_squares, pca, quadratic
from .maths import svd as svd_module
from .maths.image import decomposition
from .maths.image.picture import Picture
from .maths.matrix import MAX_EXPONENT, MAX_MAGNITUDE, MIN_MAGNITUDE, Matrix
from .maths.real import Operand, Real, to_real
from .readers import image as image_reader
from .readers import matrix as matrix_reader
from .readers import table as table_reader
from .readers.image_limits import MAX_PIXELS

__all__ = [
    "InputError",
    "decompose",
    "eigen",
    "fit_pca",
    "quadratic_form",
    "read_image",
    "read_matrix",
    "read_table",
    "solve",
    "svd",
]

type MatrixInput = Matrix | str | ArrayLike | Sequence[Sequence[Operand | float]]
type FileSource = bytes | str | os.PathLike[str]


def read_matrix(matrix: MatrixInput) -> Matrix:
    """Convert typed text such as "1 2; 3 4", nested lists or a 2-D array to an exact matrix of at most 12×12.

    A float is read as its shortest repr, so 0.1 is exactly 1/10 in float32 and in float64. Each entry must be 0 or
    have a magnitude from 1e-50 to 1e50.
    """
    return _convert_matrix("matrix", matrix)


def eigen(matrix: MatrixInput) -> eigen_module.Eigensystem:
    """Compute the eigensystem of an n×n matrix. Multiplicities and `diagonalisable` are exact.

    `kind` is "defective", "complex", "scalar", "repeated" or "distinct". `eigenvalues` holds n complex numbers, by
    descending real part. `vectors` (k, n) has one real unit eigenvector per row. Each of `eigenspaces` has an
    `eigenvalue`, its `algebraic_multiplicity`, a `basis` of complex vectors and its Jordan `block_sizes`.
    """
    converted = _read_square_matrix(matrix)
    with _prefix_errors("matrix", converted.text):
        return eigen_module.eigen(converted)


def svd(matrix: MatrixInput) -> svd_module.Svd:
    """Compute the full SVD of an m×n matrix: `U` (m, m), `sigma` (min(m, n),) in descending order, and `Vt` (n, n).

    `rank` is exact, and singular values beyond it are exactly 0. det V = 1, and det U = 1 unless the matrix is
    square with a negative determinant.
    """
    return svd_module.svd(read_matrix(matrix))


def quadratic_form(matrix: MatrixInput) -> quadratic.QuadraticForm:
    """Classify xᵀAx for an n×n matrix A, of which only the symmetric part matters.

    `definiteness` is exact. `eigenvalues` (n,) is in descending order, and `axes` (n, n) has one unit eigenvector
    per row.
    """
    return quadratic.quadratic_form(_read_square_matrix(matrix))


def solve(matrix: MatrixInput, target: MatrixInput | Sequence[Operand | float]) -> least_squares.Solution:
    """Compute the minimum-norm least-squares solution of Ax = b, for an m×n `matrix` of any rank.

    `target` is b, with shape (m,), (m, 1) or (1, m). `x` (n,), `projection` (m,) and `residual` (m,) are tuples of
    exact numbers, which `np.array(..., dtype=float)` converts.
    """
    converted, vector = read_matrix(matrix), _convert_matrix("target", target, dimensions=(1, 2))
    row_count = converted.shape[0]
    if vector.shape not in ((row_count, 1), (1, row_count)):
        actual = f"length {max(vector.shape)}" if 1 in vector.shape else f"shape {vector.shape}"
        raise InputError(f"target must be a vector of length {row_count}, the row count of matrix; got {actual}.")
    return least_squares.solve(converted, [entry for row in vector.reals for entry in row])


def read_table(source: FileSource) -> table_reader.Table:
    """Read delimited text or a workbook, detecting its encoding, separator, decimal mark and header.

    `source` is a path, the file's bytes, or the table itself as a string that contains a line break.
    """
    data = source.encode() if isinstance(source, str) and "\n" in source else _read_bytes("source", source)
    with _prefix_errors("source", source):
        return table_reader.read_table(data)


def fit_pca(
    data: MatrixInput | table_reader.Table | table_reader.Selection, *, scale: bool = True, centre: bool = True
) -> pca.PCA:
    """Fit PCA to n observations (rows) of p variables. Of a table, the complete rows of its measurements are used.

    `centre` subtracts each column's mean, and `scale` divides by its standard deviation. With k the rank,
    `components` (k, p) has orthonormal rows whose largest entry is positive, and `variances` (k,) is in descending
    order, with divisor n − 1.
    """
    if isinstance(data, table_reader.Table):
        with _prefix_errors("data", "table"):
            data = table_reader.select(data)
    array = _convert_numeric_array("data", data.matrix if isinstance(data, table_reader.Selection) else data, (2,))
    with _prefix_errors("data.shape", array.shape):
        return pca.fit_pca(array, scale=scale, centre=centre)


def read_image(source: FileSource | Image.Image) -> image_reader.DecodedImage:
    """Read a path, a file's bytes or a Pillow image, applying its EXIF orientation and colour profile.

    `picture.pixels` is 8-bit sRGB, with shape (height, width, 3), or (height, width, 1) if every pixel is grey.
    """
    return _read_photo("source", source)


def decompose(
    image: MatrixInput | Image.Image | image_reader.DecodedImage | Picture, *, pooled: bool = False
) -> decomposition.Decomposition:
    """Compute the SVD of each channel of an image: R, G and B or, if `pooled`, brightness and two colour differences.

    An array has shape (height, width) or (height, width, channels), with 1, 3 or 4 (RGBA) channels and values from 0
    to 255. A float or boolean array with no value above 1 is multiplied by 255. `spectrum.sigma` has shape
    (channels, min(height, width)), and `rebuild(k).pixels` is the rank-k image. Alpha is not factored.
    """
    if isinstance(image, Image.Image):
        image = _read_photo("image", image)
    if isinstance(image, image_reader.DecodedImage):
        image = image.picture
    return decomposition.decompose(image if isinstance(image, Picture) else _convert_picture(image), pooled=pooled)


@contextmanager
def _prefix_errors(name: str, value: object) -> Generator[None]:
    """Add the parameter and its value to an InputError, because the app's own messages name neither."""
    try:
        yield
    except InputError as error:
        error.args = (f"{name}={_describe_value(value)}: {error}",)
        raise


def _read_square_matrix(matrix: MatrixInput) -> Matrix:
    converted = read_matrix(matrix)
    if converted.shape[0] != converted.shape[1]:
        raise InputError(f"matrix must be square; got shape {converted.shape}.")
    return converted


def _describe_value(value: object) -> str:
    return reprlib.Repr(maxstring=120, maxother=60).repr(os.fspath(value) if isinstance(value, os.PathLike) else value)


def _convert_array(name: str, value: Any, dimensions: tuple[int, ...]) -> np.ndarray:
    """Return `value` as a non-empty array of any dtype, whose `ndim` is in `dimensions`."""
    if np.ma.is_masked(value):
        raise InputError(f"{name} must have no masked entries; got {np.ma.count_masked(value)}.")
    try:
        array = np.asarray(value)
    except ValueError:
        raise InputError(f"{name} must have rows of equal length; got {_describe_value(value)}.") from None
    if not array.size:
        raise InputError(f"{name} must not be empty; got shape {array.shape}.")
    if array.ndim not in dimensions:
        expected = " or ".join(f"{count}-D" for count in dimensions)
        raise InputError(
            f"{name} must be {expected}; got {f'shape {array.shape}' if array.ndim else _describe_value(value)}."
        )
    return array


def _convert_entry(name: str, index: tuple[int, ...], entry: Any) -> Real:
    if isinstance(entry, np.bool):
        entry = int(entry)
    is_exact = isinstance(entry, Real | Fraction | int)
    if not (is_exact or (isinstance(entry, numbers.Real) and math.isfinite(entry))):
        raise InputError(f"{name}{list(index)} must be a finite real number; got {_describe_value(entry)}.")
    return to_real(entry)


def _convert_matrix(name: str, value: Any, dimensions: tuple[int, ...] = (2,)) -> Matrix:
    """Convert without rounding. A 1-D `value` becomes one row."""
    if isinstance(value, Matrix):
        return value
    if isinstance(value, str):
        with _prefix_errors(name, value):
            return matrix_reader.read_matrix(value)
    array = _convert_array(name, value, dimensions)
    if max(array.shape) > matrix_reader.MAX_SIZE:
        raise InputError(
            f"{name} must have at most {matrix_reader.MAX_SIZE} rows and columns; got shape {array.shape}."
        )
    # Lists are read directly, because promotion to a common dtype would change large integers and float32 values.
    source = value if isinstance(value, list | tuple) else array
    cells, reals = [], []
    for row_index, row in enumerate(source if array.ndim == 2 else [source]):
        entries = []
        for column_index, entry in enumerate(row):
            index = (row_index, column_index)[-array.ndim :]
            entries.append(real := _convert_entry(name, index, entry))
            if real and not MIN_MAGNITUDE <= abs(real.value) <= MAX_MAGNITUDE:
                limits = f"1e-{MAX_EXPONENT} to 1e{MAX_EXPONENT}"
                raise InputError(f"{name}{list(index)} must be 0 or of magnitude {limits}; got {float(real)}.")
        reals.append(tuple(entries))
        cells.append(tuple(map(_format_cell, entries)))
    return Matrix(tuple(cells), tuple(reals))


def _format_cell(entry: Real) -> str:
    """Return the decimal repr if it is exact or `entry` is irrational, and otherwise the fraction."""
    decimal = repr(float(entry)).removesuffix(".0")
    return decimal if entry.rounded or entry == Fraction(decimal) else str(entry.value)


def _convert_numeric_array(name: str, value: Any, dimensions: tuple[int, ...]) -> np.ndarray:
    """Return a finite boolean, integer or float array, without copying one that already is."""
    if isinstance(value, str | Matrix):
        return _convert_matrix(name, value).array
    array = _convert_array(name, value, dimensions)
    if array.dtype.kind not in "biuf":
        entries = np.ndenumerate(np.asarray(value, dtype=object))
        array = np.reshape([float(_convert_entry(name, *item)) for item in entries], array.shape)
    if array.dtype.kind == "f" and not (is_finite := np.isfinite(array)).all():
        index = tuple(map(int, np.unravel_index(is_finite.argmin(), array.shape)))
        raise InputError(f"{name}{list(index)} must be a finite real number; got {array[index]}.")
    return array


def _convert_picture(image: object) -> Picture:
    levels = np.atleast_3d(_convert_numeric_array("image", image, (2, 3)))
    height, width, channel_count = levels.shape
    if channel_count not in (1, 3, 4):
        raise InputError(f"image must have 1, 3 or 4 channels on its last axis; got shape {levels.shape}.")
    _check_pixel_count("image", width, height)
    low, high = levels.min(), levels.max()
    if low < 0 or high > 255:
        raise InputError(f"image must have values from 0 to 255; got values from {low} to {high}.")
    if levels.dtype.kind in "iu":
        pixels, unrounded = levels.astype(np.uint8), None
    else:
        # Rounding to 8 bits would raise the rank, so the unrounded values are factored.
        scaled = np.multiply(levels, 255 if high <= 1 else 1, dtype=float)
        pixels, unrounded = np.rint(scaled).astype(np.uint8), scaled[..., :3]
    return Picture(pixels[..., :3], pixels[..., 3] if channel_count == 4 else None, unrounded)


def _check_pixel_count(name: str, width: int, height: int) -> None:
    if not 0 < width * height <= MAX_PIXELS:
        raise InputError(f"{name} must have 1 to {MAX_PIXELS:,} pixels; got width {width} and height {height}.")


def _read_photo(name: str, source: FileSource | Image.Image) -> image_reader.DecodedImage:
    data = _encode_image(name, source) if isinstance(source, Image.Image) else _read_bytes(name, source)
    with _prefix_errors(name, source):
        return image_reader.read_image(data)


def _encode_image(name: str, image: Image.Image) -> bytes:
    """Encode as uncompressed TIFF, which preserves the bit depth and the colour profile for the reader."""
    _check_pixel_count(name, *image.size)
    try:
        image = ImageOps.exif_transpose(image)
        if image.has_transparency_data and image.mode != "LA":
            image = image.convert("RGBA")
        elif image.mode in ("HSV", "YCbCr", "LAB"):
            image = image.convert("RGB")
        image.save(buffer := io.BytesIO(), "TIFF", compression="raw")
    except (OSError, ValueError) as error:
        raise InputError(f"{name} is a Pillow image of mode {image.mode} that cannot be read: {error}.") from error
    return buffer.getvalue()


def _read_bytes(name: str, source: object) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"{name} must be a path or bytes; got {_describe_value(source)}.")
    try:
        with open(source, "rb") as file:  # noqa: PTH123
            return file.read(MAX_BYTES + 1)  # One extra byte lets the reader detect an oversized file.
    except OSError as error:
        raise InputError(f"{name}={_describe_value(source)} cannot be read: {error.strerror}.") from error
