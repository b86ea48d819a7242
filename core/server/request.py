"""What the browser sends. The server keeps no lesson state, so each request carries all of it."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from ..deck import DECK_PAGE
from ..framework.events import Name, RequestParams
from ..framework.lesson import Lesson
from ..framework.page_events import PageEvent
from ..framework.params import PRIVATE_PREFIX
from ..runtime.sessions import Token
from ..scenes.catalogue import COURSE

MAX_REQUEST_BYTES = 700_000

Pixels = Annotated[float, Meta(ge=1, le=10_000)]
Edge = Annotated[float, Meta(ge=-1e200, le=1e200)]


class Request(Struct, frozen=True):
    path: Name
    session: Token
    params: RequestParams = {}
    upload_ids: Annotated[list[Token], Meta(max_length=100)] = []
    """Every upload that the tab uses, in any lesson."""
    event: PageEvent | None = None
    lang: Name = "en"
    base_url: Annotated[str, Meta(pattern=r"\Ahttps?://\S{1,500}/\Z")] = "http://localhost:8501/"
    moving: bool = False
    error: tuple[Name, int, str] | None = None
    """An error that is still to be shown: a control's name and index, and the message."""
    dark: bool = False
    pixel_ratio: Annotated[float, Meta(ge=0.1, le=10)] = 1
    window_width: Pixels = 1366
    sizes: dict[Name, tuple[Pixels, Pixels]] = {}
    locked_bounds: dict[Name, tuple[Edge, Edge, Edge, Edge]] = {}
    cached_keys: dict[Name, Name] = {}
    skip_slow_figures: bool = False
    saving: bool = False
    stage_only: bool = False
    """During a drag, most frames leave out the text around the picture, which is costly to lay out."""

    def __post_init__(self) -> None:
        if self.path not in COURSE and self.path != DECK_PAGE.path:
            raise ValueError(f"path {self.path!r} names no lesson")
        if any(not (a < b and c < d) for a, b, c, d in self.locked_bounds.values()):
            raise ValueError(f"locked_bounds {self.locked_bounds} has an empty range")

    @property
    def has_private_params(self) -> bool:
        return any(key.startswith(PRIVATE_PREFIX) for key in self.params)

    @property
    def lesson(self) -> Lesson:
        return COURSE[self.path].lesson if self.path in COURSE else DECK_PAGE


def read_request(message: str | bytes) -> Request:
    """Raise ValueError for anything that the app's own script would not have sent."""
    if len(message) > MAX_REQUEST_BYTES:
        raise ValueError(f"the request has {len(message)} bytes; the limit is {MAX_REQUEST_BYTES}")
    try:
        return msgspec.json.decode(message, type=Request)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(str(error)) from error
