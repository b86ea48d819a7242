"""PCA beside scikit-learn's `PCA().fit`, both unscaled, and /pca beside `pandas.read_csv`."""

import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA

from core.maths.pca import fit_pca
from core.readers.table import write_csv
from tests.browser.driver import Tab

from .harness import BenchmarkContext, measure_seconds, measure_slider_latency, report_measurement

# By shape: the maximum fit time, as a multiple of scikit-learn's.
MAX_FIT_TIME_RATIOS = {(200, 20_000): 1 / 4, (5_000, 784): 1 / 4, (100_000, 50): 1.1, (1_000_000, 20): 1.1}
FILE_DIALOG_SECONDS = 1  # the user picks a file while the server preloads the reader
# Checked on every frame, where a locator would poll only every half second.
_IS_PLOTTED_SCRIPT = """name => document.querySelector(
    `.el-view[data-source="${name}"]:not([aria-busy], [data-painting])`
)"""


def run_benchmark(bench: BenchmarkContext) -> None:
    _measure_fits()
    _measure_square_table(bench)
    with tempfile.TemporaryDirectory() as directory:
        _measure_upload(bench, Path(directory) / "tall.csv", 100_000, 50, has_target=True)
        _measure_upload(bench, Path(directory) / "million.csv", 1_000_000, 20, has_target=False)


def _measure_fits() -> None:
    for (n, p), target in MAX_FIT_TIME_RATIOS.items():
        X = _generate_table(n, p)
        fit_functions = partial(fit_pca, X, scale=False), partial(PCA().fit, X)
        # Not interleaved: after each fit, SciPy's idle BLAS threads would spin against NumPy's.
        fit_seconds, baseline_seconds = (measure_seconds(fit, 9) for fit in fit_functions)
        report_measurement(f"PCA fit, {n:,}×{p:,}", 1e3 * fit_seconds, "ms", 1e3 * baseline_seconds, maximum=target)


def _measure_square_table(bench: BenchmarkContext) -> None:
    """Pure noise has no gaps between its eigenvalues, so it is the slowest case for the Lanczos method."""
    X = np.random.default_rng(0).normal(size=(5_000, 4_999)).round(3)
    baseline = measure_seconds(partial(PCA().fit, X))
    with tempfile.TemporaryDirectory() as directory, bench.open_tab() as tab:
        path = Path(directory) / "square.csv"
        path.write_bytes(write_csv([f"x{j}" for j in range(X.shape[1])], [], X))
        tab.open("pca")
        time.sleep(FILE_DIALOG_SECONDS)
        seconds = measure_seconds(partial(_upload_until_plotted, tab, path))
    report_measurement("PCA, 5,000×4,999 CSV: upload to plot", seconds, "s", baseline, maximum=1 / 4)


def _upload_until_plotted(tab: Tab, path: Path) -> None:
    tab.view.locator("input[type=file]").set_input_files(path)
    tab.page.wait_for_function(_IS_PLOTTED_SCRIPT, arg=path.name, timeout=120_000)


def _generate_table(n: int, p: int) -> np.ndarray:
    """Return shape (n, p): five latent factors plus noise."""
    rng = np.random.default_rng(0)
    return rng.normal(size=(n, 5)) @ rng.normal(size=(5, p)) + rng.normal(size=(n, p))


def _measure_upload(bench: BenchmarkContext, path: Path, n: int, p: int, has_target: bool) -> None:
    path.write_bytes(write_csv([f"x{j}" for j in range(p)], [], _generate_table(n, p).round(4)))
    baseline, label = measure_seconds(lambda: pd.read_csv(path), 3), f"PCA, {n:,}×{p} CSV"
    with bench.open_tab() as tab:
        tab.open("pca")
        time.sleep(FILE_DIALOG_SECONDS)

        def change_colour() -> None:
            tab.view.get_by_role("combobox", name="Colour by").select_option(label="x1")
            tab.page.wait_for_function(_IS_PLOTTED_SCRIPT, arg=path.name)

        target = 5 + 1 / baseline if has_target else None
        upload_seconds = measure_seconds(partial(_upload_until_plotted, tab, path))
        report_measurement(f"{label}: upload to plot", upload_seconds, "s", baseline, maximum=target)
        report_measurement(f"{label}: new colour", 1e3 * measure_seconds(change_colour), "ms")
        tab.view.get_by_role("checkbox", name="Scree plot and loadings").click()
        delay = measure_slider_latency(tab, "Variance kept", np.linspace(0.1, 1, 19).tolist())
        report_measurement(f"{label}: slider to paint", delay, "ms")
        if has_target:
            download_seconds = measure_seconds(lambda: tab.download_file("Download scores (CSV)"))
            report_measurement(f"{label}: download scores", download_seconds, "s")
