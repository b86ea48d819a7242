"""3-D pictures, which Python projects, depth-sorts and shades, and the browser displays as SVG.

    primitives = [*build_axes(3), build_disc([u, v], 3, SKY), Arrow3D(u, BASIS[0], "u")]
    panel = Space("space", summary, primitives, state.camera, Extent.from_radius(3))

`core.components.camera` has the URL parameter and the Plotly download.
"""

from .camera import Camera, Extent
from .panel import Space
from .primitives import Arrow3D, Curve, Dots3D, Label3D, Patch, Polygon, Primitive, Quadric, Surface
from .shapes import build_axes, build_disc, build_ellipsoid, build_floor_grid

__all__ = [
    "Arrow3D",
    "Camera",
    "Curve",
    "Dots3D",
    "Extent",
    "Label3D",
    "Patch",
    "Polygon",
    "Primitive",
    "Quadric",
    "Space",
    "Surface",
    "build_axes",
    "build_disc",
    "build_ellipsoid",
    "build_floor_grid",
]
