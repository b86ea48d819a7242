"""The time to save a picture or an animation."""

from functools import partial

from .harness import BenchmarkContext, measure_seconds, report_measurement

_ANIMATED_VIEWS: dict[str, dict[str, str]] = {
    "transform": {},
    "svd": {"A": "1 2 0;0 1 1;1 0 1"},
    "image": {},
    "pca": {"view": "rebuild", "data": "digits"},
}


def run_benchmark(bench: BenchmarkContext) -> None:
    with bench.open_tab() as tab:
        for path, params in _ANIMATED_VIEWS.items():
            tab.open(path, **params)
            seconds = measure_seconds(partial(tab.download_file, "Save animation"))
            report_measurement(f"/{path}: Save animation", seconds, "s", maximum=10)
        tab.open("pca")
        for label in ("Save picture as PNG", "Save picture as SVG", "Save picture as PDF"):
            report_measurement(f"/pca: {label}", measure_seconds(partial(tab.download_file, label)), "s")
