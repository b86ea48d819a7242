"""The quadratic form xᵀAx: its shape, its class and its principal axes."""

from dataclasses import asdict, replace

import numpy as np

from ...components.matrix_links import build_matrix_links
from ...components.tabs import build_tabs
from ...framework.lesson import Lesson, Scene
from ...runtime import Context
from ...text import _
from . import circle, shape
from .state import State, change
from .teaching import TRIES, theory
from .words import minors_fit
from .working import working


def scene(state: State, _context: Context) -> Scene:
    planar = state.form.size == 2
    labels = {"surface": _("Shape"), "circle": _("Round the unit circle")}
    drawn = circle.scene(state) if planar and state.view == "circle" else shape.scene(state)
    return replace(
        drawn,
        controls=[*drawn.controls, build_matrix_links(state.A.matrix, "quadratic")],
        views=build_tabs(state.view, labels) if planar else None,
    )


def numbers(state: State, _context: Context) -> dict[str, object]:
    form = state.form
    return {
        "A": state.A.matrix.array,
        "symmetric_part": np.array(form.rows, dtype=float),
        "definiteness": form.definiteness,
        "eigenvalues": form.eigenvalues,
        "eigenvectors": form.axes,
        "rank": form.rank,
        "signature": asdict(form.signature),
        "leading_minors": list(map(float, form.minors)) if minors_fit(form) else None,
    }


LESSON = Lesson(
    path="quadratic",
    state_type=State,
    build_scene=scene,
    handle_event=change,
    export_results=numbers,
    build_derivation=working,
    build_theory=theory,
    examples=TRIES,
)
