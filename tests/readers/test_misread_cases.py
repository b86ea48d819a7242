"""Inputs in the layouts of public data sets, each through its lesson. `misread/cases.json` has the right values."""

import json
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

from core.components.tables.upload import OPTION_NAMES
from core.errors import InputError
from tests.scenes.driver import LessonDriver

DIRECTORY = Path(__file__).parent / "misread"
CASES = json.loads((DIRECTORY / "cases.json").read_text("utf-8"))


def open_case(case):
    driver = LessonDriver(import_module("core.scenes." + case["page"][1:].replace("-", "_")).LESSON)
    if "typed" in case:
        return driver.set_value("A", case["typed"])
    driver = driver.upload_file(case["file"], (DIRECTORY / case["file"]).read_bytes())
    return driver.set_value("table-option", "true", OPTION_NAMES.index("transpose")) if "steps" in case else driver


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.get("file", "typed"))
def test_default_settings_give_the_right_values(case):
    if cause := case["expected"].get("refusal_names"):
        with pytest.raises(InputError, match=cause):
            open_case(case)
        return
    results = open_case(case).results
    for key, expected in case["expected"].items():
        if key in ("people", "items"):
            assert len(results[key]) == expected
        elif key in ("variance_share", "solution", "A"):
            assert np.allclose(np.array(results[key], float), expected, atol=1e-6)
        else:
            assert (list(results[key]) if isinstance(expected, list) else results[key]) == expected
