"""The derivation of the selected person's highest prediction."""

from collections.abc import Iterator

import numpy as np

from ...components.latex import typeset_matrix, typeset_sum, typeset_vector
from ...components.numpy_source import format_numpy_array
from ...framework.lesson import Derivation, Step
from ...maths.completion import RidgePenalty, compute_fill_values
from ...numbers import format_count, format_latex, format_number
from ...runtime import Context
from ...text import _
from .model import Recommendation, compute_recommendation
from .state import State

_MAX_TYPESET_SIZE = 8


def build_derivation(state: State, context: Context) -> Derivation:
    result = compute_recommendation(state, context)
    steps = [*_build_fit_steps(result), *_build_prediction_steps(result), _build_holdout_step(result)]
    return Derivation(steps, _format_numpy_source(result) if result.source.editable else "")


def _build_fit_steps(result: Recommendation) -> Iterator[Step]:
    ratings, (m, n) = result.ratings, result.ratings.shape
    mean_text = _("Of {people} × {items} cells, {count} hold a rating. This is their mean.")
    yield Step(
        mean_text.format(people=format_count(m), items=format_count(n), count=format_count(len(ratings))),
        rf"\mu \approx {format_latex(ratings.mean)}",
    )
    if result.state.method == "missing":
        penalty = RidgePenalty.from_ratings(ratings)
        yield Step(
            _("Fit offsets and tastes to the known cells alone, with a penalty on their size."),
            r"\min \sum_{\text{known}} (r_{ui} - \mu - b_u - c_i - p_u \cdot q_i)^2"
            rf" + {format_latex(penalty.factors, 3)} \, (\|P\|^2 + \|Q\|^2)"
            rf" + {format_latex(penalty.offsets, 3)} \, (\|b\|^2 + \|c\|^2)",
        )
        svd_text = _("Take the SVD of the fitted PQᵀ, and keep the first {k} of its terms.")
    else:
        imputation_text = (
            _("Fill each blank with that person's mean.")
            if result.state.method == "mean"
            else _("Fill each blank with 0, as if it were a rating.")
        )
        latex = f"R = {typeset_matrix(_impute_grid(result))}" if max(m, n) <= _MAX_TYPESET_SIZE else ""
        yield Step(imputation_text, latex)
        svd_text = _("Take the SVD of the filled grid, and keep the first {k} of its terms.")
    singular_values = r",\ ".join(map(format_latex, result.model.singular_values))
    yield Step(
        svd_text.format(k=result.k),
        rf"\sigma = {singular_values}, \qquad P = U_k \Sigma_k^{{1/2}}, \quad Q = V_k \Sigma_k^{{1/2}}",
    )


def _build_prediction_steps(result: Recommendation) -> Iterator[Step]:
    model, person = result.model, result.person
    item = result.recommended_items[0] if len(result.recommended_items) else 0
    prediction = result.predictions[item]
    names = {"person": result.person_name, "item": result.source.get_item_name(item)}
    if not result.has_ratings or not result.ratings.item_counts[item]:
        sentence = _("{person} or {item} has no ratings to learn from, so the guess is an average.")
        yield Step(sentence.format(**names), rf"\hat r \approx {format_latex(prediction)}")
        return
    mean = result.ratings.mean
    offsets = [mean, model.person_offsets[person] - mean, model.item_offsets[item]]
    dot_product = rf"{typeset_vector(result.P[person])} \cdot {typeset_vector(result.Q[item])}"
    if result.state.method == "missing":
        offset_sum = typeset_sum((float(offset), "") for offset in np.round(offsets, 9))
        formula = rf"\mu + b + c + p \cdot q \approx {offset_sum} + {dot_product}"
    else:
        formula = rf"p \cdot q \approx {dot_product}"
    yield Step(
        _("The guess for {person} and {item} comes from a dot product.").format(**names),
        rf"\hat r = {formula} \approx {format_latex(prediction, scale=1)}",
    )
    if (clipped := result.clip_to_scale(prediction)) != prediction:
        yield Step(_("That is off the scale, so the guess is {end}.").format(end=format_number(clipped)))


def _build_holdout_step(result: Recommendation) -> Step:
    return Step(
        _("To test it, hide a fifth of the ratings, fit the rest afresh, and guess them."),
        r"\text{RMSE} = \sqrt{\operatorname{mean} (\hat r - r)^2}"
        rf" \approx {format_latex(result.rmse, scale=1)}",
    )


def _impute_grid(result: Recommendation) -> np.ndarray:
    grid = result.ratings.to_dense()
    return np.where(np.isnan(grid), compute_fill_values(result.ratings, result.state.method)[:, None], grid)


def _format_numpy_source(result: Recommendation) -> str:
    low, high = result.source.dataset.scale
    if result.state.method == "missing":
        people, items = np.indices(result.ratings.shape)
        offsets = result.model.predict(people, items, 0)
        source = (
            f"# Fitted to the known cells by alternating least squares.\n"
            f"offsets = {format_numpy_array(offsets)}\nP = {format_numpy_array(result.P)}\n"
            f"Q = {format_numpy_array(result.Q)}\n\nrebuilt = offsets + P @ Q.T"
        )
    else:
        source = (
            f"R = {format_numpy_array(_impute_grid(result))}\nk = {result.k}\n\n"
            "U, sigma, Vt = np.linalg.svd(R, full_matrices=False)\n"
            "rebuilt = U[:, :k] * sigma[:k] @ Vt[:k]"
        )
        source += _format_baseline_source(result)
    return f"import numpy as np\n\n{source}\nguesses = rebuilt.clip({low}, {high})\nprint(guesses)\n"


def _format_baseline_source(result: Recommendation) -> str:
    """NumPy statements that assign the baseline prediction to people and items with no ratings."""
    ratings = result.ratings
    baseline = ratings.predict_baseline(*np.indices(ratings.shape))
    rows, columns = (np.flatnonzero(n == 0) for n in (ratings.person_counts, ratings.item_counts))
    lines = [f"rebuilt[{i}] = {baseline[i].tolist()}" for i in rows]
    lines += [f"rebuilt[:, {j}] = {baseline[:, j].tolist()}" for j in columns]
    return "".join(f"\n{line}  # No ratings, so the averages." for line in lines)
