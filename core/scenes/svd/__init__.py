"""The singular value decomposition: as three transformations, as factors, and as a sum of rank-one layers."""

from ...components.camera import create_plotly_downloads
from ...framework.lesson import Lesson
from .content import GUIDED_EXAMPLES, build_theory
from .derivation import build_derivation
from .events import handle_event
from .exports import export_results
from .state import State
from .views import build_scene

LESSON = Lesson(
    path="svd",
    state_type=State,
    handle_event=handle_event,
    build_scene=build_scene,
    build_derivation=build_derivation,
    build_theory=build_theory,
    examples=GUIDED_EXAMPLES,
    tour=(1, 2, 4, 6, 7),
    practice_topic="svd",
    export_results=export_results,
    downloads=create_plotly_downloads(build_scene),
)
