"""The arrows, handles and fields of u, v and w."""

from ....maths.floats import Array
from ....rendering.controls import Choice, MatrixField
from ....rendering.marks import Arrow, Handle
from ....rendering.palette import BASIS, PROBE
from ....rendering.viewport import Mark
from ....text import _
from ..state import State

VECTOR_COLOURS = {"u": BASIS[0], "v": BASIS[1], "w": PROBE}


def get_tip(state: State, name: str) -> Array:
    return getattr(state, name).array[0]


def draw_draggable_vector(state: State, name: str) -> list[Mark]:
    position, colour = get_tip(state, name), VECTOR_COLOURS[name]
    description = _("Tip of the vector {name}").format(name=name)
    return [
        Arrow(position, colour, name, width=3.5),
        Handle(name, position, colour, description, shape="diamond" if name == "w" else "circle"),
    ]


def build_vector_field(state: State, name: str) -> MatrixField:
    return MatrixField(name, name, getattr(state, name), colours=(VECTOR_COLOURS[name],) * state.dimension)


def build_dimension_choice(state: State) -> Choice:
    return Choice("dimension", _("Where the vectors live"), str(state.dimension), {"2": _("2-D"), "3": _("3-D")})
