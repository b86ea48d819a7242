"""The content of Download numbers."""

import numpy as np

from ...maths.completion import METHODS
from ...runtime import Context
from .model import compute_recommendation
from .state import State

_MAX_EXPORTED_CELLS = 100_000


def export_results(state: State, context: Context) -> dict[str, object]:
    result = compute_recommendation(state, context)
    source, (m, n) = result.source, result.ratings.shape
    unclipped = result.predict_rows(np.arange(m)) if m * n <= _MAX_EXPORTED_CELLS else None
    overall_mean_rmse, baseline_rmse = source.compute_baseline_rmse()
    return {
        "people": [source.get_person_id(i) or source.get_person_name(i) for i in range(m)],
        "items": [source.get_item_id(j) or source.get_item_name(j) for j in range(n)],
        "ratings_used": len(result.ratings),
        "scale": source.dataset.scale,
        "blanks": state.method,
        "k": result.k,
        "singular_values": result.model.singular_values,
        "person_factors": result.P,
        "item_factors": result.Q,
        "predictions": None if unclipped is None else result.clip_to_scale(unclipped),
        "unclipped": unclipped,
        "person": result.person + 1,
        "person_predictions": result.clip_to_scale(result.predictions),
        "neighbours": [
            {"person": other + 1, "cosine": result.cosines[other], "raw_cosine": result.compute_raw_cosine(other)}
            for other in result.neighbours
        ],
        "held_out_rmse": result.rmse,
        "held_out_rmse_by_rank": {method: source.compute_rmse_by_rank(method)[1:] for method in METHODS},
        "overall_mean_rmse": overall_mean_rmse,
        "baseline_rmse": baseline_rmse,
    }
