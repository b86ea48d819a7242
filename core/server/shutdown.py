"""Stops the server as soon as it is asked to."""

import os
import signal
import sys
import threading
from types import FrameType


def exit_on_signal() -> None:
    """Replace uvicorn's handlers of SIGINT and SIGTERM. Call it once uvicorn has started.

    A graceful shutdown waits for every pending download and joins every worker thread, and a
    LAPACK call cannot be interrupted. The server stores nothing, so there is nothing to finish.
    """
    if threading.current_thread() is threading.main_thread():  # no other thread may set a handler
        for signal_number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(signal_number, _exit_process)


def _exit_process(_signal_number: int, _frame: FrameType | None) -> None:
    try:
        sys.stdout.flush()
    finally:
        os._exit(0)
