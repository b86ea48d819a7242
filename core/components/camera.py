"""The `camera` URL parameter of a 3-D view, and its Plotly download.

    State:  camera: Camera = declare_camera()
    Scene:  Scene([Space("space", summary, primitives, state.camera, extent)], exports=[build_plotly_button()])
    Lesson: downloads=create_plotly_downloads(build_scene)

The browser sends `SetValue(name="camera")`, which `apply_event` handles.
"""

from collections.abc import Callable, Iterable, Iterator

from ..errors import InputError
from ..framework.lesson import File, Scene
from ..framework.params import Codec, param
from ..readers.matrix import read_matrix
from ..rendering.buttons import DownloadButton
from ..rendering.context import Component
from ..rendering.layout import Column, Row
from ..rendering.space import Camera, Space
from ..rendering.space.camera import MAX_ZOOM, MIN_ZOOM
from ..rendering.space.plotly_export import render_plotly_page
from ..runtime import Context
from ..text import _

_DEFAULT_CAMERA = Camera()


def create_camera_codec(default: Camera = _DEFAULT_CAMERA) -> Codec[Camera]:
    """Accept `azimuth elevation zoom`, such as `-60 24 1`. The zoom is optional, and empty text is `default`."""

    def parse_text(text: str) -> Camera:
        if not text.strip():
            return default
        values = read_matrix(text).array.ravel().tolist()
        if len(values) == 2:
            values.append(1.0)
        if len(values) != 3 or abs(values[1]) > 90 or not MIN_ZOOM <= values[2] <= MAX_ZOOM:
            message = _("A camera is an azimuth, an elevation from −90 to 90, and a zoom from {low} to {high}.")
            raise InputError(message.format(low=f"{MIN_ZOOM:g}", high=f"{MAX_ZOOM:g}"))
        azimuth, elevation, zoom = values
        return Camera(round((azimuth + 180) % 360 - 180, 6), elevation, zoom)

    return Codec(parse_text, lambda camera: camera.text)


def declare_camera(default: Camera = _DEFAULT_CAMERA) -> Camera:
    """Declare the `camera` field of a State."""
    return param("camera", create_camera_codec(default), "")


def build_plotly_button() -> DownloadButton:
    return DownloadButton("plotly", _("Download Plotly figure"))


def create_plotly_downloads[State](
    build_scene: Callable[[State, Context], Scene],
) -> dict[str, Callable[[State, Context], File]]:
    """Return the entry of `Lesson.downloads` that saves the scene's first Space as one offline HTML file."""

    def build_file(state: State, context: Context) -> File:
        space = next(_find_spaces(build_scene(state, context).panels), None)
        if space is None:
            raise InputError(_("This lesson has no such download."))
        return File(f"{space.name}-plotly.html", render_plotly_page(space).encode())

    return {"plotly": build_file}


def _find_spaces(components: Iterable[Component]) -> Iterator[Space]:
    for component in components:
        if isinstance(component, Space):
            yield component
        elif isinstance(component, Row | Column):
            yield from _find_spaces(component.children)
