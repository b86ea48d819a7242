"""Tables of ratings, predictions and nearest neighbours."""

import math
from collections.abc import Sequence

import numpy as np

from ....numbers import format_count, format_fixed, serialise_number
from ....readers.ratings.text import MAX_GRID_PEOPLE
from ....rendering.buttons import Button
from ....rendering.context import Component
from ....rendering.palette import Colour, get_heat_colour
from ....rendering.table import Cell, Table
from ....text import _
from ..model import Recommendation

_MAX_RECOMMENDATIONS = 12
_MAX_SHORT_GRID_ROWS = 6


def build_rating_tables(result: Recommendation, moving: bool) -> list[Component]:
    if not result.source.editable:
        return [_build_recommendation_table(result)]
    predictions = result.predict_rows(np.arange(result.ratings.shape[0]))
    if moving and result.is_dragged and len(predictions) > _MAX_SHORT_GRID_ROWS:
        # In a long grid, the one row that changes may be scrolled out of view.
        title = _("{person} and the nearest neighbours").format(person=result.person_name)
        return [_build_editable_table(result, predictions, [result.person, *result.neighbours], title)]
    title = _("Ratings: type in any cell. Guesses are in italics.")
    components: list[Component] = [_build_editable_table(result, predictions, range(len(predictions)), title)]
    if len(predictions) < MAX_GRID_PEOPLE:
        components.append(Button("add-person", _("Add a person")))
    if result.state.show_reconstruction and has_short_grid(result):
        components.append(_build_reconstruction_table(result, predictions))
    return components


def has_short_grid(result: Recommendation) -> bool:
    """Whether a second grid fits under the ratings."""
    return result.source.editable and result.ratings.shape[0] <= _MAX_SHORT_GRID_ROWS


def build_neighbour_table(result: Recommendation) -> Table:
    neighbours = result.neighbours
    rows = [[format_fixed(result.cosines[j], 3), format_fixed(result.compute_raw_cosine(j), 3)] for j in neighbours]
    columns = [_("At rank {k}").format(k=result.k), _("Raw rows")]
    names = [result.source.get_person_name(j)[:14] for j in neighbours]
    return Table(_("Nearest in taste, by cosine"), rows, columns=columns, row_names=names)


def _build_editable_table(
    result: Recommendation, predictions: np.ndarray, visible_people: Sequence[int], title: str
) -> Table:
    people, items = _list_names(result)
    label, predictions = _("Rating of {item} by {person}"), result.clip_to_scale(predictions)
    decimals = 1 if np.ptp(result.source.dataset.scale) >= 2 else 2

    def build_cell(i: int, j: int, rating: float) -> Cell:
        missing = math.isnan(rating)
        return Cell(
            "" if missing else serialise_number(rating),
            tint=None if missing else _get_rating_colour(result, rating),
            highlighted=missing and i == result.person,
            field_name="rating",
            index=i * len(items) + j,
            placeholder=format_fixed(predictions[i, j], decimals) if missing else "",
            label=label.format(item=items[j], person=people[i]),
        )

    grid = result.ratings.to_dense().tolist()
    rows = [[build_cell(i, j, rating) for j, rating in enumerate(grid[i])] for i in visible_people]
    return Table(title, rows, columns=items, row_names=[people[i] for i in visible_people])


def _build_reconstruction_table(result: Recommendation, predictions: np.ndarray) -> Table:
    people, items = _list_names(result)
    missing_mask = np.isnan(result.ratings.to_dense())
    rows = [
        [
            Cell(format_fixed(prediction), tint=_get_rating_colour(result, prediction), highlighted=missing)
            for prediction, missing in zip(*pair, strict=True)
        ]
        for pair in zip(predictions.tolist(), missing_mask.tolist(), strict=True)
    ]
    title = _("Rebuilt at rank {k}, before it is kept within the scale").format(k=result.k)
    return Table(title, rows, columns=items, row_names=people)


def _build_recommendation_table(result: Recommendation) -> Table:
    items = result.recommended_items[:_MAX_RECOMMENDATIONS]
    rows = [
        [
            Cell(result.source.get_item_name(item), wrap=True),
            Cell(format_fixed(prediction), tint=_get_rating_colour(result, prediction)),
            Cell(format_fixed(result.ratings.item_means[item])),
            Cell(format_count(result.ratings.item_counts[item])),
        ]
        for item, prediction in zip(items, result.clip_to_scale(result.predictions[items]).tolist(), strict=True)
    ]
    title = _("Best guesses for {person}").format(person=result.person_name)
    return Table(title, rows, columns=["", _("Guess"), _("Its mean"), _("Times rated")])


def _list_names(result: Recommendation) -> tuple[list[str], list[str]]:
    people, items = map(range, result.ratings.shape)
    return [result.source.get_person_name(i) for i in people], [result.source.get_item_name(j) for j in items]


def _get_rating_colour(result: Recommendation, rating: float) -> Colour:
    low, high = result.source.dataset.scale
    return get_heat_colour(0.8 * (2 * rating - low - high) / (high - low))
