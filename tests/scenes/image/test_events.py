import numpy as np
import pytest
from PIL import Image

from core.errors import InputError
from core.framework.events import RemoveUpload
from core.framework.params import serialise_state
from core.scenes.image import LESSON
from core.scenes.image.events import convert_to_nines
from tests.pictures import encode_image
from tests.scenes.driver import LessonDriver
from tests.scenes.image.helpers import LARGE


@pytest.mark.parametrize(("nines", "energy"), [(1, 0.9), (2, 0.99), (3, 0.999), (4, 0.9999), (5, 1)])
def test_the_energy_slider_counts_nines_and_selects_the_smallest_rank(nines, energy):
    driver = LessonDriver(LESSON, k="7").set_value("nines", str(nines))
    assert (driver.state.rank, driver.state.energy) == (None, energy)
    results = driver.results
    squares = np.square(results["singular_values"]).sum(axis=0)
    assert squares[: results["rank"] - 1].sum() / squares.sum() < energy <= results["energy"]


@pytest.mark.parametrize(("nines", "energy"), [(0.95, 0.9), (1.34, 0.95), (2.07, 0.99), (2.94, 0.999)])
def test_the_energy_slider_snaps_but_an_arrow_key_can_leave(nines, energy):
    driver = LessonDriver(LESSON).set_value("nines", str(nines))
    assert driver.state.energy == energy
    assert driver.set_value("nines", f"{convert_to_nines(energy) + 0.01:.2f}").state.energy > energy


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("rank", "7", {"k": "7"}),
        ("energy", "99.5%", {"energy": "0.995"}),
        ("energy", "99.5", {"energy": "0.995"}),
        ("energy", "0.5", {"energy": "0.5"}),
        ("energy", "0.5%", {"energy": "0.005"}),
        ("psnr", "34 dB", {"psnr": "34"}),
        ("bytes", "200 kB", {"bytes": "200000"}),
        ("bytes", "1,200,000 bytes", {"bytes": "1200000"}),
        ("bytes", "1.5MB", {"bytes": "1500000"}),
    ],
)
def test_a_typed_target_replaces_the_others(name, text, expected):
    driver = LessonDriver(LESSON, k="3", energy="0.2", psnr="20", bytes="999")
    assert serialise_state(driver.set_value(name, text).state) == expected


@pytest.mark.parametrize(("name", "text"), [("rank", "0"), ("energy", "101"), ("psnr", "x"), ("bytes", "-5 kB")])
def test_an_invalid_target_is_refused(name, text):
    with pytest.raises(InputError):
        LessonDriver(LESSON).set_value(name, text)


def test_dragging_the_cut_sets_the_rank_on_a_logarithmic_axis():
    state = LessonDriver(LESSON, energy="0.9").drag_handle("cut", 2, 0).state
    assert (state.rank, state.energy) == (100, None)


def test_the_energy_that_a_factor_file_sets_ends_with_that_file():
    driver = LessonDriver(LESSON, k="12")
    driver = driver.upload_file("saved.npz", driver.download_file("factors").data)
    assert driver.upload_file("a.png", encode_image(Image.fromarray(LARGE[:60, :60]))).results["rank"] == 20
    assert driver.send_event(RemoveUpload()).state == LESSON.state_type()


def test_an_unreadable_file_is_refused():
    with pytest.raises(InputError, match="not an image"):
        LessonDriver(LESSON).upload_file("notes.txt", b"hello")
