"""A people × items matrix of ratings with missing entries, in coordinate (COO) format."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

_MAX_DENSE_CELLS = 20_000


@dataclass(frozen=True, eq=False)
class Ratings:
    """Person `people[n]` gave item `items[n]` the rating `values[n]`. Sorted by person."""

    people: np.ndarray
    items: np.ndarray
    values: np.ndarray
    shape: tuple[int, int]

    @classmethod
    def from_dense(cls, grid: np.ndarray) -> Ratings:
        """`grid` has shape (people, items), with NaN for a missing rating."""
        people, items = np.nonzero(~np.isnan(grid))
        return cls(people, items, grid[people, items], (len(grid), grid.shape[1]))

    def __len__(self) -> int:
        return len(self.values)

    def select_entries(self, mask: np.ndarray) -> Ratings:
        """Keep the entries where `mask`, of shape (len(self),), is true. `shape` is unchanged."""
        return Ratings(self.people[mask], self.items[mask], self.values[mask], self.shape)

    def get_row(self, person: int) -> np.ndarray:
        """Shape (items,), with NaN for a missing rating."""
        start, end = np.searchsorted(self.people, [person, person + 1])
        row = np.full(self.shape[1], np.nan)
        row[self.items[start:end]] = self.values[start:end]
        return row

    def to_dense(self) -> np.ndarray:
        """Shape (people, items), with NaN for a missing rating."""
        grid = np.full(self.shape, np.nan)
        grid[self.people, self.items] = self.values
        return grid

    def build_matrix(self, values: np.ndarray) -> Any:
        """`values` at the observed entries and 0 elsewhere: an ndarray if small, otherwise a CSR array."""
        if self.shape[0] * self.shape[1] <= _MAX_DENSE_CELLS:
            dense = np.zeros(self.shape)
            dense[self.people, self.items] = values
            return dense
        from scipy.sparse import csr_array

        return csr_array((values, (self.people, self.items)), self.shape)

    @cached_property
    def mean(self) -> float:
        return float(self.values.mean())

    @cached_property
    def person_counts(self) -> np.ndarray:
        return np.bincount(self.people, minlength=self.shape[0])

    @cached_property
    def item_counts(self) -> np.ndarray:
        return np.bincount(self.items, minlength=self.shape[1])

    @cached_property
    def person_means(self) -> np.ndarray:
        return self._compute_means(self.people, self.person_counts)

    @cached_property
    def item_means(self) -> np.ndarray:
        return self._compute_means(self.items, self.item_counts)

    def predict_baseline(self, people: np.ndarray, items: np.ndarray) -> np.ndarray:
        """Person mean + item mean − overall mean, for index arrays that broadcast together."""
        return self.person_means[people] + self.item_means[items] - self.mean

    def _compute_means(self, indices: np.ndarray, counts: np.ndarray) -> np.ndarray:
        """A person or item with no ratings gets the overall mean."""
        deviation_sums = np.bincount(indices, self.values - self.mean, minlength=len(counts))
        return self.mean + deviation_sums / np.maximum(counts, 1)
