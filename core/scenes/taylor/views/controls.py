"""The controls for the formula and the point, which the fit and race views share."""

from ....numbers import serialise_number
from ....rendering.buttons import Presets
from ....rendering.context import Component
from ....rendering.controls import TextField
from ....rendering.layout import Row
from ....rendering.marks import Handle
from ....rendering.palette import FOREGROUND
from ....text import _
from ..model.terrain import Terrain
from ..samples import PRESETS
from ..state import State


def build_function_controls(state: State, terrain: Terrain, point_label: str) -> list[Component]:
    presets = {_(name): params for name, params in PRESETS.items()}
    point = TextField("at", point_label, state.position.text.replace(";", " "))
    return [
        TextField("f", "f(x, y)", state.formula.text),
        Presets(_("Pick a function"), presets, menu=True),
        Row([point, TextField("size", _("Map reaches ±"), serialise_number(terrain.half_width))]),
    ]


def build_point_handle(state: State, description: str) -> Handle:
    return Handle("at", state.point, FOREGROUND, description)
