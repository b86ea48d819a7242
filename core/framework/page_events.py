"""The events that every lesson's page handles in the same way."""

from typing import Annotated

import msgspec

from .events import ControlEvent, Event, RequestParams
from .presentation import MAX_EXAMPLES, Bounds


class SetCell(ControlEvent, frozen=True, kw_only=True):
    """One cell of a MatrixField. The lesson receives a SetValue with the whole matrix."""

    matrix: str
    row: int
    column: int
    value: str


class SetParams(ControlEvent, frozen=True, kw_only=True):
    params: RequestParams


class ShowExample(ControlEvent, frozen=True, kw_only=True):
    number: Annotated[int, msgspec.Meta(ge=1, le=MAX_EXAMPLES)]


class Reset(ControlEvent, frozen=True):
    pass


class SetPresenting(ControlEvent, frozen=True, kw_only=True):
    enabled: bool


class RevealAnswer(ControlEvent, frozen=True):
    pass


class Advance(ControlEvent, frozen=True, kw_only=True):
    """From a presenter's clicker, or the buttons of a tour."""

    forward: bool


class SetTouring(ControlEvent, frozen=True, kw_only=True):
    enabled: bool


class Zoom(ControlEvent, frozen=True, kw_only=True):
    """Sets the visible region of the plane `panel`. With None, the lesson chooses it again."""

    panel: Annotated[str, msgspec.Meta(pattern=r"\A[^:;]{1,50}\Z")]
    bounds: Bounds | None


type PageEvent = (
    Event | SetCell | SetParams | ShowExample | Reset | SetPresenting | SetTouring | RevealAnswer | Advance | Zoom
)
