"""The lesson's URL parameters."""

from dataclasses import dataclass

from ...framework import codecs
from ...framework.params import Codec, param
from ...rendering.context import Point
from .samples import CLUSTER_AND_ARC

MIN_POINTS, MAX_POINTS, MAX_COORDINATE = 2, 40, 1000
LINEAR_METHODS, CURVED_METHODS = ("lda", "logistic"), ("bayes", "qda")

_POINTS = codecs.create_points_codec(MAX_POINTS, MIN_POINTS, MAX_COORDINATE)
CLASS_CODEC = Codec(lambda text: _POINTS.read(text.replace("\n", ";")), _POINTS.write)


@dataclass(frozen=True)
class State:
    a: tuple[Point, ...] = param("a", CLASS_CODEC, CLUSTER_AND_ARC["a"])
    b: tuple[Point, ...] = param("b", CLASS_CODEC, CLUSTER_AND_ARC["b"])
    view: str = param("view", codecs.create_choice_codec("compare", "form"), "compare")
    linear_method: str = param("linear", codecs.create_choice_codec(*LINEAR_METHODS), "lda")
    curved_method: str = param("curved", codecs.create_choice_codec(*CURVED_METHODS), "qda")
    active_class: str = param("add", codecs.create_choice_codec("a", "b"), "a")
    """The class to which a click adds a point."""
    show_gaussians: bool = param("gaussians", codecs.BOOLEAN, "false")
    boundary: str = param("boundary", codecs.create_choice_codec("curve", "line", "both"), "curve")
    """Whose decision regions the compare tab shows."""
