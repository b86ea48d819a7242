"""The lesson's URL parameters."""

from dataclasses import dataclass

from ...components.camera import declare_camera
from ...errors import InputError
from ...framework import codecs
from ...framework.params import param
from ...maths.matrix import Matrix
from ...readers.matrix import MAX_SIZE
from ...rendering.space import Camera
from ...text import _

MAX_ITERATIONS = 40
DEFAULT_CAMERA = Camera(azimuth=-25, elevation=22)
_VIEWS = ("space", "spectrum", "reduce", "powers", "markov")


def _check_square(matrix: Matrix) -> None:
    row_count, column_count = matrix.shape
    if row_count != column_count:
        message = _("This matrix is {rows}×{columns}: eigenvalues need a square one, such as 2 1 0; 1 2 0; 0 0 3.")
        raise InputError(message.format(rows=row_count, columns=column_count))


def _check_non_zero(vector: Matrix) -> None:
    if not any(vector.reals[0]):
        raise InputError(_("The zero vector has no direction: give at least one entry that is not 0."))


def _check_weights(vector: Matrix) -> None:
    if not any(vector.reals[0]) or min(vector.reals[0]) < 0:
        raise InputError(_("A distribution has no negative entry, and at least one that is positive."))


@dataclass(frozen=True)
class State:
    A: Matrix = param("A", codecs.create_matrix_codec(_check_square), "1 0 0;-0.5 1.5 0.5;-1 1 1")
    view: str = param("view", codecs.create_choice_codec(*_VIEWS), "space")
    time: float = param("t", codecs.create_number_codec(0, 1), "1")
    lines_visible: bool = param("lines", codecs.BOOLEAN, "true")
    planes_visible: bool = param("planes", codecs.BOOLEAN, "false")
    axes_visible: bool = param("axes", codecs.BOOLEAN, "false")
    camera: Camera = declare_camera(DEFAULT_CAMERA)
    eigenvalue_number: int = param("k", codecs.create_integer_codec(1, MAX_SIZE), "1")
    reduction_step: int = param("step", codecs.create_integer_codec(0, MAX_SIZE), str(MAX_SIZE))
    start_vector: Matrix | None = param("x", codecs.make_optional(codecs.create_vector_codec(_check_non_zero)), "")
    iteration_count: int = param("n", codecs.create_integer_codec(0, MAX_ITERATIONS), "12")
    start_weights: Matrix | None = param("p", codecs.make_optional(codecs.create_vector_codec(_check_weights)), "")
    preferred_sums: str = param("sums", codecs.create_choice_codec("columns", "rows"), "columns")

    def __post_init__(self) -> None:
        size = self.A.shape[0]
        for vector in (self.start_vector, self.start_weights):
            if vector and vector.shape[1] != size:
                message = _("This vector has length {length}, but A is {size}×{size}: give it length {size}.")
                raise InputError(message.format(length=vector.shape[1], size=size))
