"""A small grid of ratings as it is typed, or written in a link: `2 ? 4;5 5 3`."""

import math
import re

import numpy as np

from ...errors import InputError
from ...maths.holdout import Scale
from ...numbers import serialise_number
from ...text import _
from ..grid import split_grid
from ..matrix import read_number
from ..tokens import normalise_symbols, truncate_for_message
from .dataset import validate_scale

MAX_GRID_PEOPLE, MAX_GRID_ITEMS = 30, 12
_MAX_TEXT_LENGTH = 20 * MAX_GRID_PEOPLE * MAX_GRID_ITEMS
_MISSING_TOKENS = {"", "?", "_", ".", "x", "na", "n/a", "nan", "np.nan", "none", "null"}
_LONE_DASH = re.compile(r"(?<![^\s,;\[])[-—](?![^\s,;\]])")
_BOUND = r"(-?\d+(?:\.\d+)?(?:e-\d+)?)"
_SCALE = re.compile(rf"{_BOUND} ?(?:[ ~到至-]|to|, ) ?{_BOUND}")


def read_grid(text: str) -> np.ndarray:
    """Return shape (people, items), with NaN for a missing rating."""
    if len(text) > _MAX_TEXT_LENGTH:
        raise _create_size_error()
    rows = split_grid(_LONE_DASH.sub("?", normalise_symbols(text)))
    if not any(rows):
        raise InputError(_("Type a row for each person, such as 2 ? 4; 5 5 3."))
    if len(rows) > MAX_GRID_PEOPLE or max(map(len, rows)) > MAX_GRID_ITEMS:
        raise _create_size_error()
    for row_number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            message = _("Row {row} is not as long as row 1; write ? where there is no rating.")
            raise InputError(message.format(row=row_number))
    return np.array([[read_rating(cell) for cell in row] for row in rows])


def read_rating(text: str) -> float:
    """Return NaN for a missing rating, such as `?`, `-` or empty text."""
    if _LONE_DASH.sub("?", normalise_symbols(text)).strip().lower() in _MISSING_TOKENS:
        return math.nan
    try:
        return float(serialise_number(read_number(text)))
    except InputError:
        message = _("“{text}” is not a rating: type a number, or ? for none.")
        raise InputError(message.format(text=truncate_for_message(text))) from None


def serialise_grid(grid: np.ndarray) -> str:
    """The inverse of `read_grid`."""
    return ";".join(" ".join("?" if math.isnan(x) else serialise_number(x) for x in row) for row in grid)


def read_scale(text: str) -> Scale:
    """Parse text such as `1 5`, `1-5` or `0.5 to 5`."""
    match = _SCALE.fullmatch(" ".join(normalise_symbols(text[:100]).split()))
    low, high = (float(serialise_number(float(bound))) for bound in match.groups()) if match else (0, 0)
    return validate_scale(low, high)


def _create_size_error() -> InputError:
    message = _("A typed grid holds up to {people} people and {items} items; upload a larger one.")
    return InputError(message.format(people=MAX_GRID_PEOPLE, items=MAX_GRID_ITEMS))
