"""Ratings with their names and scale: limits, scale inference and the interpretation of 0."""

from dataclasses import dataclass

import numpy as np

from ...errors import InputError
from ...maths.holdout import Scale
from ...maths.ratings import Ratings
from ...numbers import format_count, format_number
from ...text import N_, _
from ..table import ParseNote, Table, TableTooLargeError, Usage

MAX_RATINGS = 500_000
MAX_NAMES = 50_000
_MAX_MAGNITUDE = 1e6
_MIN_SCALE_WIDTH = 1e-6
_DEFAULT_SCALE = (1.0, 5.0)

_ZERO_IS_MISSING = ParseNote(N_("Each 0 was read as “not rated”. If it is a rating, start the scale at 0."))
_ZERO_IS_A_RATING = ParseNote(N_("0 counts as a rating. If it means “not rated”, start the scale above 0."))


@dataclass(frozen=True, eq=False)
class RatingsDataset:
    ratings: Ratings
    scale: Scale
    people: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    """Either may be empty, if the ratings came without names."""
    notes: tuple[ParseNote, ...] = ()
    layout: str = "grid"
    table: Table | None = None
    """The source, with the roles and the notes of this reading."""
    usage: Usage | None = None


def apply_scale(ratings: Ratings, scale: Scale | None) -> tuple[Ratings, Scale, list[ParseNote]]:
    """Check `ratings` against `scale`, which is inferred if None. A 0 outside the scale is a missing rating."""
    check_shape(*ratings.shape)
    _check_count(len(ratings))
    if np.abs(ratings.values).max() > _MAX_MAGNITUDE:
        raise InputError(_("A rating is above a million; leave out columns that are not ratings."))
    low, high = scale or _infer_scale(ratings)
    notes = []
    if (zeros := ratings.values == 0).any() and not low <= 0 <= high:
        ratings, notes = ratings.select_entries(~zeros), [_ZERO_IS_MISSING]
        _check_count(len(ratings))
    elif zeros.any() and scale is None and low == 0:
        notes = [_ZERO_IS_A_RATING]
    if (out_of_range := (ratings.values < low) | (ratings.values > high)).any():
        message = _("A rating of {value} is off the scale of {low} to {high}; change one of them.")
        value = format_number(ratings.values[out_of_range.argmax()], 6)
        raise InputError(message.format(value=value, low=format_number(low), high=format_number(high)))
    return ratings, validate_scale(low, high), notes


def validate_scale(low: float, high: float) -> Scale:
    if not -_MAX_MAGNITUDE <= low <= high - _MIN_SCALE_WIDTH <= _MAX_MAGNITUDE:
        raise InputError(_("A scale is the lowest rating and then the highest, such as 1 to 5."))
    return low, high


def check_shape(person_count: int, item_count: int) -> None:
    if min(person_count, item_count) < 2:
        raise InputError(_("Give ratings from at least two people, of at least two items."))
    if max(person_count, item_count) > MAX_NAMES:
        message = _("There are more people or items than the limit of {limit}; keep fewer.")
        raise TableTooLargeError(message.format(limit=format_count(MAX_NAMES)))


def _check_count(count: int) -> None:
    if count < 2:
        raise InputError(_("At least two cells must hold a rating."))
    if count > MAX_RATINGS:
        message = _("There are {count} ratings, and the limit is {limit}; keep fewer.")
        raise TableTooLargeError(message.format(count=format_count(count), limit=format_count(MAX_RATINGS)))


def _infer_scale(ratings: Ratings) -> Scale:
    values, (person_count, item_count) = ratings.values, ratings.shape
    # Textbooks write 0 for "not rated". A grid with no other missing entry would leave nothing to predict.
    if len(values) == person_count * item_count and values.min() == 0 and len(np.unique(values)) > 2:
        values = values[values != 0]
    low, high = float(values.min()), float(values.max())
    if _DEFAULT_SCALE[0] <= low and high <= _DEFAULT_SCALE[1]:
        return _DEFAULT_SCALE
    return (low, high) if low < high else (min(low, 0), max(high, 1))
