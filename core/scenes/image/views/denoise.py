"""The Denoise tab: a low rank removes added noise."""

from ....framework.lesson import Scene
from ....rendering.controls import Slider
from ....rendering.layout import Column
from ....runtime import Context
from ....text import _
from ..model import add_measurements, build_model
from ..state import MAX_NOISE, State
from .charts import build_error_chart, build_spectrum_chart
from .controls import assemble_scene
from .rasters import build_comparison


def build_scene(state: State, context: Context) -> Scene:
    model = add_measurements(build_model(state, context))
    chart = Column([build_error_chart(model), build_spectrum_chart(model)])
    slider = Slider("noise", _("Noise"), state.noise, 1, MAX_NOISE, 1)
    return assemble_scene(state, model, [build_comparison(model), chart], [slider])
