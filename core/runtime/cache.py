"""The one cache of derived data: least recently used entries go first, bounded in bytes."""

import gc
import sys
from collections import OrderedDict
from collections.abc import Callable, Generator, Hashable
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps
from itertools import islice
from threading import RLock
from types import FunctionType, ModuleType
from typing import Any

from .jobs import Job

# A drag adds small entries in every frame. Their own pool keeps them from evicting an SVD.
_SMALL_ENTRY_BYTES = 2**18
_SMALL_POOL_FRACTION = 0.02
# One photo's pixels and factors may exceed the bound, and must not evict each other.
_PROTECTED_LARGE_ENTRIES = 4

_active_cache: ContextVar[Cache | None] = ContextVar("cache", default=None)
_MISSING: Any = object()


@dataclass(frozen=True)
class _Entry:
    value: Any
    nbytes: int
    upload_id: str | None


class _Pool:
    def __init__(self, max_bytes: float, protected_count: int) -> None:
        self.entries: OrderedDict[Hashable, _Entry] = OrderedDict()
        self.nbytes = 0
        self._max_bytes, self._protected_count = max_bytes, protected_count

    def add(self, key: Hashable, entry: _Entry) -> None:
        self.entries[key] = entry
        self.nbytes += entry.nbytes
        while self.nbytes > self._max_bytes and (victim := self._find_victim()) is not _MISSING:
            self.remove(victim)

    def remove(self, key: Hashable) -> None:
        if entry := self.entries.pop(key, None):
            self.nbytes -= entry.nbytes

    def _find_victim(self) -> Hashable:
        candidates = islice(self.entries.items(), max(0, len(self.entries) - self._protected_count))
        for key, entry in candidates:
            if not isinstance(entry.value, Job) or entry.value.done:
                return key
        return _MISSING


class Cache:
    """Thread-safe. Values must be immutable, since they are shared and measured only once."""

    def __init__(self, max_bytes: int) -> None:
        self._small = _Pool(_SMALL_POOL_FRACTION * max_bytes, 1)
        self._large = _Pool((1 - _SMALL_POOL_FRACTION) * max_bytes, _PROTECTED_LARGE_ENTRIES)
        self._lock = RLock()

    @property
    def nbytes(self) -> int:
        return self._small.nbytes + self._large.nbytes

    @contextmanager
    def activate(self) -> Generator[None]:
        """Make `cached` and `compute_cached` use this cache, in this thread or task."""
        with _active_cache.set(self):
            yield

    def get(self, key: Hashable, default: Any = None) -> Any:
        with self._lock:
            for pool in (self._small, self._large):
                if entry := pool.entries.get(key):
                    pool.entries.move_to_end(key)
                    return entry.value
        return default

    def put(self, key: Hashable, value: object, upload_id: str | None = None) -> None:
        entry = _Entry(value, estimate_bytes((key, value)), upload_id)
        with self._lock:
            self.discard(key)
            (self._small if entry.nbytes < _SMALL_ENTRY_BYTES else self._large).add(key, entry)

    def discard(self, key: Hashable) -> None:
        with self._lock:
            self._small.remove(key)
            self._large.remove(key)

    def update_size(self, key: Hashable) -> None:
        """Measure a job again, after it has published a snapshot."""
        with self._lock:
            if entry := self._small.entries.get(key) or self._large.entries.get(key):
                self.put(key, entry.value, entry.upload_id)

    def discard_upload(self, upload_id: str) -> None:
        """Evict everything derived from an upload, and cancel its jobs."""
        with self._lock:
            for pool in (self._small, self._large):
                for key, entry in list(pool.entries.items()):
                    if entry.upload_id == upload_id:
                        pool.remove(key)
                        if isinstance(entry.value, Job):
                            entry.value.cancel()


def compute_cached[T](key: Hashable, compute: Callable[[], T], upload_id: str | None = None) -> T:
    """Return `compute()` through the active cache, or directly if there is none."""
    if (cache := _active_cache.get()) is None:
        return compute()
    if (value := cache.get(key, _MISSING)) is _MISSING:
        cache.put(key, value := compute(), upload_id)
    return value


def cached[**P, T](function: Callable[P, T]) -> Callable[P, T]:
    """Memoise a pure function of hashable arguments. Use `compute_cached` for data of uploads."""

    @wraps(function)
    def call_cached(*args: P.args, **kwargs: P.kwargs) -> T:
        return compute_cached((function, args, *kwargs.items()), lambda: function(*args, **kwargs))

    return call_cached


def estimate_bytes(value: object) -> int:
    """Sum the sizes of the objects reachable from `value`. An `nbytes` attribute is trusted."""
    total, visited, stack = 0, set(), [value]
    while stack:
        item = stack.pop()
        if id(item) in visited or isinstance(item, (type, ModuleType, FunctionType)):
            continue
        visited.add(id(item))
        if isinstance(item, Job):
            stack.append(item.snapshot)
        elif (nbytes := getattr(item, "nbytes", None)) is not None:
            total += nbytes
        else:
            total += sys.getsizeof(item)
            stack += gc.get_referents(item)
    return total
