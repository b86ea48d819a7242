"""The ratings that a State selects, the cached fits to them, and the selected person's predictions."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...components.tables.source import TableSource, load_table
from ...maths.completion import FactorModel, fit_model
from ...maths.holdout import Scale, compute_baseline_rmse, compute_rmse_by_rank
from ...maths.ratings import Ratings
from ...maths.similarity import argsort_descending, compute_cosines
from ...readers.ratings.dataset import RatingsDataset, apply_scale
from ...readers.ratings.tabular import read_ratings
from ...readers.ratings.text import MAX_GRID_ITEMS, MAX_GRID_PEOPLE, read_grid
from ...runtime import Context
from ...runtime.cache import cached, compute_cached
from ...text import N_, _
from .samples import SAMPLES
from .state import State

_MAX_NAME_LENGTH = 40
_NEIGHBOUR_COUNT = 3


@dataclass(frozen=True, eq=False)
class RatingsSource:
    state: State
    context: Context
    dataset: RatingsDataset
    original: RatingsDataset
    """The sample or the upload before any edit."""
    name: str | None = None
    """The value of `data` that supplies the names; None for a typed grid."""
    people: Sequence[str] = ()
    items: Sequence[str] = ()
    person_template: str = N_("Person {number}")
    table: TableSource | None = None

    @property
    def ratings(self) -> Ratings:
        return self.dataset.ratings

    @property
    def editable(self) -> bool:
        return self.ratings.shape[0] <= MAX_GRID_PEOPLE and self.ratings.shape[1] <= MAX_GRID_ITEMS

    @cached_property
    def person_indices(self) -> Sequence[int]:
        """The index in `original` of each row. One that was added has an index past the end."""
        return self._list_indices(self.state.person_numbers, self.ratings.shape[0])

    @cached_property
    def item_indices(self) -> Sequence[int]:
        return self._list_indices(self.state.item_numbers, self.ratings.shape[1])

    def _list_indices(self, numbers: Sequence[int], count: int) -> Sequence[int]:
        return [number - 1 for number in numbers] if self.state.grid_text and len(numbers) == count else range(count)

    def get_person_id(self, person: int) -> str:
        """The name or ID as the file has it, or else an empty string."""
        return _get_id(self.people, self.person_indices[person])

    def get_item_id(self, item: int) -> str:
        return _get_id(self.items, self.item_indices[item])

    def get_person_name(self, person: int) -> str:
        return _format_name(self.people, self.person_indices[person], self.person_template)

    def get_item_name(self, item: int) -> str:
        return _format_name(self.items, self.item_indices[item], N_("Item {number}"))

    def fit_model(self, method: str) -> FactorModel:
        return self._compute_cached(("model", method), lambda: fit_model(self.ratings, method))

    def compute_rmse_by_rank(self, method: str) -> np.ndarray:
        ratings, scale = self.ratings, self.dataset.scale
        return self._compute_cached(("rmse", method), lambda: compute_rmse_by_rank(ratings, scale, method))

    def compute_baseline_rmse(self) -> tuple[float, float]:
        return self._compute_cached("baselines", lambda: compute_baseline_rmse(self.ratings, self.dataset.scale))

    def sort_items_by_count(self) -> np.ndarray:
        return self._compute_cached("item order", lambda: argsort_descending(self.ratings.item_counts))

    def _compute_cached[T](self, result_key: Hashable, compute: Callable[[], T]) -> T:
        state = self.state
        key = ("recommend", self.name, state.grid_text, state.layout, state.scale, result_key)
        return self.table.compute_result(self.context, key, compute) if self.table else compute_cached(key, compute)


def load_source(state: State, context: Context) -> RatingsSource:
    if state.upload and state.uses_upload:
        table = load_table(state.upload, context)
        # An edited grid has its own scale, which the uploaded ratings need not fit.
        uploaded = read_dataset(table, state.layout, None if state.grid_text else state.scale, context)
        dataset = _parse_grid(state.grid_text, state.scale) if state.grid_text else uploaded
        people, items = uploaded.people, uploaded.items
        return RatingsSource(state, context, dataset, uploaded, name="upload", people=people, items=items, table=table)
    if state.grid_text and state.source_name not in SAMPLES:
        dataset = _parse_grid(state.grid_text, state.scale)
        return RatingsSource(state, context, dataset, dataset)
    name = state.source_name if state.source_name in SAMPLES else "food"
    sample = SAMPLES[name]
    dataset, items = _parse_grid(state.grid_text or sample.grid_text, state.scale), tuple(map(_, sample.items))
    original = _parse_grid(sample.grid_text, None)
    return RatingsSource(
        state, context, dataset, original, name=name, items=items, person_template=sample.person_template
    )


def read_dataset(table: TableSource, layout: str | None, scale: Scale | None, context: Context) -> RatingsDataset:
    return table.compute_result(context, ("ratings", layout, scale), lambda: read_ratings(table.table, layout, scale))


@cached
def _parse_grid(text: str, scale: Scale | None) -> RatingsDataset:
    ratings, scale, notes = apply_scale(Ratings.from_dense(read_grid(text)), scale)
    return RatingsDataset(ratings, scale, notes=tuple(notes))


def _get_id(names: Sequence[str], index: int) -> str:
    return names[index] if index < len(names) else ""


def _format_name(names: Sequence[str], index: int, template: str) -> str:
    """A missing name or a numeric ID is formatted with `template`."""
    name = _get_id(names, index)[:_MAX_NAME_LENGTH]
    return name if name and not name.isdecimal() else _(template).format(number=name or index + 1)


@dataclass(frozen=True, eq=False)
class Recommendation:
    state: State
    source: RatingsSource
    model: FactorModel
    k: int
    person: int
    """The selected person, counted from 0."""

    @property
    def ratings(self) -> Ratings:
        return self.source.ratings

    @property
    def person_name(self) -> str:
        return self.source.get_person_name(self.person)

    @property
    def has_ratings(self) -> bool:
        return bool(self.ratings.person_counts[self.person])

    @property
    def is_dragged(self) -> bool:
        return self.state.dragged_position is not None and self.has_ratings

    @property
    def rmse(self) -> float:
        return float(self.source.compute_rmse_by_rank(self.state.method)[self.k])

    @cached_property
    def P(self) -> np.ndarray:
        """Shape (people, k). A drag overrides the selected person's first two factors."""
        P = self.model.P[:, : self.k].copy()
        if self.state.dragged_position is not None and self.has_ratings:
            P[self.person, :2] = self.state.dragged_position[: self.k]
        return P

    @property
    def Q(self) -> np.ndarray:
        """Shape (items, k)."""
        return self.model.Q[:, : self.k]

    def predict_rows(self, people: np.ndarray) -> np.ndarray:
        """Shape (len(people), items), not clipped to the scale."""
        items = np.arange(self.ratings.shape[1])
        return self.model.add_offsets(people[:, None], items, self.P[people] @ self.Q.T)

    def clip_to_scale(self, predictions: np.ndarray) -> np.ndarray:
        return np.clip(predictions, *self.source.dataset.scale)

    @cached_property
    def predictions(self) -> np.ndarray:
        """The selected person's, shape (items,), not clipped to the scale."""
        return self.predict_rows(np.array([self.person]))[0]

    @cached_property
    def recommended_items(self) -> np.ndarray:
        """The selected person's unrated items, by descending prediction and then rating count."""
        items, unrated = self.source.sort_items_by_count(), np.isnan(self.ratings.get_row(self.person))
        items = items[unrated[items]]
        order = argsort_descending(self.predictions[items])
        return items[order]

    @cached_property
    def cosines(self) -> np.ndarray:
        """Shape (people,): between each row of P and the selected person's."""
        return compute_cosines(self.P, self.P[self.person])

    @cached_property
    def neighbours(self) -> list[int]:
        """Nearest first. A person whose factors are 0 has no neighbours, and is no one's neighbour."""
        if not self.has_ratings:
            return []
        eligible = (self.cosines != 0) & (self.ratings.person_counts > 0)
        nearest = argsort_descending(np.where(eligible, self.cosines, -2))[: _NEIGHBOUR_COUNT + 1]
        return [int(other) for other in nearest if other != self.person and eligible[other]][:_NEIGHBOUR_COUNT]

    def compute_raw_cosine(self, other: int) -> float:
        """The cosine between the ratings of `other` and of the selected person, with 0 where missing."""
        rows = np.nan_to_num([self.ratings.get_row(other), self.ratings.get_row(self.person)])
        return float(compute_cosines(rows[:1], rows[1])[0])


def compute_recommendation(state: State, context: Context) -> Recommendation:
    """The rank and the selected person are clamped to the size of the ratings."""
    source = load_source(state, context)
    model = source.fit_model(state.method)
    person_count, max_rank = model.P.shape
    return Recommendation(state, source, model, min(state.rank, max_rank), min(state.person_number, person_count) - 1)
