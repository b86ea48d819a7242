"""`python -m benchmarks.nist DIRECTORY` counts the digits that /least-squares gets on NIST's tests.

DIRECTORY holds Norris.csv, Longley.csv and Filip.csv, each with y as its first column.
"""

import csv
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np

from core.maths.least_squares import solve
from core.scenes.least_squares import LESSON
from tests.scenes.driver import LessonDriver

from .harness import report_measurement

DEGREES_AND_TARGETS = {"Norris": (1, 12), "Longley": (1, 10), "Filip": (10, 7)}


def measure_digits(file: Path, degree: int, target: int) -> None:
    """Exact arithmetic on the file's decimals gives the answer to compare with."""
    _header, *cells = csv.reader(file.read_text().split())
    y = [Fraction(row[0]) for row in cells]
    powers = range(1, degree + 1)
    A = [[Fraction(1), *(Fraction(x) ** n for x in row[1:] for n in powers)] for row in cells]
    expected = np.array(solve(A, y).x, dtype=float)
    driver = LessonDriver(LESSON).upload_file(file.name, file.read_bytes())
    ours = driver.set_value("degree", str(degree)).results["solution"]
    plain = np.linalg.lstsq(np.array(A, dtype=float), np.array(y, dtype=float))[0]
    for name, solution, minimum in (("Eigenlens", ours, target), ("numpy.linalg.lstsq", plain, None)):
        worst = np.abs(np.asarray(solution) / expected - 1).max()
        report_measurement(f"{file.stem}, {name}", -np.log10(max(worst, 1e-16)), "digits", minimum=minimum)


if __name__ == "__main__":
    for stem, (degree, target) in DEGREES_AND_TARGETS.items():
        measure_digits(Path(sys.argv[1]) / f"{stem}.csv", degree, target)
