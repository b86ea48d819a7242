"""Cancellable background jobs, and the queue that shares the processor between them."""

import asyncio
import contextvars
import logging
import math
import os
import threading
import time
from collections.abc import Callable, Generator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from enum import Enum, auto

from ..errors import InputError
from .process import lower_thread_priority

MOTION_TIMEOUT_SECONDS = 2.0
_MAX_PAUSE_SECONDS, _FRAME_GAP_SECONDS = 5.0, 0.2
_LIGHT_INPUT_BYTES = 10**6


class Lane(Enum):
    """Jobs start in order of arrival within a lane, so a short job never waits for a long one."""

    LIGHT = auto()
    READ = auto()
    FACTOR = auto()
    ENCODE = auto()


# The limits bound working memory, which is several times the size of a job's input.
_WORKER_LIMITS = {Lane.LIGHT: 3, Lane.READ: 2, Lane.FACTOR: 1, Lane.ENCODE: 1}


def choose_lane(input_bytes: int, heavy_lane: Lane = Lane.READ) -> Lane:
    return Lane.LIGHT if input_bytes <= _LIGHT_INPUT_BYTES else heavy_lane


class JobPending(BaseException):
    """Suspends a request, which runs again from its start once `changed` completes.

    Like `asyncio.CancelledError` it is no `Exception`, so that error handlers let it through.
    """

    def __init__(self, job: Job, changed: Future[None]) -> None:
        self.job, self.changed = job, changed


class Job[T]:
    """Runs `work(job)`, which may publish immutable snapshots and returns the final one."""

    def __init__(self, work: Callable[[Job[T]], T], lane: Lane, is_speculative: bool = False) -> None:
        self.lane = lane
        self.snapshot: T | None = None
        self.error: Exception | None = None
        self.done = False
        self.is_speculative = is_speculative
        """Whether no picture or download waits for the result yet."""
        self.on_change: Callable[[], None] = lambda: None
        self._work = [work]
        self._cancelled = threading.Event()
        self._changed: Future[None] = Future()

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()

    def cancel(self) -> None:
        if not self.done:
            self._cancelled.set()

    def check_cancelled(self, timeout: float = 0) -> None:
        """Raise CancelledError if the job is cancelled now, or within `timeout` seconds."""
        if self._cancelled.wait(timeout):
            raise CancelledError

    def publish(self, snapshot: T) -> None:
        self.snapshot = snapshot
        self._notify()

    def require_snapshot(self, is_sufficient: Callable[[T], bool]) -> T:
        """Return the newest snapshot if it suffices or is final. Otherwise raise JobPending."""
        changed, done, snapshot = self._changed, self.done, self.snapshot
        if snapshot is not None and is_sufficient(snapshot):
            return snapshot
        if self.error:
            # A copy, since a raised exception keeps the frames of the request, and their arrays.
            raise type(self.error)(*self.error.args)
        if done and not self.cancelled:
            return self.snapshot  # type: ignore[return-value]
        raise JobPending(self, changed)

    def require_result(self) -> T:
        return self.require_snapshot(lambda _snapshot: False)

    def run(self) -> None:
        """Do the work in this thread, unless another thread has already taken it."""
        try:
            work = self._work.pop()
        except IndexError:
            return
        try:
            self.check_cancelled()
            # Waiting for a queued job from inside a worker could deadlock its lane.
            self.snapshot = run_blocking(lambda: work(self), run_queued=True)
        except CancelledError:
            self._cancelled.set()
        except InputError as error:
            self.error = type(error)(*error.args)
        except Exception as error:
            logging.getLogger(__name__).exception("A background job failed")
            self.error = RuntimeError(f"A background job raised {error!r}")
        self.done = True
        self._notify()

    def _notify(self) -> None:
        self.on_change()
        changed = self._changed
        if not self.done:
            self._changed = Future()
        changed.set_result(None)


