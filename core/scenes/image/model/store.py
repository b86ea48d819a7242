"""Access to the full-size data of one picture. Jobs load it when they start, so a queued job holds little memory."""

import math
from collections.abc import Callable, Generator, Hashable
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from ....runtime import Runtime
from ....runtime.jobs import Job, Lane
from .analysis import ImageAnalysis, PreprocessedPicture, build_analysis, preprocess_picture
from .settings import SvdOptions
from .source import ImageSource

MAX_MEMOISED_PIXELS = 25 * 10**6  # above this, intermediate pictures would evict the SVD that they come from
STEPS_PER_CHANNEL = 5  # four for the decomposition, and one for the thumbnail factors


@dataclass(frozen=True)
class ImageStore:
    source: ImageSource
    options: SvdOptions
    runtime: Runtime

    def build_key(self, *parts: Hashable) -> Hashable:
        return "image", self.source.upload_id or self.source.name, self.options, *parts

    def peek_analysis(self) -> ImageAnalysis | None:
        job = self.runtime.cache.get(self.build_key("svd"))
        return job.snapshot if job else None

    def require_analysis(self) -> ImageAnalysis:
        """For a job whose SVD may have been evicted while it was queued. Raises JobPending in that case."""
        job = self.runtime.start_job(self.build_key("svd"), partial(SvdJob, self), self.source.upload_id)
        job.is_speculative = False
        return job.require_result()

    def load_picture(self) -> PreprocessedPicture:
        """Call it from a job, since it may decode the file again."""
        if analysis := self.peek_analysis():
            return analysis.preprocessed

        def preprocess_file() -> PreprocessedPicture:
            decoded = self.source.load_file()
            return preprocess_picture(decoded.picture, self.options, decoded.factor_file)

        is_unchanged = self.options.colour != "grey" and not self.options.noise
        return preprocess_file() if is_unchanged else self.memoise("input", None, preprocess_file)

    def memoise[T](self, kind: str, key: Hashable, compute: Callable[[], T]) -> T:
        """Cache only the newest value of each `kind`, so that trying many ranks evicts nothing of other sessions."""
        if (value := self.peek_memoised(kind, key)) is None:
            value = compute()
            upload = self.source.upload
            is_released = upload is not None and not self.runtime.sessions.has_upload(upload)
            if math.prod(self.source.size) <= MAX_MEMOISED_PIXELS and not is_released:
                self.runtime.cache.put(self._build_memo_key(kind), ((self.options, key), value), self.source.upload_id)
        return value

    def peek_memoised(self, kind: str, key: Hashable) -> Any:
        cached_key, value = self.runtime.cache.get(self._build_memo_key(kind), (None, None))
        return value if cached_key == (self.options, key) else None

    def _build_memo_key(self, kind: str) -> Hashable:
        return "image memo", self.source.upload_id or self.source.name, kind


class SvdJob(Job[ImageAnalysis]):
    """The full SVD: every singular value and vector."""

    def __init__(self, store: ImageStore, is_speculative: bool = False) -> None:
        heavy_lane = Lane.READ if store.options.uses_blocks else Lane.FACTOR
        lane = heavy_lane if store.source.needs_preview else Lane.LIGHT
        super().__init__(lambda _job: self._analyse(store), lane, is_speculative)
        self._queue = store.runtime.jobs
        self._step_count = STEPS_PER_CHANNEL * (1 if store.options.colour == "grey" else store.source.screen.channels)
        self._finished_step_count = 0

    @property
    def progress(self) -> float:
        return self._finished_step_count / self._step_count

    def _analyse(self, store: ImageStore) -> ImageAnalysis:
        if self.lane is Lane.LIGHT:  # a frame waits for it, so it must not queue for a core
            return build_analysis(store.load_picture(), store.options)
        return build_analysis(
            store.load_picture(), store.options, self._run_step, partial(self._queue.yield_to_drag, self)
        )

    @contextmanager
    def _run_step(self) -> Generator[None]:
        with self._queue.reserve_core(self):
            yield
        self._finished_step_count += 1
