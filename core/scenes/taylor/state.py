"""The URL parameters of the lesson."""

import re
from dataclasses import dataclass, field

from ...components.camera import create_camera_codec
from ...errors import InputError
from ...framework import codecs
from ...framework.params import Codec, param
from ...maths.calculus.function import Function, Point, compile_function
from ...maths.calculus.program import VARIABLES
from ...maths.matrix import Matrix
from ...readers.expression import read_expression
from ...readers.tokens import normalise_symbols
from ...rendering.space import Camera
from ...runtime.cache import cached
from ...text import _

MAX_STEPS = 200
MAX_MATRIX_SIZE = 5
MAX_COORDINATE = 1e6
RULES = ("dot", "form", "hessian", "residual", "determinant")
_LEFT_HAND_SIDE = re.compile(r"\s*(?:z|f\s*(?:\(\s*x\s*,\s*y\s*\))?)\s*=", re.IGNORECASE)
_VECTOR_CODEC = codecs.make_optional(codecs.create_matrix_codec(codecs.check_vector))


@dataclass(frozen=True)
class Formula:
    text: str
    function: Function = field(compare=False)


@cached
def _read_formula(text: str) -> Formula:
    if match := _LEFT_HAND_SIDE.match(normalise_symbols(text[:40])):
        text = normalise_symbols(text)[match.end() :]
    return Formula(text.strip(), compile_function(read_expression(text, VARIABLES)))


def _check_point(matrix: Matrix) -> None:
    codecs.create_point_codec(MAX_COORDINATE).read(matrix.text)


def _check_matrix_size(matrix: Matrix) -> None:
    if max(matrix.shape) > MAX_MATRIX_SIZE:
        message = _("These checks take at most {limit} rows and {limit} columns.")
        raise InputError(message.format(limit=MAX_MATRIX_SIZE))


def get_vector_lengths(matrix: Matrix) -> dict[str, int]:
    return {"x": matrix.shape[1], "w": matrix.shape[1], "b": matrix.shape[0]}


@dataclass(frozen=True)
class State:
    formula: Formula = param("f", Codec(_read_formula, lambda formula: formula.text), "sin(x) + cos(y)")
    position: Matrix = param("at", codecs.create_matrix_codec(_check_point), "-2.1 -2.7")
    """A Matrix, so that π/2 stays exact. `point` is the same in floats."""
    view: str = param("view", codecs.create_choice_codec("fit", "race", "rules"), "fit")
    half_width: float = param("size", codecs.create_number_codec(1e-3, MAX_COORDINATE), "5")
    radius_fraction: float = param("radius", codecs.create_number_codec(0.01, 0.6), "0.25")
    """The radius of the neighbourhood, divided by the half-width of the map."""
    azimuth_degrees: float = param("turn", codecs.create_number_codec(-180, 180), "-30")
    """Sets the view unless there is a `camera`."""
    camera: Camera | None = param("camera", codecs.make_optional(create_camera_codec()), "")
    show_classes: bool = param("classes", codecs.BOOLEAN, "false")
    show_slice: bool = param("slice", codecs.BOOLEAN, "false")
    close_up: bool = param("close", codecs.BOOLEAN, "false")
    learning_rate: float = param("rate", codecs.create_number_codec(1e-12, 1e6), "0.3")
    max_steps: int = param("n", codecs.create_integer_codec(0, MAX_STEPS), str(MAX_STEPS))
    matrix: Matrix = param("A", codecs.create_matrix_codec(_check_matrix_size), "2 1;0 3")
    x: Matrix | None = param("x", _VECTOR_CODEC, "")
    w: Matrix | None = param("w", _VECTOR_CODEC, "")
    b: Matrix | None = param("b", _VECTOR_CODEC, "")
    rule: str = param("rule", codecs.create_choice_codec(*RULES), "form")
    relative_step: float = param("h", codecs.create_number_codec(1e-14, 1), "0.001")

    def __post_init__(self) -> None:
        for name, length in get_vector_lengths(self.matrix).items():
            if (vector := getattr(self, name)) and vector.array.size != length:
                message = _("A is {rows}×{columns}, so {name} must have length {length}.")
                row_count, column_count = self.matrix.shape
                raise InputError(message.format(rows=row_count, columns=column_count, name=name, length=length))

    @property
    def point(self) -> Point:
        x, y = self.position.array.ravel().tolist()
        return x, y
