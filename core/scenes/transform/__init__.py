"""A 2×2 matrix as a linear map of the plane: its eigenlines, powers and products."""

from ...framework.lesson import Lesson
from .content import GUIDED_EXAMPLES, build_theory
from .derivation import build_derivation
from .events import handle_event
from .exports import export_results
from .state import State
from .views import build_scene

LESSON = Lesson(
    path="transform",
    state_type=State,
    handle_event=handle_event,
    build_scene=build_scene,
    build_derivation=build_derivation,
    build_theory=build_theory,
    examples=GUIDED_EXAMPLES,
    tour=(12, 1, 2, 13, 4),
    practice_topic="eigen",
    export_results=export_results,
)
