"""Data points that can be dragged, added and removed."""

from collections.abc import Iterable, Sequence

from numpy.typing import ArrayLike

from ..framework.events import Click, Drag, Remove
from ..rendering.context import Point
from ..rendering.marks import Handle
from ..rendering.palette import Colour
from ..text import _


def build_point_handles(points: Iterable[ArrayLike], colour: Colour) -> list[Handle]:
    """Handles named "point", each with its index."""
    description = _("Point {number}")
    return [
        Handle("point", position, colour, description.format(number=index + 1), solid=True, removable=True, index=index)
        for index, position in enumerate(points)
    ]


def edit_points(points: Sequence[Point], event: Drag | Click | Remove) -> list[Point]:
    """Return `points` with one moved (Drag), appended (Click) or deleted (Remove)."""
    if isinstance(event, Click):
        return [*points, event.point]
    index = event.get_index(len(points))
    return [*points[:index], *([event.point] if isinstance(event, Drag) else []), *points[index + 1 :]]
