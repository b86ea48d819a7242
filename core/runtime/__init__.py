"""All mutable state of a server: sessions and their uploads, the job queue and the cache."""

from collections.abc import AsyncGenerator, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from threading import Lock

from .cache import Cache
from .jobs import Job, JobQueue, Lane
from .process import limit_blas_threads, tune_allocator
from .sessions import Session, SessionStore

CACHE_BYTES = 10**9
UPLOAD_BUDGET_BYTES = 8 * 10**8
_FRAME_THREAD_COUNT = 8


class Runtime:
    """Created once, in app.py. Two instances share nothing."""

    def __init__(self, cache_bytes: int = CACHE_BYTES, upload_budget_bytes: int = UPLOAD_BUDGET_BYTES) -> None:
        self.cache = Cache(cache_bytes)
        self.jobs = JobQueue()
        self.frame_executor = ThreadPoolExecutor(_FRAME_THREAD_COUNT)
        """Apart from the default executor, which slow downloads can fill."""
        self.sessions = SessionStore(upload_budget_bytes, on_release=self.cache.discard_upload)
        self._lock = Lock()

    @asynccontextmanager
    async def serve(self) -> AsyncGenerator[None]:
        """Tune the process for the lifetime of a server."""
        limit_blas_threads()
        async with tune_allocator():
            yield

    def start_job[J: Job](self, key: Hashable, create: Callable[[], J], upload_id: str | None) -> J:
        """Return the cached job for `key`. If there is none, or it was cancelled, queue one."""
        with self._lock:
            job = self.cache.get(key)
            if job is None or job.cancelled:
                job = create()
                self.cache.put(key, job, upload_id)
                job.on_change = lambda: self.cache.update_size(key)
                with self.cache.activate():
                    self.jobs.submit(job)
        return job


@dataclass(frozen=True)
class Context:
    """What a lesson can reach while it serves one request."""

    runtime: Runtime
    session: Session = field(default_factory=Session)
    moving: bool = False
    """Whether a drag or an animation is in progress. A frame at rest always follows."""
    base_url: str = "http://localhost:8501/"
    """The app's URL as the browser sees it, ending in a slash. Set for downloads."""
    _jobs: dict[Hashable, Job] = field(default_factory=dict)
    """Keeps the jobs that this request awaits, which the cache may evict before it resumes."""

    @property
    def uses_jobs(self) -> bool:
        return bool(self._jobs)

    def start_job[J: Job](
        self, key: Hashable, create: Callable[[], J], upload_id: str | None = None, slot: str = ""
    ) -> J:
        """Return the job for `key` without waiting. `create` must only construct it.

        The job is cancelled and evicted when the upload `upload_id` is released. With a `slot`,
        it also cancels the unfinished job that this session last started in that slot.
        """
        job = self._jobs.get(key)
        if job is None or job.cancelled:
            job = self._jobs[key] = self.runtime.start_job(key, create, upload_id)
        if slot:
            self.session.replace_job(slot, job)
        return job  # type: ignore[return-value]

    def run_job[T](self, key: Hashable, compute: Callable[[], T], lane: Lane, upload_id: str | None = None) -> T:
        """Return the cached result of `compute()`, raising JobPending until a worker has it."""
        job = self.start_job(key, lambda: Job(lambda _job: compute(), lane), upload_id)
        return job.require_result()
