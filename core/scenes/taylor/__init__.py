"""The gradient and the Hessian of f(x, y), and the methods that use them to find a minimum."""

import numpy as np

from ...components.tabs import build_tabbed_scene
from ...framework.lesson import Lesson, Scene
from ...runtime import Context
from ...text import _
from . import fit, race, rules, runs, words
from .state import State, change
from .teaching import TRIES, theory
from .working import working


def scene(state: State, _context: Context) -> Scene:
    views = {
        "fit": (_("Plane and bowl"), fit.scene),
        "race": (_("Race to a minimum"), race.scene),
        "rules": (_("Check the rules"), rules.scene),
    }
    return build_tabbed_scene(state.view, views, state)


def numbers(state: State, _context: Context) -> dict[str, object]:
    here, form = state.expansion, state.expansion.hessian
    return {
        "f": state.f.text,
        "at": state.point,
        "value": None if here.value is None else float(here.value),
        "gradient": list(map(float, here.gradient)) or None,
        "hessian": form and np.array(form.rows, dtype=float),
        "eigenvalues": form and form.eigenvalues,
        "definiteness": form and form.definiteness,
        "critical_point": here.kind,
        **(_race_numbers(state) if state.view == "race" else {}),
        **(_rule_numbers(state) if state.view == "rules" else {}),
    }


def _race_numbers(state: State) -> dict[str, object]:
    limit = runs.step_limit(state)
    return {
        "rate": state.rate,
        "rate_limit": limit and limit.rate,
        "runs": {
            name: {"ending": words.ending(run), "path": run.points, "values": run.heights}
            for name, run in runs.race(state, state.n).items()
        },
    }


def _rule_numbers(state: State) -> dict[str, object]:
    return {
        "rules": {
            name: {"formula": check.identity.claim, "differences": check.identity.measured(state.h)}
            for name, check in rules.checks(state).items()
        }
    }


LESSON = Lesson(
    path="taylor",
    state_type=State,
    build_scene=scene,
    handle_event=change,
    export_results=numbers,
    build_derivation=working,
    build_theory=theory,
    examples=TRIES,
)
