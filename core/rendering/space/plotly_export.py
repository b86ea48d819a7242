"""A Space as an interactive Plotly page, which holds all that it needs."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..figure import escape_plotly_text
from ..palette import BACKGROUND, Colour
from .panel import Space
from .primitives import Arrow3D, Curve, Dots3D, Label3D, Polygon, Primitive, Quadric, Surface
from .strokes import list_outlines

type Trace = dict[str, object]

_EYE_DISTANCE = 1.9
_LIGHTING = {"ambient": 0.7, "diffuse": 0.6, "specular": 0.15}


def build_plotly_figure(space: Space) -> dict[str, object]:
    """Return `{"data": [...], "layout": {...}}`, in data units and in the light theme."""
    primitives = [*space.primitives, *list_outlines(space.primitives)]
    extent, half_size = space.extent, max(space.extent.half_size)
    scene: dict[str, object] = {
        f"{name}axis": {"range": [centre - half_size * unit, centre + half_size * unit]}
        for name, centre, unit in zip("xyz", extent.centre, extent.units, strict=True)
    }
    eye = space.camera.rotation[2] * _EYE_DISTANCE / space.camera.zoom
    scene |= {"aspectmode": "cube", "camera": {"eye": dict(zip("xyz", eye.tolist(), strict=True))}}
    title = escape_plotly_text(space.title or space.description)
    return {
        "data": [trace for primitive in primitives for trace in _build_traces(primitive)],
        "layout": {"scene": scene, "title": {"text": title}, "showlegend": False, "template": "plotly_white"},
    }


def render_plotly_page(space: Space) -> str:
    import plotly.io

    config = {"showSendToCloud": False, "displaylogo": False}
    return str(plotly.io.to_html(build_plotly_figure(space), config, include_plotlyjs=True))


def _build_traces(primitive: Primitive) -> Iterator[Trace]:
    match primitive:
        case Quadric(patches=patches, opacity=opacity):
            for patch in patches:
                yield _build_surface_trace(patch.grid, [patch.colour], 0, opacity)
        case Surface(grid=grid, colours=colours):
            low, high = primitive.z_range or (-np.inf, np.inf)
            face_colours = np.broadcast_to(np.asarray(primitive.colour_indices), np.subtract(grid.shape[:2], 1))
            visible_grid = np.where((low <= grid[..., 2:]) & (grid[..., 2:] <= high), grid, np.nan)
            yield _build_surface_trace(visible_grid, colours, np.pad(face_colours, (0, 1), mode="edge"), 1)
        case Polygon(corners=corners, colour=colour, opacity=opacity):
            fan = list(range(1, np.shape(corners)[0]))
            triangles = {"i": [0] * (len(fan) - 1), "j": fan[:-1], "k": fan[1:]}
            yield _build_trace("mesh3d", corners, **triangles, color=colour.light, opacity=opacity, hoverinfo="skip")
        case Curve(points=points):
            polylines = np.array(points, dtype=float, ndmin=3)
            yield _build_line_trace(np.pad(polylines, ((0, 0), (0, 1), (0, 0)), constant_values=np.nan), primitive)
        case Arrow3D(tip=tip, colour=colour):
            yield _build_line_trace(np.array([primitive.tail, tip]), primitive)
            yield from _build_traces(Dots3D(tip, colour, radius=1 + primitive.width, opacity=primitive.opacity))
            yield from _build_traces(Label3D(tip, primitive.label, colour))
        case Dots3D(points=points, colour=colour, radius=radius, opacity=opacity):
            marker = {"color": colour.light, "size": radius}
            yield _build_trace("scatter3d", np.reshape(points, (-1, 3)), mode="markers", marker=marker, opacity=opacity)
        case Label3D(position=position, text=text, colour=colour, size=size) if text:
            style = {"text": [escape_plotly_text(text)], "textfont": {"color": colour.light, "size": size}}
            yield _build_trace("scatter3d", np.reshape(position, (1, 3)), mode="text", **style)


def _build_line_trace(points: ArrayLike, line: Curve | Arrow3D) -> Trace:
    style = {"color": line.colour.light, "width": 2 * line.width, "dash": "dash" if line.dashed else "solid"}
    return _build_trace("scatter3d", np.reshape(points, (-1, 3)), mode="lines", line=style, opacity=line.opacity)


def _build_surface_trace(grid: ArrayLike, colours: Sequence[Colour], indices: ArrayLike, opacity: float) -> Trace:
    colour_scale = [
        ((index + end) / len(colours), colour.blend(BACKGROUND, 0.3).light)
        for index, colour in enumerate(colours)
        for end in (0, 1)
    ]
    return _build_trace(
        "surface",
        grid,
        surfacecolor=np.broadcast_to(indices, np.shape(grid)[:2]).tolist(),
        colorscale=colour_scale,
        cmin=-0.5,
        cmax=len(colours) - 0.5,
        showscale=False,
        opacity=opacity,
        lighting=_LIGHTING,
    )


def _build_trace(kind: str, points: ArrayLike, /, **style: object) -> Trace:
    x, y, z = np.moveaxis(np.asarray(points, dtype=float), -1, 0).tolist()
    return {"type": kind, "x": x, "y": y, "z": z, "name": "", **style}
