import asyncio
import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from core.errors import InputError
from core.runtime import Context, Runtime
from core.runtime import jobs as job_module
from core.runtime.jobs import Job, JobPending, JobQueue, Lane, run_async, run_blocking
from tests.event_loop import run_on_event_loop


def submit_blocker(queue, lane=Lane.FACTOR):
    """Occupy a worker until the returned event is set."""
    release = threading.Event()
    queue.submit(Job(lambda _job: release.wait(30), lane))
    return release


def test_a_lane_keeps_its_order_and_skips_cancelled_jobs():
    queue, order = JobQueue(), []
    release = submit_blocker(queue)
    jobs = [Job(lambda _job, name=name: order.append(name), Lane.FACTOR) for name in "abc"]
    for job in jobs:
        queue.submit(job)
    jobs[0].cancel()
    assert (order, queue.count_jobs_ahead(jobs[2])) == ([], 2)
    release.set()
    run_blocking(jobs[2].require_result)
    assert order == ["b", "c"]


def test_a_light_job_does_not_wait_for_a_heavy_one():
    context = Context(Runtime())
    release = submit_blocker(context.runtime.jobs)
    assert run_blocking(lambda: context.run_job("key", lambda: 7, Lane.LIGHT)) == 7
    release.set()


def test_a_snapshot_is_available_before_the_result():
    release = threading.Event()

    def work(job):
        job.publish(1)
        release.wait(30)
        return 2

    job = Context(Runtime()).start_job("key", lambda: Job(work, Lane.FACTOR))
    assert run_blocking(lambda: job.require_snapshot(lambda value: value >= 1)) == 1
    with pytest.raises(JobPending):
        job.require_result()
    release.set()
    assert run_blocking(job.require_result) == 2


def test_an_input_error_reaches_every_request_and_is_computed_once():
    runtime, calls = Runtime(), []

    def refuse_input():
        calls.append(None)
        raise InputError("ragged")

    for context in (Context(runtime), Context(runtime)):
        with pytest.raises(InputError, match="ragged"):
            run_blocking(lambda context=context: context.run_job("key", refuse_input, Lane.READ))
    assert len(calls) == 1


def test_a_job_may_need_another_in_its_own_lane():
    context = Context(Runtime())

    def compute_outer():
        return context.run_job("inner", lambda: 1, Lane.FACTOR) + 1

    assert run_blocking(lambda: context.run_job("outer", compute_outer, Lane.FACTOR)) == 2


def test_a_new_job_in_a_slot_cancels_the_previous_one():
    context = Context(Runtime())
    release = submit_blocker(context.runtime.jobs)
    first, second = (context.start_job(k, lambda: Job(lambda _job: 0, Lane.FACTOR), slot="rank") for k in (1, 2))
    assert (first.cancelled, second.cancelled) == (True, False)
    release.set()


def test_waiting_requests_occupy_no_thread():
    runtime = Runtime()
    release = submit_blocker(runtime.jobs)

    async def serve_requests():
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(1))
        waiting = [
            asyncio.create_task(run_async(lambda: Context(runtime).run_job("svd", lambda: 5, Lane.FACTOR)))
            for _ in range(30)
        ]
        await asyncio.sleep(0)
        await asyncio.wait_for(run_async(release.set), 10)
        return await asyncio.gather(*waiting)

    assert run_on_event_loop(serve_requests()) == [5] * 30


def test_one_core_stays_free_during_a_drag(monkeypatch):
    monkeypatch.setattr("os.process_cpu_count", lambda: 2)
    queue, first, second = JobQueue(), Job(print, Lane.FACTOR), Job(print, Lane.FACTOR)
    with queue.reserve_core(first), queue.reserve_core(second):
        pass
    queue.record_motion()
    threading.Timer(0.05, second.cancel).start()
    with queue.reserve_core(first), pytest.raises(CancelledError), queue.reserve_core(second):
        pytest.fail("a second core was reserved")


def test_a_speculative_job_keeps_one_core_free_until_it_is_needed(monkeypatch):
    monkeypatch.setattr("os.process_cpu_count", lambda: 2)
    queue, job, has_second_core = JobQueue(), Job(print, Lane.FACTOR, is_speculative=True), threading.Event()

    def reserve_second_core():
        with queue.reserve_core(job):
            has_second_core.set()

    with queue.reserve_core(job):
        threading.Thread(target=reserve_second_core).start()
        assert not has_second_core.wait(0.05)
        job.is_speculative = False
        assert has_second_core.wait(10)


def test_on_two_cores_a_speculative_job_waits_for_an_encoder(monkeypatch):
    monkeypatch.setattr("os.process_cpu_count", lambda: 2)
    queue, release = JobQueue(), threading.Event()
    queue.submit(Job(lambda _job: release.wait(10), Lane.ENCODE))
    threading.Timer(0.05, release.set).start()
    with queue.reserve_core(Job(print, Lane.FACTOR, is_speculative=True)):
        assert release.is_set()


def test_a_drag_pauses_heavy_jobs_only_during_its_first_seconds(monkeypatch):
    queue, clock = JobQueue(), SimpleNamespace(now=0.0)
    monkeypatch.setattr(job_module, "time", SimpleNamespace(monotonic=lambda: clock.now))

    def measure_pause(lane):
        def advance_clock(timeout=0):
            clock.now += timeout

        start = clock.now
        queue.yield_to_drag(SimpleNamespace(lane=lane, check_cancelled=advance_clock))
        return clock.now - start

    queue.record_motion()
    assert measure_pause(Lane.ENCODE) == 0
    queue.record_motion(pauses_jobs=True)
    assert measure_pause(Lane.LIGHT) == 0 < measure_pause(Lane.ENCODE)
    for second in range(1, 10):
        clock.now = second
        queue.record_motion(pauses_jobs=True)
    assert measure_pause(Lane.ENCODE) == 0
    clock.now += 2 * job_module.MOTION_TIMEOUT_SECONDS
    queue.record_motion(pauses_jobs=True)
    assert measure_pause(Lane.ENCODE) > 0
