"""The URL parameters of /least-squares."""

from dataclasses import dataclass
from functools import cached_property

from ...components.tables.upload import TableState
from ...errors import InputError
from ...framework import codecs
from ...framework.params import Codec, param
from ...maths.matrix import Matrix
from ...maths.polynomial_fit import MAX_DEGREE
from ...rendering.context import Point
from ...text import _
from .samples import TREND_POINTS

MAX_POINTS = 40
MAX_COLUMNS = 100
MIN_SIGMA = 0.001
_DEFAULT_B = (2, 3, 2, 1) * 3


def _read_column_numbers(text: str) -> tuple[int, ...]:
    tokens = [] if text == "none" else text.split()
    if len(tokens) > MAX_COLUMNS:
        raise InputError(_("Fit at most {limit} columns.").format(limit=MAX_COLUMNS))
    return tuple(sorted(set(map(codecs.create_integer_codec(1, MAX_COLUMNS).read, tokens))))


_COLUMN_NUMBERS = Codec(_read_column_numbers, lambda numbers: " ".join(map(str, numbers)) or "none")


@dataclass(frozen=True)
class State(TableState):
    view: str = param("view", codecs.create_choice_codec("system", "pseudo", "noise", "fit", "table"), "system")
    A: Matrix = param("A", codecs.create_matrix_codec(), "1 -1;1 2;2 1")
    b: Matrix | None = param("b", codecs.make_optional(codecs.create_vector_codec()), "")
    """None selects a default with one entry for each row of A."""
    trial_x: Point | None = param("x", codecs.make_optional(codecs.create_point_codec(1e50)), "")
    """A candidate that the user compares with the least-squares solution."""
    requested_picture: str | None = param(
        "picture", codecs.make_optional(codecs.create_choice_codec("rows", "columns", "both")), ""
    )
    azimuth: float = param("turn", codecs.create_number_codec(0, 360), "0")

    sigma: float = param("sigma", codecs.create_number_codec(MIN_SIGMA, 1), "0.15")
    truncated: bool = param("cut", codecs.BOOLEAN, "false")
    true_x: Point = param("truth", codecs.create_point_codec(1000), "0.5 1")
    noise: Point = param("e", codecs.create_point_codec(1000), "-0.1 0.25")

    points: tuple[Point, ...] = param(
        "points", codecs.create_points_codec(MAX_POINTS, min_count=1, limit=1000), TREND_POINTS
    )
    degree: int = param("degree", codecs.create_integer_codec(0, MAX_DEGREE), "1")

    show_sample: bool = param("sample", codecs.BOOLEAN, "false")
    """Whether the built-in table is shown even though there is an upload."""
    response: int | None = param("y", codecs.make_optional(codecs.create_integer_codec(1, MAX_COLUMNS)), "")
    predictors: tuple[int, ...] | None = param("columns", codecs.make_optional(_COLUMN_NUMBERS), "")
    """Like `response`, numbers of numeric columns from 1, so that no URL holds a column name."""
    intercept: bool = param("intercept", codecs.BOOLEAN, "true")

    def __post_init__(self) -> None:
        if self.b and self.b.shape[1] != self.A.shape[0]:
            message = _("b has length {length} but A has height {height}: give b one entry a row.")
            raise InputError(message.format(length=self.b.shape[1], height=self.A.shape[0]))

    @property
    def picture(self) -> str:
        """`requested_picture` or, by default, the one that can be dragged for this shape of A."""
        row_count, column_count = self.A.shape
        return self.requested_picture or ("rows" if column_count == 2 != row_count else "columns")

    @cached_property
    def target(self) -> Matrix:
        """b or its default, with shape (1, row count of A)."""
        return self.b or Matrix.from_rows([_DEFAULT_B[: self.A.shape[0]]])
