"""Search with a predicate that is expensive, such as one that encodes a photo."""

from bisect import bisect_left
from collections.abc import Callable


def find_first(predicate: Callable[[int], bool], low: int, high: int, guess: int) -> int:
    """The least n from `low` to `high` for which the monotone `predicate` holds, or `high + 1` if there is none.

    The steps from `guess` double, so a guess that is right costs two calls. No n is tested twice.
    """
    failing, passing, candidate, step = low - 1, high + 1, min(max(guess, low), high), 1
    while failing < candidate < passing:
        if predicate(candidate):
            passing, candidate = candidate, candidate - step
        else:
            failing, candidate = candidate, candidate + step
        step *= 2
    return bisect_left(range(passing), True, failing + 1, key=predicate)
