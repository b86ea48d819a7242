"""Seeded exercises, with feedback on each answer."""

from ...framework.lesson import Lesson
from .content import GUIDED_EXAMPLES, build_theory
from .derivation import build_derivation
from .events import advance_state, handle_event
from .exports import DOWNLOADS, export_results
from .state import State
from .views import build_scene

LESSON = Lesson(
    path="practice",
    state_type=State,
    handle_event=handle_event,
    advance_state=advance_state,
    build_scene=build_scene,
    build_derivation=build_derivation,
    build_theory=build_theory,
    examples=GUIDED_EXAMPLES,
    export_results=export_results,
    downloads=DOWNLOADS,
    preserved_fields=("seed", "count", "answers"),
    fields_kept_on_reset=("seed", "topic", "count"),
)
