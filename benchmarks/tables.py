"""The table reader beside `pandas.read_csv`, which infers no header, role or missing-value code."""

import io
from functools import partial

import numpy as np
import pandas as pd

from core.readers.table import read_table, write_csv

from .harness import BenchmarkContext, measure_seconds, report_measurement

SHAPES = ((100_000, 50), (200, 20_000), (5_000, 4_999))


def run_benchmark(_bench: BenchmarkContext) -> None:
    read_table(write_csv("abc", [], np.random.default_rng(0).normal(size=(99, 3))))  # loads the libraries
    for row_count, column_count in SHAPES:
        values = np.random.default_rng(0).normal(size=(row_count, column_count)).round(3)
        data = write_csv([f"x{j}" for j in range(column_count)], [], values)
        baseline = measure_seconds(partial(pd.read_csv, io.BytesIO(data)))
        seconds = measure_seconds(partial(read_table, data))
        report_measurement(f"Read a {row_count:,}×{column_count:,} CSV", seconds, "s", baseline)