class JobQueue:
    def __init__(self) -> None:
        self._lanes: dict[Lane, list[tuple[Job, contextvars.Context]]] = {lane: [] for lane in Lane}
        self._condition = threading.Condition()
        self._reserved_cores = 0
        self._last_motion = self._pause_limit = self._pause_end = -math.inf

    def submit(self, job: Job) -> None:
        """Queue `job`. It runs with the caller's context variables, such as the language."""
        with self._condition:
            entries = self._lanes[job.lane]
            entries.append((job, contextvars.copy_context()))
            if len(entries) <= _WORKER_LIMITS[job.lane]:
                self._start_worker(*entries[-1])

    def count_jobs_ahead(self, job: Job) -> int:
        """How many jobs must finish before `job` starts."""
        with self._condition:
            jobs = [other for other, _ in self._lanes[job.lane] if not other.cancelled]
        return max(0, jobs.index(job) + 1 - _WORKER_LIMITS[job.lane]) if job in jobs else 0

    def record_motion(self, pauses_jobs: bool = False) -> None:
        """Called for each frame of a drag or an animation."""
        now = time.monotonic()
        if not self.motion_in_progress:
            self._pause_limit = now + _MAX_PAUSE_SECONDS
        if pauses_jobs:
            self._pause_end = min(now + _FRAME_GAP_SECONDS, self._pause_limit)
        self._last_motion = now

    def yield_to_drag(self, job: Job) -> None:
        """Call it between the steps of `job`. It raises if the job is cancelled, and waits while jobs are paused.

        Only the first seconds of any motion pause them, so neither a long animation nor a class stops their progress.
        """
        job.check_cancelled()
        while job.lane is not Lane.LIGHT and (delay := self._pause_end - time.monotonic()) > 0:
            job.check_cancelled(delay)

    @property
    def motion_in_progress(self) -> bool:
        return time.monotonic() - self._last_motion < MOTION_TIMEOUT_SECONDS

    @contextmanager
    def reserve_core(self, job: Job) -> Generator[None]:
        """Wait until one thread of `job` may compute."""
        with self._condition:
            while self._reserved_cores >= self._count_available_cores(job):
                job.check_cancelled()
                self._condition.wait(0.1)
            self._reserved_cores += 1
        try:
            self.yield_to_drag(job)
            yield
        finally:
            with self._condition:
                self._reserved_cores -= 1
                self._condition.notify_all()

    def _count_available_cores(self, job: Job) -> int:
        """A step cannot be paused, so a speculative job keeps a core free for a drag that has not yet begun."""
        cores = os.process_cpu_count() or 1
        if job.is_speculative and all(other.is_speculative for other, _ in self._lanes[job.lane]):
            return max(1, cores - 1) - len(self._lanes[Lane.ENCODE][: _WORKER_LIMITS[Lane.ENCODE]])
        if self.motion_in_progress:
            return max(1, cores - 1)
        # One more than there are lets three colour channels on two cores finish together.
        return cores + 1

    def _start_worker(self, job: Job, context: contextvars.Context) -> None:
        # A daemon thread, unlike an executor's, does not delay the exit after Ctrl+C.
        threading.Thread(target=self._work, args=[job], context=context, daemon=True).start()

    def _work(self, job: Job) -> None:
        if job.lane is not Lane.LIGHT:
            lower_thread_priority()
        job.run()
        with self._condition:
            entries, limit = self._lanes[job.lane], _WORKER_LIMITS[job.lane]
            entries[:] = [entry for entry in entries if entry[0] is not job]
            if len(entries) >= limit:
                self._start_worker(*entries[limit - 1])


def run_blocking[T](function: Callable[[], T], run_queued: bool = False) -> T:
    """Call `function` until it no longer raises JobPending, blocking this thread in between."""
    while True:
        try:
            return function()
        except JobPending as pending:
            if run_queued:
                pending.job.run()
            pending.changed.result()


async def run_async[T](function: Callable[[], T], executor: Executor | None = None) -> T:
    """Like `run_blocking`, but `function` runs in a thread that is released while a job works."""
    while True:
        try:
            return await asyncio.get_running_loop().run_in_executor(executor, contextvars.copy_context().run, function)
        except JobPending as pending:
            changed = pending.changed
        await asyncio.shield(asyncio.wrap_future(changed))
