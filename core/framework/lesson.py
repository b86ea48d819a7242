"""The records that a lesson is made of."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

from ..rendering.context import Component
from ..rendering.controls import Choice
from ..runtime import Context
from .events import Event, apply_event
from .params import Params


@dataclass(frozen=True)
class Scene:
    panels: Sequence[Component]
    """Side by side, filling the stage."""
    summary: str
    controls: Sequence[Component] = ()
    """The side column: controls first, then read-outs."""
    _: KW_ONLY
    tabs: Choice | None = None
    below: Sequence[Component] = ()
    exports: Sequence[Component] = ()
    """The lesson's own entries in the Export menu, such as DownloadButtons."""
    poll_seconds: float | None = None
    """The delay before the browser requests another frame, while a job is in progress."""
    uploaded: bool = False
    """Whether it shows an upload, which a link cannot carry."""
    attributes: Mapping[str, str] = field(default_factory=dict)
    """`data-` attributes for the view's root element, without the prefix."""


@dataclass(frozen=True)
class GuidedExample:
    """The default state with `params` set. Mark its texts with `N_`."""

    label: str
    params: Params
    explanation: str
    _: KW_ONLY
    question: str = ""
    """When presenting, the answer to this stays hidden until the next click."""
    visible_panel_count: int = 0
    """How many panels the question needs. The others would reveal its answer."""
    play_slider: str = ""


@dataclass(frozen=True)
class Step:
    text: str
    """Plain text, already translated. Users' text goes here, and never into `latex`."""
    latex: str = ""


@dataclass(frozen=True)
class Derivation:
    steps: Sequence[Step]
    numpy_source: str = ""


@dataclass(frozen=True)
class File:
    name: str
    data: bytes


@dataclass(frozen=True, kw_only=True)
class Lesson[State]:
    """The functions are pure. One that raises InputError leaves the last valid picture shown."""

    path: str
    state_type: type[State]
    handle_event: Callable[[State, Event, Context], State] = lambda state, event, _context: apply_event(state, event)
    build_scene: Callable[[State, Context], Scene]
    build_derivation: Callable[[State, Context], Derivation]
    build_theory: Callable[[], Sequence[Step]]
    examples: Sequence[GuidedExample]
    tour: Sequence[int] = ()
    """The numbers, from 1, of the examples that make up the guided tour. Each has a question."""
    practice_topic: str = "mixed"
    """The `topic` of the exercises that follow the tour."""
    advance_state: Callable[[State, bool], State] | None = None
    """What a clicker does, forwards or backwards, in place of stepping through `examples`."""
    export_results: Callable[[State, Context], Mapping[str, object]]
    """The content of "Download numbers". Values may be NumPy arrays."""
    downloads: Mapping[str, Callable[[State, Context], File]] = field(default_factory=dict)
    preserved_fields: Sequence[str] = ()
    """Fields, such as a student's answers, that a guided example keeps. Uploads always stay."""
    fields_kept_on_reset: Sequence[str] = ()
