"""The CPU time of one frame of a drag on /transform, which is what a class loads the server with."""

import json
import time

import numpy as np

from core.runtime import Context, Runtime
from core.server.frame import render_frame
from core.server.request import read_request

from .harness import BenchmarkContext, report_measurement

_FRAME_COUNT = 500
_ALL_LAYERS = dict.fromkeys(["grid", "area", "circle", "probe", "map"], "true")


def run_benchmark(_bench: BenchmarkContext) -> None:
    figure, baseline = _measure_frame_milliseconds({}), _measure_frame_milliseconds(_ALL_LAYERS)
    report_measurement("/transform: CPU for a frame, beside one with every layer", figure, "ms", baseline, maximum=0.7)


def _measure_frame_milliseconds(initial_params: dict[str, str]) -> float:
    """Each frame has a new matrix, so that no cache can answer."""
    runtime, positions = Runtime(), np.random.default_rng(0).uniform(0.2, 2, (_FRAME_COUNT, 2)).tolist()
    request: dict[str, object] = {"path": "transform", "session": "0" * 32, "params": initial_params, "moving": True}
    start = time.process_time()
    for position in positions:
        request["event"] = {"type": "Drag", "name": "A", "position": position, "grid_step": 0.5}
        frame = render_frame(read_request(json.dumps(request)), Context(runtime, moving=True))
        frame.encode()
        request["params"] = frame.content["params"]
    return 1e3 * (time.process_time() - start) / _FRAME_COUNT
