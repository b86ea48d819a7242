"""The lesson's URL parameters."""

from dataclasses import dataclass, field, replace

from ...components.camera import declare_camera
from ...errors import InputError
from ...framework import codecs
from ...framework.params import Codec, param
from ...maths.level_sets import LevelSet
from ...maths.matrix import Matrix
from ...maths.quadratic import QuadraticForm, quadratic_form
from ...readers.matrix import read_matrix
from ...readers.polynomial import is_polynomial, read_equation
from ...rendering.space import Camera
from ...runtime.cache import cached
from ...text import _

_DEFAULT_CAMERA = Camera(azimuth=-25, elevation=22)
MAX_SPAN = 1e50
SLIDER_CELLS = {"a": [(0, 0)], "b": [(0, 1), (1, 0)], "c": [(1, 1)]}
"""The (row, column) indices that each coefficient slider sets."""


@dataclass(frozen=True)
class FormInput:
    """A matrix or a polynomial. `text` is kept, since no matrix cell could hold (x + πy)² exactly."""

    text: str
    matrix: Matrix = field(compare=False)
    form: QuadraticForm = field(compare=False)
    level_text: str = ""
    """The constant of a typed equation, until State moves it to `level`."""


@cached
def _read_form_input(text: str) -> FormInput:
    if is_polynomial(text):
        equation = read_equation(text)
        return FormInput(equation.form_text, equation.matrix, quadratic_form(equation.matrix), equation.level_text)
    matrix = read_matrix(text)
    row_count, column_count = matrix.shape
    if row_count != column_count:
        message = _("This matrix is {rows}×{columns}: xᵀAx needs a square one, such as 2 1; 1 2.")
        raise InputError(message.format(rows=row_count, columns=column_count))
    return FormInput(matrix.text, matrix, quadratic_form(matrix))


def _check_level(matrix: Matrix) -> None:
    if matrix.shape != (1, 1):
        raise InputError(_("The level is one number, such as 36."))


@dataclass(frozen=True)
class State:
    source: FormInput = param("A", Codec(_read_form_input, lambda source: source.text), "2 0.5;0.5 1")
    view: str = param("view", codecs.create_choice_codec("surface", "circle"), "surface")
    angle: float = param("angle", codecs.create_number_codec(0, 360), "70")
    span: float = param("span", codecs.create_number_codec(0, MAX_SPAN), "0")
    """The sliders' limit, locked while they shrink the matrix. 0 fits it to the matrix."""
    level: Matrix | None = param("level", codecs.make_optional(codecs.create_matrix_codec(_check_level)), "")
    """A 1×1 Matrix, so that 1/3 stays exact."""
    show_contours: bool = param("contours", codecs.BOOLEAN, "false")
    camera: Camera = declare_camera(_DEFAULT_CAMERA)

    def __post_init__(self) -> None:
        if self.source.level_text:
            object.__setattr__(self, "level", read_matrix(self.source.level_text))
            object.__setattr__(self, "source", replace(self.source, level_text=""))

    @property
    def level_set(self) -> LevelSet | None:
        return LevelSet(self.source.form, self.level.reals[0][0]) if self.level else None
