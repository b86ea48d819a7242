"""The picture of each topic: the student's answers and, once `revealed`, the correct ones."""

from collections.abc import Callable

from .....rendering.context import Component
from . import definiteness, eigen, energy, least_squares, pca, svd, vectors

PANEL_BUILDERS: dict[str, Callable[..., list[Component]]] = {
    "vectors": vectors.build_panels,
    "eigen": eigen.build_panels,
    "eigen-3x3": eigen.build_panels,
    "definiteness": definiteness.build_panels,
    "svd": svd.build_panels,
    "energy": energy.build_panels,
    "pca": pca.build_panels,
    "least-squares": least_squares.build_panels,
}
