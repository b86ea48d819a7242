"""A random number generator whose sequence is fixed, which neither `random` nor NumPy guarantees across versions."""

import hashlib
import itertools
from collections.abc import Sequence

type IntVector = tuple[int, ...]
type IntRows = tuple[IntVector, ...]


class SeededRandom:
    """Draw n is derived from the SHA-256 digest of `name/n`."""

    def __init__(self, name: str) -> None:
        self._name, self._counter = name, itertools.count()

    def choose_item[T](self, options: Sequence[T]) -> T:
        digest = hashlib.sha256(f"{self._name}/{next(self._counter)}".encode()).digest()
        return options[int.from_bytes(digest, "big") % len(options)]

    def draw_integer(self, low: int, high: int) -> int:
        """Return an integer from `low` to `high`, inclusive."""
        return self.choose_item(range(low, high + 1))

    def draw_nonzero(self, max_magnitude: int) -> int:
        return self.draw_integer(1, max_magnitude) * self.choose_item((1, -1))

    def draw_vector(self, length: int, low: int, high: int) -> IntVector:
        return tuple(self.draw_integer(low, high) for _ in range(length))
