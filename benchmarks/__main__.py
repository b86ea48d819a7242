"""`python -m benchmarks [NAME ...]` runs those modules, or all of them."""

import argparse
from importlib import import_module
from pathlib import Path

from tests.browser.driver import Server, launch_chromium

from .harness import BenchmarkContext

NAMES = (
    "pages",
    "dragging",
    "frames",
    "surface",
    "image",
    "codec",
    "pca",
    "tables",
    "recommend",
    "export",
    "maths",
    "load",
    "limits",
)

parser = argparse.ArgumentParser(prog="make bench")
parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
parser.add_argument("--photos", type=Path, help="a directory of photos, in place of generated ones")
options = parser.parse_args()

print("| Measure | Figure | Baseline | Ratio | Target | Met |\n|---|---|---|---|---|---|")
with launch_chromium() as browser:
    for name in options.names or NAMES:
        with Server() as server:
            import_module(f"benchmarks.{name}").run_benchmark(BenchmarkContext(browser, server, options.photos))
