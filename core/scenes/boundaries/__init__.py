"""Linear and quadratic decision boundaries between two classes of points."""

from ...framework.lesson import Lesson
from .content import GUIDED_EXAMPLES, build_theory
from .derivation import build_derivation
from .events import handle_event
from .exports import export_results
from .state import State
from .views import build_scene

LESSON = Lesson(
    path="boundaries",
    state_type=State,
    handle_event=handle_event,
    build_scene=build_scene,
    build_derivation=build_derivation,
    build_theory=build_theory,
    examples=GUIDED_EXAMPLES,
    tour=(8, 9, 1, 2, 3),
    practice_topic="definiteness",
    export_results=export_results,
)
