"""The lesson's URL parameters."""

from dataclasses import dataclass

from ...errors import InputError
from ...framework import codecs
from ...framework.params import param
from ...maths.matrix import Matrix
from ...readers.matrix import read_matrix
from ...rendering.context import Point
from ...text import _

MAX_ITERATIONS = 20
_DEFAULT_MATRIX = "1.5 1;0.5 1"


def _check_shape(matrix: Matrix) -> None:
    if matrix.shape != (2, 2):
        message = _("This matrix is {rows}×{columns}: the plane needs a 2×2 one, such as 2 1; 0 3.")
        raise InputError(message.format(rows=matrix.shape[0], columns=matrix.shape[1]))


def _check_square(matrix: Matrix) -> None:
    if not matrix.shape[0] == matrix.shape[1] > 2:
        _check_shape(matrix)


@dataclass(frozen=True)
class State:
    A: Matrix = param("A", codecs.create_matrix_codec(_check_square), _DEFAULT_MATRIX)
    """Always 2×2: `__post_init__` moves a larger one to `larger_matrix`."""
    larger_matrix: Matrix | None = param("larger", codecs.make_optional(codecs.create_matrix_codec(_check_square)), "")
    """A matrix that was given for A, and is offered to /eigen."""
    B: Matrix = param("B", codecs.create_matrix_codec(_check_shape), "0 -1;1 0")
    view: str = param("view", codecs.create_choice_codec("move", "steps", "orbit", "related", "compose"), "move")
    probe: Point | None = param("x", codecs.make_optional(codecs.create_point_codec()), "")
    time: float = param("t", codecs.create_number_codec(0, 1), "1")
    half_turn_motion: str = param("motion", codecs.create_choice_codec("flip", "turn"), "flip")
    fan_visible: bool = param("fan", codecs.BOOLEAN, "true")
    eigenlines_visible: bool = param("eigenlines", codecs.BOOLEAN, "true")
    grid_visible: bool = param("grid", codecs.BOOLEAN, "false")
    circle_visible: bool = param("circle", codecs.BOOLEAN, "false")
    area_visible: bool = param("area", codecs.BOOLEAN, "false")
    probe_override: bool | None = param("probe", codecs.make_optional(codecs.BOOLEAN), "")
    """Whether the probe is visible. With None, it is visible if `probe` is set."""
    trace_map_visible: bool = param("map", codecs.BOOLEAN, "false")
    picture_visible: bool = param("picture", codecs.BOOLEAN, "false")
    diagonalisation_time: float = param("step", codecs.create_number_codec(0, 3), "3")
    iteration_count: int = param("n", codecs.create_integer_codec(0, MAX_ITERATIONS), "8")
    relation: str = param("f", codecs.create_choice_codec("square", "inverse", "transpose", "shift"), "square")
    shift: float = param("c", codecs.create_number_codec(-3, 3), "1")
    product_time: float = param("moves", codecs.create_number_codec(0, 2), "2")
    previous_eigenvectors: tuple[Point, ...] = param("v", codecs.create_points_codec(max_count=2), "")
    """Those of the previous frame, so that a drag neither negates nor swaps them."""

    def __post_init__(self) -> None:
        if self.A.shape != (2, 2):
            object.__setattr__(self, "larger_matrix", self.A)
            object.__setattr__(self, "A", read_matrix(_DEFAULT_MATRIX))

    @property
    def probe_visible(self) -> bool:
        return self.probe is not None if self.probe_override is None else self.probe_override
