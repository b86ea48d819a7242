"""Functions of the singular values alone: energy, error, and the allocation of layers to channels."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .picture import Floats


@dataclass(frozen=True, eq=False)
class Spectrum:
    """The singular values of each channel, channels × max_rank, each row descending.

    Rank k keeps k layers of each channel. If `pooled`, it keeps as many layers in all, but takes
    those with the largest σ from whichever channel has them.
    """

    sigma: Floats
    pooled: bool = False

    @property
    def max_rank(self) -> int:
        return self.sigma.shape[1]

    def allocate_ranks(self, k: int) -> list[int]:
        """How many layers each channel keeps at rank k. Layers with σ = 0 are not counted."""
        kept_indices = self._order[:k].ravel()
        kept_indices = kept_indices[self.sigma.ravel()[kept_indices] > 0]
        return np.bincount(kept_indices // self.max_rank, minlength=len(self.sigma)).tolist()

    def find_leading_layer(self, k: int) -> tuple[int, int]:
        """The channel and index of the largest layer that rank k adds to rank k − 1."""
        added_indices = self._order[k - 1]
        return divmod(int(added_indices[self.sigma.ravel()[added_indices].argmax()]), self.max_rank)

    def sum_by_rank(self, values: Floats) -> Floats:
        """Given a value for each layer, the total over the layers that each rank adds."""
        return values.ravel()[self._order].sum(axis=1)

    @cached_property
    def squared_error(self) -> Floats:
        """Σσ² of the layers left out at each rank from 0 up (Eckart–Young)."""
        return compute_tail_sums(self.sum_by_rank(self.sigma**2))

    @cached_property
    def energy(self) -> Floats:
        """The fraction of Σσ² kept at each rank from 0 up."""
        total = self.squared_error[0]
        return 1 - self.squared_error / total if total else np.ones(self.max_rank + 1)

    def compute_sigma_share(self, k: int) -> float:
        """The fraction of Σσ kept at rank k. It is at most `energy[k]`, and measures no error."""
        sums = self.sum_by_rank(self.sigma)
        return float(sums[:k].sum() / sums.sum()) if sums[k:].any() else 1.0

    def rank_for(self, energy: float) -> int:
        """The smallest rank, from 1, that keeps at least the fraction `energy` of Σσ²."""
        tolerance = 0 if energy == 1 else 1e-15  # so that exactly half counts as reaching 0.5
        return max(1, int(np.searchsorted(self.energy, energy - tolerance)))

    @cached_property
    def _order(self) -> NDArray[np.intp]:
        """Row k − 1 holds the layers that rank k adds, as indices into the flattened `sigma`."""
        if self.pooled:
            return np.argsort(-self.sigma.ravel(), kind="stable").reshape(self.max_rank, -1)
        return np.arange(self.sigma.size).reshape(self.sigma.shape).T


def compute_tail_sums(values: Floats) -> Floats:
    """Entry k is the sum of values[k:], added from the small end."""
    return np.append(np.cumsum(values[::-1])[::-1], 0.0)


def extrapolate_sigma(leading: Floats, energy: float, count: int) -> Floats:
    """Extend the descending values `leading` to `count` by a power law, so that their squares sum to `energy`."""
    ratios = np.arange(len(leading) + 1, count + 1) / len(leading)
    remainder, last = energy - float(leading @ leading), float(leading[-1])
    if remainder <= 0 or not last:
        return np.pad(leading, (0, len(ratios)))
    # The exponent is searched in steps of 1/100.
    exponent = (
        bisect_left(range(2000), True, key=lambda n: float(last**2 * (ratios ** (-n / 100)).sum()) <= float(remainder))
        / 100
    )
    weights = ratios**-exponent
    return np.append(leading, np.sqrt(remainder * weights / weights.sum()))


def compute_storage_ratio(height: int, width: int, k: int) -> float:
    """The count of numbers in k layers, over the count of pixels."""
    return k * (height + width + 1) / (height * width)


def compute_break_even_rank(height: int, width: int) -> int:
    """The last rank at which the factors hold no more numbers than the pixels."""
    return height * width // (height + width + 1)
