"""A second process that renders frames when a class drags at once, since one interpreter uses one core.

A frame is a pure function of its request, unless it needs an upload or a job. Requests and replies
travel over the worker's standard input and output, each after four bytes for its length.
"""

import asyncio
import signal
import sys
from collections import deque
from contextlib import suppress
from functools import partial
from subprocess import PIPE

import msgspec

from ..paths import ASSETS
from ..runtime import Context, Runtime
from ..runtime.jobs import run_blocking
from ..runtime.process import limit_blas_threads
from .frame import render_frame
from .request import Request

_CACHE_BYTES = 10**8


class FrameWorker:
    """Use it from the event loop. If the process cannot start, or ends, it is never ready again."""

    def __init__(self) -> None:
        self._task: asyncio.Task[None] | None = None
        self._input: asyncio.StreamWriter | None = None
        self._replies: deque[asyncio.Future[bytes | None]] = deque()

    @property
    def is_ready(self) -> bool:
        return self._input is not None

    @property
    def queue_length(self) -> int:
        return len(self._replies)

    def start(self) -> None:
        self._task = self._task or asyncio.create_task(self._run_process())

    async def render_frame(self, request: Request) -> bytes | None:
        """Return the encoded frame, or None if the worker has ended."""
        if self._input is None:
            return None
        self._input.write(_prefix_length(msgspec.json.encode(request)))
        self._replies.append(reply := asyncio.get_running_loop().create_future())
        return await asyncio.shield(reply)

    async def _run_process(self) -> None:
        # A selector event loop on Windows has no subprocesses.
        with suppress(OSError, NotImplementedError, asyncio.IncompleteReadError):
            process = await asyncio.create_subprocess_exec(
                sys.executable, "-m", "core.server.frame_worker", stdin=PIPE, stdout=PIPE, cwd=ASSETS.parent
            )
            assert process.stdout
            await process.stdout.readexactly(4)  # the empty message that follows its imports
            self._input = process.stdin
            while True:
                frame = await process.stdout.readexactly(int.from_bytes(await process.stdout.readexactly(4)))
                self._replies.popleft().set_result(frame)
        self._input = None
        while self._replies:
            self._replies.popleft().set_result(None)


def _prefix_length(message: bytes) -> bytes:
    return len(message).to_bytes(4) + message


def _serve_requests() -> None:
    """Ends when the server does, which closes the input."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    limit_blas_threads()
    runtime, source, sink, reply = Runtime(_CACHE_BYTES), sys.stdin.buffer, sys.stdout.buffer, b""
    while True:
        sink.write(_prefix_length(reply))
        sink.flush()
        if not (header := source.read(4)):
            return
        request = msgspec.json.decode(source.read(int.from_bytes(header)), type=Request)
        reply = run_blocking(partial(render_frame, request, Context(runtime, moving=request.moving))).encode()


if __name__ == "__main__":
    with suppress(BrokenPipeError):
        _serve_requests()
