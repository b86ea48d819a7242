"""One module for each tab."""

from ....framework.lesson import Scene
from ....runtime import Context
from ..state import State
from . import compare, denoise, error, layers, sizes, zoom

_TABS = {"compare": compare, "zoom": zoom, "error": error, "layers": layers, "sizes": sizes, "denoise": denoise}


def build_scene(state: State, context: Context) -> Scene:
    return _TABS[state.view].build_scene(state, context)
