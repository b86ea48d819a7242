"""The lesson's URL parameters."""

from dataclasses import dataclass

from ...components.camera import declare_camera
from ...framework import codecs
from ...framework.params import param
from ...maths.matrix import Matrix
from ...maths.svd import svd
from ...readers.matrix import MAX_SIZE
from ...rendering.context import Point
from ...rendering.space import Camera
from ...runtime.cache import cached

VIEWS = ("moves", "pair", "factors", "layers", "compress", "inverse")

compute_cached_svd = cached(svd)


def _check_decomposable(matrix: Matrix) -> None:
    compute_cached_svd(matrix)


@dataclass(frozen=True)
class State:
    matrix: Matrix = param("A", codecs.create_matrix_codec(_check_decomposable), "1.5 0;1 1.25")
    view: str = param("view", codecs.create_choice_codec(*VIEWS), "moves")
    progress: float = param("step", codecs.create_number_codec(0, 3), "3")
    angle: float = param("angle", codecs.create_number_codec(0, 360), "70")
    requested_rank: int | None = param("k", codecs.make_optional(codecs.create_integer_codec(0, MAX_SIZE)), "")
    separate_signs: bool = param("separate", codecs.BOOLEAN, "false")
    previous_v1: Point | None = param("v", codecs.make_optional(codecs.create_point_codec()), "")
    """Keeps the sign of v₁ continuous during a drag."""
    show_grid: bool = param("grid", codecs.BOOLEAN, "false")
    camera: Camera = declare_camera()
