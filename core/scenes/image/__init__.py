"""The lesson on compressing a picture with the SVD."""

from dataclasses import replace

from ...framework.lesson import File, Lesson
from ...runtime import Context
from .downloads import DOWNLOADS, numbers
from .scene import scene
from .source import read_source
from .state import State, change
from .teaching import TRIES, theory
from .workbench import UPLOAD, Workbench
from .working import working


def receive(state: State, _control: str, file: File, context: Context) -> State:
    source = read_source(file)
    state = replace(state, sample="", at=State().at)
    before = context.visitor.get(UPLOAD, Workbench)
    if before and before.source.saved_colour and state.energy == 1:
        state = replace(state, energy=None)  # the factor file asked for that, not the visitor
    if source.saved_colour:
        state = replace(state, k=None, energy=1.0, colour=source.saved_colour, view="compare")
    context.visitor.hold(UPLOAD, Workbench(source))
    return state


LESSON = Lesson(
    path="image",
    state_type=State,
    build_scene=scene,
    handle_event=change,
    receive=receive,
    export_results=numbers,
    downloads=DOWNLOADS,
    build_derivation=working,
    build_theory=theory,
    examples=TRIES,
)
