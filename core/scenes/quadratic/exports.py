"""The content of Download numbers."""

from dataclasses import asdict

import numpy as np

from ...runtime import Context
from .model import has_representable_minors
from .state import State


def export_results(state: State, _context: Context) -> dict[str, object]:
    form = state.source.form
    results: dict[str, object] = {
        "A": state.source.matrix.array,
        "symmetric_part": np.array(form.rows, dtype=float),
        "definiteness": form.definiteness,
        "eigenvalues": form.eigenvalues,
        "eigenvectors": form.axes,
        "rank": form.rank,
        "signature": asdict(form.signature),
        "leading_minors": list(map(float, form.minors)) if has_representable_minors(form) else None,
    }
    if level_set := state.level_set:
        results["level"] = float(level_set.level)
        results["semi_axes"] = [float(axis.length) for axis in level_set.semi_axes]
        results["rotation"] = level_set.rotation_degrees
    return results
