"""The Compare tab: the approximation and the original, under a wipe."""

from ....framework.lesson import Scene
from ....rendering.context import Component
from ....rendering.layout import Column, Row
from ....runtime import Context
from ..model import add_measurements, build_model
from ..state import State
from .basis import build_basis_panels
from .charts import build_optional_spectrum
from .controls import assemble_scene
from .rasters import build_comparison
from .sizes import build_size_chart


def build_scene(state: State, context: Context) -> Scene:
    model = build_model(state, context)
    shows_basis = model.options.uses_blocks and not state.shows_spectrum
    model = add_measurements(model, with_curves=shows_basis)
    panels: list[Component] = [build_comparison(model), *build_optional_spectrum(state, model)]
    if shows_basis:
        panels.append(Column([Row(build_basis_panels(model), weight=0.8), build_size_chart(model)], weight=1.4))
    return assemble_scene(state, model, panels)
