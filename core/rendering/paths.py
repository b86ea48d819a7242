"""SVG path data, from points in pixels. orjson formats numbers ten times faster than `%` does."""

import numpy as np
import orjson

from ..maths.floats import Array

# Browsers stall on a dashed line millions of pixels long.
MAX_PIXEL_COORDINATE = 30_000


def build_path_data(pixels: Array, closed: bool = False) -> str:
    """Return the path data of one polyline (n, 2) or several (count, n, 2). A NaN splits a polyline."""
    if pixels.size == 0:
        return ""
    magnitude = np.abs(pixels).max()
    if np.isnan(magnitude):
        if pixels.ndim == 3:
            return "".join(build_path_data(polyline, closed) for polyline in pixels)
        polylines = np.split(pixels, np.flatnonzero(np.isnan(pixels).any(axis=1)))
        return "".join(build_path_data(polyline[~np.isnan(polyline).any(axis=1)], closed) for polyline in polylines)
    if magnitude > MAX_PIXEL_COORDINATE:
        pixels = _split_at_limits(pixels, closed)
    end = " Z" if closed else " "
    text = _format_rows(round_pixels(pixels).reshape(-1, 2 * pixels.shape[-2]))
    return f"M{text.replace('],[', end + 'M').replace(',', ' ')}{end}"


def build_polyline_data(pixels: list[complex], point_count: int) -> str:
    """Return `build_path_data` of points x + iy, in polylines of `point_count` each, without NumPy's overhead."""
    coordinates: list[float] = []
    for pixel in pixels:
        if not abs(pixel) <= MAX_PIXEL_COORDINATE:
            return build_path_data(np.array([(z.real, z.imag) for z in pixels]).reshape(-1, point_count, 2))
        coordinates += pixel.real, pixel.imag
    return ("M" + "%.1f %.1f " * point_count) * (len(pixels) // point_count) % tuple(coordinates)


def round_pixels(pixels: Array) -> Array:
    """Prepare finite points (..., 2) for the functions below."""
    clamped = np.minimum(np.maximum(pixels, -MAX_PIXEL_COORDINATE), MAX_PIXEL_COORDINATE)
    return np.ascontiguousarray(clamped.round(1), dtype=float)


def format_polylines(polylines: list[Array]) -> str:
    """Return the path data of `polylines`, each of which is flat: x, y, x, y, …"""
    return "M" + _format_rows(polylines).replace("],[", "M")


def format_polygons(rounded_pixels: Array) -> list[str]:
    """Return the path data of each polygon (count, n, 2)."""
    if not len(rounded_pixels):
        return []
    return [f"M{numbers}Z" for numbers in _format_rows(rounded_pixels.reshape(len(rounded_pixels), -1)).split("],[")]


def _split_at_limits(pixels: Array, closed: bool) -> Array:
    """Insert a point wherever a coordinate passes ±MAX_PIXEL_COORDINATE, so that clamping moves no visible part."""
    points = pixels.clip(-1e300, 1e300)
    if closed:
        points = np.concatenate([points, points[..., :1, :]], axis=-2)
    starts, ends = points[..., :-1, None, :], points[..., 1:, None, :]
    # Each crossing is measured from the nearer end, which keeps it accurate if the other is very distant.
    is_reversed = np.abs(starts).max(axis=-1, keepdims=True) > np.abs(ends).max(axis=-1, keepdims=True)
    origins, steps = np.where(is_reversed, ends, starts), np.where(is_reversed, starts - ends, ends - starts)
    with np.errstate(all="ignore"):
        fractions = (np.array([[-1], [1]]) * MAX_PIXEL_COORDINATE - origins) / steps
    fractions = np.sort(np.nan_to_num(fractions).clip(0, 1).reshape(*steps.shape[:-2], 4, 1), axis=-2)
    crossings = origins + np.where(is_reversed, np.flip(fractions, axis=-2), fractions) * steps
    segments = np.concatenate([starts, crossings], axis=-2).reshape(*points.shape[:-2], -1, 2)
    result = round_pixels(np.concatenate([segments, points[..., -1:, :]], axis=-2))
    if result.ndim == 2:
        result = result[np.append(True, np.diff(result, axis=0).any(axis=1))]
    return result


def _format_rows(rows: Array | list[Array]) -> str:
    """Return the JSON of `rows` without its outer brackets, so that `],[` separates them."""
    return orjson.dumps(rows, option=orjson.OPT_SERIALIZE_NUMPY)[2:-2].decode()
