"""Everything that the live view asks of the server."""

from functools import partial
from importlib.metadata import distribution

from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from ..paths import ASSETS
from ..runtime import Runtime
from .socket import FrameServer
from .transfers import serve_download, serve_upload

_PLOTLY_DIRECTORY = str(distribution("plotly").locate_file("plotly/package_data"))


def build_routes(runtime: Runtime, base_path: str = "") -> list[BaseRoute]:
    routes = [
        WebSocketRoute("/frames", FrameServer(runtime).serve_socket),
        Route("/upload/{upload_id}", partial(serve_upload, runtime), methods=["POST"]),
        Route("/download/{name}", partial(serve_download, runtime), methods=["POST"]),
        Mount("/plotly", StaticFiles(directory=_PLOTLY_DIRECTORY)),
        Mount("/cards", StaticFiles(directory=ASSETS / "cards")),
        Mount("/", StaticFiles(directory=ASSETS / "live")),
    ]
    return [Mount(f"{base_path}/live", routes=routes)]
