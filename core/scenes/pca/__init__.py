"""Principal components: of a real table, and of a few points that show why it works."""

from ...framework.lesson import Lesson
from .content import GUIDED_EXAMPLES, TOUR, build_theory
from .derivation import build_derivation
from .events import handle_event
from .exports import DOWNLOADS, export_results
from .state import State
from .views import build_scene

LESSON = Lesson(
    path="pca",
    state_type=State,
    handle_event=handle_event,
    build_scene=build_scene,
    build_derivation=build_derivation,
    build_theory=build_theory,
    examples=GUIDED_EXAMPLES,
    tour=TOUR,
    practice_topic="pca",
    export_results=export_results,
    downloads=DOWNLOADS,
)
