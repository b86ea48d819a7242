"""A small σ₂ amplifies noise in b. Truncating it loses the component of x along v₂ instead."""

import math

import numpy as np

from ....framework.lesson import Scene
from ....maths.noise import Recovery, U, V
from ....numbers import format_number
from ....rendering.bounds import compute_drag_bounds
from ....rendering.context import Component
from ....rendering.controls import Slider, Toggle
from ....rendering.layout import Note, Readout
from ....rendering.marks import Dots, Handle, Label, Line, Path
from ....rendering.palette import FOREGROUND, MUTED, RESIDUAL
from ....rendering.plane import Plane
from ....rendering.shapes import CIRCLE
from ....rendering.viewport import Mark
from ....runtime import Context
from ....text import _
from ..content import summarise_noise
from ..model import estimate_solution
from ..state import MIN_SIGMA, State
from .marks import SOLUTION_COLOUR, TARGET_COLOUR


def build_scene(state: State, _context: Context) -> Scene:
    full, truncated = estimate_solution(state, truncated=False), estimate_solution(state, truncated=True)
    recovery, noise_norm = truncated if state.truncated else full, math.hypot(*state.noise)
    log_sigma, min_log_sigma = math.log10(state.sigma), math.log10(MIN_SIGMA)
    controls: list[Component] = [
        Slider(
            "log-sigma",
            "σ₂ (σ₁ = 1)",
            log_sigma,
            min_log_sigma,
            0,
            0.02,
            value_text=format_number(state.sigma),
            play_seconds=5,
        ),
        Toggle("cut", _("Cut σ₂: treat it as 0"), state.truncated),
        Readout(_("Condition number, σ₁/σ₂"), format_number(1 / state.sigma)),
        Readout(_("Error in b"), format_number(noise_norm), RESIDUAL),
        Readout(_("Error in x, with σ₂ kept"), format_number(full.error, scale=1)),
        Readout(_("Error in x, with σ₂ cut"), format_number(truncated.error, scale=1)),
        Note(_("Drag the measured b round the true one. Along u₂ it does the most harm.")),
    ]
    panels = [_build_measurement_plane(state, recovery, noise_norm), _build_solution_plane(state, recovery, noise_norm)]
    return Scene(panels, summarise_noise(state, full, truncated, noise_norm), controls)


def _build_measurement_plane(state: State, recovery: Recovery, noise_norm: float) -> Plane:
    b = recovery.A @ state.true_x
    measured = b + state.noise
    marks: list[Mark] = [
        *_build_singular_lines(U, "u", b),
        Path(b + noise_norm * CIRCLE, RESIDUAL, width=1.5, closed=True, fill=0.12),
        Path([b, measured], RESIDUAL),
        Dots(b, FOREGROUND),
        Label(measured, _("measured b"), TARGET_COLOUR),
        Label(b, _("true b")),
        Handle("measured", measured, TARGET_COLOUR, _("The measured b")),
    ]
    title = _("b, and all errors of this size")
    return Plane("measured", title, marks, title=title, bounds=compute_drag_bounds([b, measured], min_extent=3))


def _build_solution_plane(state: State, recovery: Recovery, noise_norm: float) -> Plane:
    error_ellipse = recovery.noiseless_estimate + noise_norm * CIRCLE @ recovery.inverse.T
    marks: list[Mark] = [
        *_build_singular_lines(V, "v", recovery.noiseless_estimate),
        Path(error_ellipse, RESIDUAL, width=5 if state.truncated else 1.5, closed=True, fill=0.12),
        Path([np.array(state.true_x), recovery.estimate], RESIDUAL),
        Dots(recovery.estimate, SOLUTION_COLOUR, radius=6),
        Label(recovery.estimate, "x̂", SOLUTION_COLOUR, size=16),
        Label(state.true_x, _("true x")),
        Handle("truth", state.true_x, FOREGROUND, _("The true x"), solid=True),
    ]
    title = _("x, and where those errors send it")
    return Plane("answer", title, marks, title=title, bounds=compute_drag_bounds(state.true_x, min_extent=3))


def _build_singular_lines(basis: np.ndarray, letter: str, through: np.ndarray) -> list[Mark]:
    return [
        Line(basis[:, j], MUTED, letter + subscript, through=through, width=1, dashed=True)
        for j, subscript in enumerate("₁₂")
    ]
