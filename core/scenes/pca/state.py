"""The URL parameters of the lesson."""

from dataclasses import dataclass

from ...components.camera import declare_camera
from ...components.tables.samples import SAMPLES
from ...components.tables.upload import TableState
from ...errors import InputError
from ...framework import codecs
from ...framework.params import Codec, param
from ...maths import exact
from ...maths.matrix import Matrix
from ...readers.table import Role
from ...readers.table.limits import MAX_COLUMNS
from ...rendering.context import Point
from ...rendering.space import Camera
from ...runtime.cache import cached
from ...text import _

UPLOAD = "upload"
TABLE_VIEWS = ("scores", "variables", "tables", "rebuild", "lda")
POINT_VIEWS = ("why", "steps")
RESULT_TABLES = ("eigenvalues", "loadings", "correlations", "contributions", "cos2", "covariance")
ROW_TABLES = ("row-contributions", "row-cos2")
MAX_POINTS = 60
MAX_AXES = 50
MAX_CHOSEN_COLUMNS = 50

_AXIS_CODEC = codecs.create_integer_codec(1, MAX_AXES)
_ROLE_LETTERS = {"m": Role.NUMBER, "c": Role.CLASS, "n": Role.NAME, "-": Role.IGNORED}


def _create_number_set_codec(high: int, max_count: int) -> Codec[frozenset[int]]:
    """Accept text such as `1 3`, with at most `max_count` numbers from 1 to `high`."""
    number_codec = codecs.create_integer_codec(1, high)
    return Codec(
        lambda text: frozenset(map(number_codec.read, text.replace(",", " ").split()[:max_count])),
        lambda numbers: " ".join(map(str, sorted(numbers))),
    )


def _read_roles(text: str) -> tuple[Role, ...]:
    if len(text) > 100 or not set(text) <= _ROLE_LETTERS.keys():
        raise InputError(_("Give one of m, c, n and - for each column."))
    return tuple(_ROLE_LETTERS[letter] for letter in text)


def _write_roles(roles: tuple[Role, ...]) -> str:
    letters = {role: letter for letter, role in _ROLE_LETTERS.items()}
    return "".join(letters[role] for role in roles)


@cached
def _check_covariance(matrix: Matrix) -> None:
    row_count, column_count = matrix.shape
    if row_count != column_count:
        message = _("A covariance matrix is square, but S is {rows}×{columns}.")
        raise InputError(message.format(rows=row_count, columns=column_count))
    for i, row in enumerate(matrix.reals):
        for j, entry in enumerate(row):
            if entry != matrix.reals[j][i]:
                message = _(
                    "A covariance matrix is symmetric, but entry ({i}, {j}) is {upper} and ({j}, {i}) is {lower}."
                )
                raise InputError(message.format(i=i + 1, j=j + 1, upper=matrix.cells[i][j], lower=matrix.cells[j][i]))
    signature = exact.compute_signature(matrix)
    if signature.negative:
        raise InputError(_("S has a negative eigenvalue, so it is not a covariance matrix: no variance is negative."))
    if not signature.positive:
        raise InputError(_("S is zero, so there is no variance to explain."))


_COLUMNS_CODEC = _create_number_set_codec(MAX_COLUMNS, MAX_CHOSEN_COLUMNS)
_COVARIANCE_CODEC = codecs.make_optional(codecs.create_matrix_codec(_check_covariance))
_TITLE_CODEC = codecs.create_text_codec(120)
_DEFAULT_POINTS = "0.5 1;1 2.5;1.5 1;2 2;2.5 3.5;3 2;3.5 3;4 4.5;4.5 3;5 4;6 5;6.5 4"


@dataclass(frozen=True)
class State(TableState):
    view: str = param("view", codecs.create_choice_codec(*TABLE_VIEWS, *POINT_VIEWS, "covariance"), "scores")
    scale: bool = param("scale", codecs.BOOLEAN, "true")

    data: str = param("data", codecs.create_choice_codec(*SAMPLES, UPLOAD), UPLOAD)
    """With nothing uploaded, UPLOAD shows the penguins."""
    roles: tuple[Role, ...] = param("roles", Codec(_read_roles, _write_roles), "")
    """Overrides the column roles of a sample. Those of an upload are in `upload`."""
    fill_gaps: bool = param("fill", codecs.BOOLEAN, "false")
    transform: str = param("transform", codecs.create_choice_codec("none", "log", "log1p"), "none")
    supplementary_columns: frozenset[int] = param("extra_columns", _COLUMNS_CODEC, "")
    """Column numbers count from 1, among all the columns of the table."""
    supplementary_rows: str = param("extra_rows", codecs.create_text_codec(2000), "")
    """Row names, row numbers, ranges and class labels, as typed."""

    x: int = param("x", _AXIS_CODEC, "1")
    y: int = param("y", _AXIS_CODEC, "2")
    z: int = param("z", codecs.create_integer_codec(0, MAX_AXES), "0")
    """`x`, `y` and `z` are component numbers, from 1. A `z` of 0 gives a 2-D plot."""
    camera: Camera = declare_camera()
    flipped: frozenset[int] = param("flip", _create_number_set_codec(MAX_AXES, MAX_AXES), "")
    colour_number: int | None = param("colour", codecs.make_optional(codecs.create_integer_codec(0, 10**6)), "")
    """A column's number, 0 for no colour, or None for the first class column."""
    labels: str = param("labels", codecs.create_choice_codec("none", "extremes", "all"), "none")
    title: str = param("title", _TITLE_CODEC, "")
    circle_title: str = param("circle_title", _TITLE_CODEC, "")
    show_arrows: bool = param("arrows", codecs.BOOLEAN, "true")
    arrow_columns: frozenset[int] = param("arrow_columns", _COLUMNS_CODEC, "")
    """If empty, the longest arrows are drawn."""
    show_ellipses: bool = param("ellipses", codecs.BOOLEAN, "true")
    show_scree: bool = param("scree", codecs.BOOLEAN, "false")
    result_table: str = param("table", codecs.create_choice_codec(*RESULT_TABLES, *ROW_TABLES), "eigenvalues")
    k: int = param("k", codecs.create_integer_codec(1, 10**4), "2")
    retained_ratio: float | None = param("kept", codecs.make_optional(codecs.create_number_codec(0, 1)), "")
    """If set, this fraction of the variance determines the component count, and `k` is ignored."""

    covariance: Matrix | None = param("S", _COVARIANCE_CODEC, "")
    saved_covariance: Matrix | None = param("_S", _COVARIANCE_CODEC, "")
    """Holds `covariance` while another tab is shown, since `S` in a link opens its own tab."""
    use_correlation: bool = param("correlation", codecs.BOOLEAN, "false")

    points: tuple[Point, ...] = param("points", codecs.create_points_codec(MAX_POINTS, min_count=2), _DEFAULT_POINTS)
    centre: bool = param("centre", codecs.BOOLEAN, "true")
    show_solution: bool = param("solution", codecs.BOOLEAN, "true")
    angle: float | None = param("angle", codecs.make_optional(codecs.create_number_codec(-180, 180)), "")
    """Of the user's line, in degrees. With None it follows PC1."""
    step: float = param("step", codecs.create_number_codec(0, 4), "2")
    previous_direction: Point = param("v", codecs.create_point_codec(1), "1 0")
    """Fixes the sign of PC1, so that it stays continuous during a drag."""

    @property
    def active_view(self) -> str:
        return "covariance" if self.covariance is not None and self.view in TABLE_VIEWS else self.view
