"""The names that the manual promises. An entry may be added here, but never changed or removed."""

import json
from importlib import import_module
from pathlib import Path

import pytest

from core.maths.image.factors import expand_factors
from core.readers.factor_file import read_factors
from core.scenes.catalogue import COURSE
from core.server.frame import encode_json
from eigenlens.launcher import main
from tests.scenes.driver import LessonDriver
from tests.server.client import Page

LESSONS = json.loads(Path(__file__).with_name("public_interface.json").read_text("utf-8"))
IMPORTS = {
    "core.errors": "InputError",
    "core.maths.eigen": "eigen",
    "core.maths.image.decomposition": "decompose",
    "core.maths.least_squares": "solve",
    "core.maths.pca": "fit_pca",
    "core.maths.quadratic": "quadratic_form",
    "core.maths.svd": "svd",
    "core.readers.image": "read_image",
    "core.readers.matrix": "read_matrix",
    "core.readers.table": "read_table select",
    "core.scenes.image.samples": "SAMPLES",
}


def list_keys(value, prefix=""):
    """Dotted paths of a JSON value's keys. A list is represented by its first item."""
    if isinstance(value, list) and value:
        value = value[0]
    for key, child in value.items() if isinstance(value, dict) else ():
        yield prefix + key
        yield from list_keys(child, f"{prefix}{key}.")


@pytest.mark.parametrize("path", LESSONS)
def test_url_parameters_keep_their_keys_and_defaults(path):
    common = {"present": "false", "trying": "0", "veiled": "false"}
    page = Page(path, LESSONS[path]["defaults"] | common)
    assert (page.params, page.error) == ({}, None)
    for view in LESSONS[path]["views"].split():
        assert Page(path, {"view": view}).error is None


@pytest.mark.parametrize("path", LESSONS)
def test_download_numbers_keeps_its_keys(path):
    lesson = COURSE[path].lesson
    for example in LESSONS[path]["numbers"]:
        numbers = json.loads(encode_json(LessonDriver(lesson, **example["parameters"]).results))
        assert set(example["keys"].split()) <= set(list_keys(numbers))


@pytest.mark.parametrize("module", IMPORTS)
def test_documented_imports_resolve(module):
    assert set(IMPORTS[module].split()) <= set(dir(import_module(module)))


def test_the_command_keeps_its_flags(capsys):
    with pytest.raises(SystemExit):
        main(["--help"])
    assert {"--port", "--no-browser", "--lan"} <= set(capsys.readouterr().out.split())


def test_a_version_1_factor_file_opens():
    data = (Path(__file__).parent / "readers" / "factors-version-1.npz").read_bytes()
    picture = expand_factors(read_factors(data))
    assert picture.pixels.tolist() == [
        [[200, 0, 0], [100, 0, 0], [0, 0, 0]],
        [[100, 30, 30], [50, 30, 30], [0, 255, 255]],
    ]
    assert picture.alpha.tolist() == [[255, 255, 0], [255, 128, 255]]
