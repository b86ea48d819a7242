"""Codecs: how each type of value is parsed from, and written to, a URL or a field."""

import re
from collections.abc import Callable

import msgspec

from ..errors import InputError
from ..maths.matrix import Matrix
from ..numbers import format_number, serialise_number, serialise_row
from ..readers.matrix import read_matrix, read_number
from ..rendering.context import Point
from ..runtime.cache import cached
from ..runtime.sessions import Upload
from ..text import _
from .params import Codec

_read_matrix = cached(read_matrix)


def create_number_codec(low: float, high: float) -> Codec[float]:
    def parse_text(text: str) -> float:
        value = float(read_number(text))
        if not low <= value <= high:
            message = _("Give a number from {low} to {high}.")
            raise InputError(message.format(low=format_number(low), high=format_number(high)))
        return value

    return Codec(parse_text, serialise_number)


def create_integer_codec(low: int, high: int) -> Codec[int]:
    def parse_text(text: str) -> int:
        value = read_number(text)
        if value.denominator != 1 or not low <= value <= high:
            message = _("Give a whole number from {low} to {high}.")
            raise InputError(message.format(low=low, high=high))
        return int(value)

    return Codec(parse_text, str)


def create_choice_codec(*options: str) -> Codec[str]:
    options_by_key = {option.casefold(): option for option in options}

    def parse_text(text: str) -> str:
        if (option := options_by_key.get(text.strip().casefold())) is None:
            raise InputError(_("Choose one of: {options}.").format(options=", ".join(options)))
        return option

    return Codec(parse_text, str)


def create_text_codec(max_length: int) -> Codec[str]:
    def parse_text(text: str) -> str:
        if len(text) > max_length:
            raise InputError(_("Keep it to {limit} characters.").format(limit=f"{max_length:,}"))
        return text

    return Codec(parse_text, str)


def make_optional[T](codec: Codec[T]) -> Codec[T | None]:
    """Wrap `codec` so that empty text represents None."""
    return Codec(
        lambda text: codec.read(text) if text.strip() else None,
        lambda value: "" if value is None else codec.write(value),
    )


def create_matrix_codec(check: Callable[[Matrix], None] = lambda _matrix: None) -> Codec[Matrix]:
    """`check` raises InputError for a matrix that the lesson does not support."""

    def parse_text(text: str) -> Matrix:
        value = _read_matrix(text)
        check(value)
        return value

    return Codec(parse_text, lambda value: value.text)


def create_vector_codec(check: Callable[[Matrix], None] = lambda _row: None) -> Codec[Matrix]:
    """Accept a row or a column, and store it as a matrix of one row."""

    def parse_text(text: str) -> Matrix:
        value = _read_matrix(text)
        check_vector(value)
        row = value if value.shape[0] == 1 else value.transposed
        check(row)
        return row

    return Codec(parse_text, lambda value: value.text)


def check_vector(value: Matrix) -> None:
    if min(value.shape) > 1:
        raise InputError(_("A vector is one row or one column of numbers, such as 1 2."))


def create_point_codec(limit: float = 1e60) -> Codec[Point]:
    """Accept text such as `1 -0.5`, `1,2` or `(1/2, 3)`, with coordinates within ±`limit`."""
    return Codec(lambda text: _read_point(text, limit), serialise_row)


def create_points_codec(max_count: int, min_count: int = 0, limit: float = 1e6) -> Codec[tuple[Point, ...]]:
    """Accept text such as `1 2;3 4`, with coordinates within ±`limit`."""

    def parse_text(text: str) -> tuple[Point, ...]:
        pairs = [pair for pair in text.split(";") if pair.strip()]
        if not min_count <= len(pairs) <= max_count:
            message = _("This picture takes {fewest} to {most} points.")
            raise InputError(message.format(fewest=min_count, most=max_count))
        return tuple(_read_point(pair, limit) for pair in pairs)

    return Codec(parse_text, lambda value: ";".join(map(serialise_row, value)))


def create_upload_codec[T: Upload](upload_type: type[T]) -> Codec[T | None]:
    """For a private parameter, such as `param("_upload", create_upload_codec(Upload), "")`."""

    def parse_text(text: str) -> T:
        try:
            return msgspec.json.decode(text, type=upload_type)
        except msgspec.DecodeError:
            raise InputError(_("This lesson has no such setting.")) from None

    return make_optional(Codec(parse_text, lambda upload: msgspec.json.encode(upload).decode()))


_BOOLEAN_TEXT = create_choice_codec("true", "false")
BOOLEAN = Codec(lambda text: _BOOLEAN_TEXT.read(text) == "true", lambda value: "true" if value else "false")
_PLAIN_POINT = re.compile(" ".join([r"(-?[0-9]{1,9}(?:\.[0-9]{1,20})?)"] * 2))


def _read_point(text: str, limit: float) -> Point:
    # Every frame of a drag parses all points, in the form that `serialise_row` writes.
    plain_point = _PLAIN_POINT.fullmatch(text)
    entries = list(map(float, plain_point.groups())) if plain_point else read_matrix(text).array.ravel().tolist()
    if len(entries) != 2:
        raise InputError(_("A point is two numbers, such as 1 2."))
    if max(map(abs, entries)) > limit:
        raise InputError(_("Keep each coordinate within ±{limit}.").format(limit=format_number(limit)))
    return entries[0] + 0.0, entries[1] + 0.0  # never −0.0
