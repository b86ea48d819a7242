import numpy as np

from core.runtime import Runtime
from core.runtime.cache import Cache, cached, compute_cached, estimate_bytes

MB = 10**6


def test_the_least_recently_used_entries_are_evicted_at_the_bound():
    cache = Cache(10 * MB)
    for key in range(30):
        cache.put(key, bytes(MB))
        cache.get(0)
    assert cache.nbytes <= 10 * MB
    assert [key for key in range(30) if cache.get(key)] == [0, *range(22, 30)]


def test_small_entries_never_evict_a_large_one():
    cache = Cache(10 * MB)
    cache.put("svd", np.zeros(MB))
    for key in range(5000):
        cache.put(key, bytes(5000))
    assert cache.get("svd") is not None
    assert cache.nbytes <= 10 * MB


def test_the_estimate_counts_nested_arrays_once():
    array = np.zeros(MB)
    assert 8 * MB <= estimate_bytes({"a": (array, [array])}) < 8.01 * MB


def test_discarding_an_upload_evicts_only_what_was_derived_from_it():
    cache = Cache(MB)
    with cache.activate():
        compute_cached("mine", lambda: 1, "upload 1")
        compute_cached("theirs", lambda: 2, "upload 2")
    cache.discard_upload("upload 1")
    assert (cache.get("mine"), cache.get("theirs")) == (None, 2)


def test_two_runtimes_share_no_cached_value():
    create_object = cached(lambda: object())
    with Runtime().cache.activate():
        first = create_object()
        assert create_object() is first
    with Runtime().cache.activate():
        assert create_object() is not first
