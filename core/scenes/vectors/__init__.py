"""Vectors: span, independence, dot product and norms; and matrix arithmetic."""

from ...components.camera import create_plotly_downloads
from ...framework.lesson import Lesson
from .content import GUIDED_EXAMPLES, build_theory
from .derivation import build_derivation
from .events import handle_event
from .exports import export_results
from .state import State
from .views import build_scene

LESSON = Lesson(
    path="vectors",
    state_type=State,
    handle_event=handle_event,
    build_scene=build_scene,
    build_derivation=build_derivation,
    build_theory=build_theory,
    examples=GUIDED_EXAMPLES,
    tour=(10, 11, 1, 3, 4),
    practice_topic="vectors",
    export_results=export_results,
    downloads=create_plotly_downloads(build_scene),
)
