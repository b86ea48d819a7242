from unittest.mock import ANY

import numpy as np
import pytest

from core.framework.events import Press, RecoverableInputError, RemoveUpload
from core.framework.params import serialise_state
from core.readers.table import Role
from core.scenes.pca import LESSON
from core.scenes.pca.model import analysis
from core.scenes.pca.state import State
from tests.scenes.driver import LessonDriver
from tests.scenes.pca.helpers import TABLE, build_figures


def test_gaps_are_counted_and_can_be_filled():
    driver = LessonDriver(LESSON).upload_file("t.csv", TABLE)
    assert "1 row with gaps is left out" in driver.html
    assert driver.set_value("fill", "true").results["rows_used"] == 5
    assert "each gap takes its column" in driver.upload_file("t.csv", b"a,b\n1.5,\n2,\n,3\n,4").html


def test_a_colour_or_an_axis_neither_reads_nor_fits_again(monkeypatch):
    driver = LessonDriver(LESSON).upload_file("t.csv", TABLE)
    for name in ("prepare_data", "fit_pca"):
        monkeypatch.setattr(analysis, name, None)
    driver = (
        driver.set_value("colour", "2")
        .set_value("x", "2")
        .set_value("flip-component", "true", index=1)
        .set_value("kept", "0.5")
    )
    layout = build_figures(driver)["scores"]["layout"]
    assert [layout[axis]["title"]["text"][:3] for axis in ("xaxis", "yaxis")] == ["PC2", "PC1"]


def test_a_refused_file_keeps_the_previous_table_and_its_roles_can_be_corrected():
    driver = LessonDriver(LESSON).upload_file("t.csv", TABLE)
    with pytest.raises(RecoverableInputError, match="no columns of measurements") as refusal:
        driver.upload_file("years.csv", b"id,year\n4,2001\n9,2003\n5,2008")
    driver.state = refusal.value.state
    assert driver.results["columns"] == ("a", "b")
    assert driver.set_value("table-role", "number", index=1).results["columns"] == ("year",)


def test_a_refused_file_can_be_discarded():
    with pytest.raises(RecoverableInputError) as refusal:
        LessonDriver(LESSON).upload_file("t.csv", b"just,words\nand,more")
    driver = LessonDriver(LESSON, **serialise_state(refusal.value.state))
    assert "is not in use" in driver.html
    assert "is not in use" not in driver.send_event(Press(name="discard-draft")).html


def test_a_samples_roles_are_url_parameters_and_do_not_affect_the_upload():
    driver = (
        LessonDriver(LESSON).upload_file("t.csv", TABLE).set_value("data", "iris").set_value("table-role", Role.IGNORED)
    )
    assert serialise_state(driver.state) == {"data": "iris", "roles": "-mmmc", "_upload": ANY}
    assert len(driver.results["columns"]) == 3
    assert driver.set_value("data", "upload").results["columns"] == ("a", "b")


def test_pc1_never_flips_while_a_point_circles():
    driver, previous = LessonDriver(LESSON, view="why", points="0 0;0.1 0;3 0"), np.array([1, 0])
    for angle in np.linspace(0, 2 * np.pi, 40):
        driver = driver.drag_handle("point", 3 * np.cos(angle), 3 * np.sin(angle), index=2)
        direction = driver.results["loadings"][0]
        assert direction @ previous > 0.9
        previous = direction


def test_removing_the_upload_resets_the_table_settings():
    driver = LessonDriver(LESSON).upload_file("t.csv", TABLE).set_value("colour", "2").set_value("fill", "true")
    assert driver.send_event(RemoveUpload()).state == State()


def test_the_buttons_add_a_point_and_align_the_line_with_pc1():
    driver = LessonDriver(LESSON, view="why", angle="10")
    assert len(driver.send_event(Press(name="add")).state.points) == len(driver.state.points) + 1
    assert driver.send_event(Press(name="angle")).state.angle is None


def test_the_slider_lands_on_pc1_and_arrow_keys_leave_it():
    driver = LessonDriver(LESSON, view="why", points="0 0;3 1;6 2.1", angle="10")  # PC1 is at 19.3°
    driver = driver.set_value("angle", "18.5")
    assert "Your line is PC1" in driver.scene.summary
    assert driver.set_value("angle", "20").set_value("angle", "20.5").state.angle == 20.5


def test_a_typed_covariance_matrix_stays_symmetric_and_survives_other_tabs():
    driver = LessonDriver(LESSON, S="9 2;2 2").set_value("covariance-entry", "-1", index=1)
    assert driver.results["covariance"].tolist() == [[9, -1], [-1, 2]]
    driver = driver.set_value("view", "scores")
    assert driver.results["rows_used"] == 342
    assert serialise_state(driver.set_value("view", "covariance").state)["S"] == "9 -1;-1 2"
    assert LessonDriver(LESSON, S="5 2;2 2").upload_file("t.csv", TABLE).results["source"] == "t.csv"
