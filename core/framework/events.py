"""The events that a lesson handles. The browser sends each as JSON, tagged with its class name."""

import math
from dataclasses import replace
from typing import Annotated, Any

from msgspec import Meta, Struct

from ..errors import InputError
from ..numbers import serialise_number, serialise_row
from ..rendering.context import Point
from ..runtime.sessions import Upload
from ..text import _
from .params import apply_params, get_uploads

Name = Annotated[str, Meta(max_length=200)]
RequestParams = Annotated[dict[str, str], Meta(max_length=100)]
Index = Annotated[int, Meta(ge=0, le=10**6)]
Coordinate = Annotated[float, Meta(ge=-1e60, le=1e60)]
Distance = Annotated[float, Meta(ge=0, le=1e200)]


class ControlEvent(Struct, frozen=True, tag=True, kw_only=True):
    """`name` is that of the control or handle. `index` counts from 0 among those of one name."""

    name: Name = ""
    index: Index = 0

    def get_index(self, count: int) -> int:
        """Return `index`, checked, since the page that sent it may be out of date."""
        if self.index >= count:
            raise InputError(_("This lesson has no such setting."))
        return self.index


class SetValue(ControlEvent, frozen=True, kw_only=True):
    """From a field, slider, menu or toggle. `value` is untrusted text."""

    value: str


class Press(ControlEvent, frozen=True, kw_only=True):
    """From a Button."""


class PointerEvent(ControlEvent, frozen=True, kw_only=True):
    """All lengths are in the units of the plane."""

    position: tuple[Coordinate, Coordinate]
    snap_radius: Distance = 0
    grid_step: Distance = 0

    @property
    def free_point(self) -> Point:
        """`position`, rounded to the digits that the screen resolves."""
        digits = 2 - math.floor(math.log10(self.grid_step * 2)) if self.grid_step else 12
        return round(self.position[0], digits) + 0.0, round(self.position[1], digits) + 0.0

    @property
    def point(self) -> Point:
        """`free_point`, with each coordinate snapped to a grid line within `snap_radius`."""
        x, y = self.free_point
        return self._snap_to_grid(x), self._snap_to_grid(y)

    def _snap_to_grid(self, value: float) -> float:
        if not self.grid_step:
            return value
        line = float(serialise_number(round(value / self.grid_step) * self.grid_step))
        return line if abs(line - value) <= self.snap_radius else value


class Drag(PointerEvent, frozen=True):
    """A Handle, or the window of a Raster, was moved."""


class Click(PointerEvent, frozen=True):
    """Empty space was clicked, on a plane that has a `click` name."""


class Remove(ControlEvent, frozen=True):
    """A removable Handle was deleted."""


class FileUploaded(ControlEvent, frozen=True, kw_only=True):
    """From a FileInput or a PasteInput, once the server has the bytes."""

    upload: Upload


class RemoveUpload(ControlEvent, frozen=True):
    """From the page's Remove upload button."""


class AddSlide(ControlEvent, frozen=True, kw_only=True):
    """Sent to /deck from the Add to deck button of the lesson `path`."""

    path: Name
    params: RequestParams
    caption: str


type Event = SetValue | Press | Drag | Click | Remove | FileUploaded | RemoveUpload | AddSlide


class RecoverableInputError(InputError):
    """The event is refused, but `state` is adopted, since it lets the user correct the cause."""

    def __init__(self, message: str, state: object) -> None:
        super().__init__(message)
        self.state = state


def apply_event[State](state: State, event: Event) -> State:
    """The default handler: the parameter whose key is `event.name` takes the event's value."""
    match event:
        case SetValue(name=key, value=value):
            return apply_params(state, {key: value})
        case Drag(name=key) | Click(name=key):
            return apply_params(state, {key: serialise_row(event.point)})
        case RemoveUpload():
            cleared: dict[str, Any] = dict.fromkeys(get_uploads(state))
            return replace(state, **cleared)  # type: ignore[type-var]
        case FileUploaded():
            raise InputError(_("This lesson takes no files."))
    raise InputError(_("This lesson has no such setting."))
