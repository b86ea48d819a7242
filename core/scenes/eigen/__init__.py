"""The eigenvalues and eigenspaces of any square matrix, its powers, and Markov chains."""

from ...components.camera import create_plotly_downloads
from ...framework.lesson import Lesson
from .content import GUIDED_EXAMPLES, build_theory
from .derivation import build_derivation
from .events import handle_event
from .exports import build_working_file, export_results
from .state import State
from .views import build_scene

LESSON = Lesson(
    path="eigen",
    state_type=State,
    handle_event=handle_event,
    build_scene=build_scene,
    build_derivation=build_derivation,
    build_theory=build_theory,
    examples=GUIDED_EXAMPLES,
    tour=(1, 2, 3, 4, 5),
    practice_topic="eigen-3x3",
    export_results=export_results,
    downloads={"working": build_working_file, **create_plotly_downloads(build_scene)},
)
