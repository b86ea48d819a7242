"""The /deck page: a lecturer's slides. It runs in the live view, as a lesson does."""

from ..framework.lesson import Derivation, Lesson
from .events import handle_event
from .exports import DOWNLOADS
from .state import State
from .views import build_scene

DECK_PAGE = Lesson(
    path="deck",
    state_type=State,
    handle_event=handle_event,
    build_scene=build_scene,
    build_derivation=lambda _state, _context: Derivation([]),
    build_theory=list,
    examples=(),
    export_results=lambda _state, _context: {},
    downloads=DOWNLOADS,
)
