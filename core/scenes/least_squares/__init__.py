"""Ax = b with one, no or many solutions: the pseudo-inverse, noise, and fitting."""

from ...framework.lesson import Lesson
from .content import GUIDED_EXAMPLES, build_theory
from .derivation import build_derivation
from .events import handle_event
from .exports import export_results
from .state import State
from .views import build_scene

LESSON = Lesson(
    path="least-squares",
    state_type=State,
    handle_event=handle_event,
    build_scene=build_scene,
    build_derivation=build_derivation,
    build_theory=build_theory,
    examples=GUIDED_EXAMPLES,
    tour=(11, 2, 12, 3, 8),
    practice_topic="least-squares",
    export_results=export_results,
)
