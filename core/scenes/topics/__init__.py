"""Latent semantic indexing: search documents by topic, beside search by keyword."""

from ...framework.lesson import Lesson
from .content import GUIDED_EXAMPLES, build_theory
from .derivation import build_derivation
from .events import handle_event
from .exports import export_results
from .state import State
from .views import build_scene

LESSON = Lesson(
    path="topics",
    state_type=State,
    handle_event=handle_event,
    build_scene=build_scene,
    build_derivation=build_derivation,
    build_theory=build_theory,
    examples=GUIDED_EXAMPLES,
    tour=(8, 1, 2, 4, 5),
    practice_topic="svd",
    export_results=export_results,
    preserved_fields=("long_text",),
    fields_kept_on_reset=("long_text",),
)
