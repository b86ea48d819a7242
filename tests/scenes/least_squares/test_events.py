import numpy as np
import pytest

from core.components.tables.upload import OPTION_NAMES
from core.errors import InputError
from core.framework.events import Click, Press, RecoverableInputError, Remove, RemoveUpload
from core.framework.params import parse_state, serialise_state
from core.scenes.least_squares import LESSON
from core.scenes.least_squares.state import State
from tests.scenes.driver import LessonDriver


def upload_table(text):
    return LessonDriver(LESSON).upload_file("table.csv", text.encode())


def test_a_link_ignores_a_b_of_the_wrong_length_but_a_typed_matrix_resizes_b():
    state, errors = parse_state(State, {"A": "1 0;0 1", "b": "1 2 3 4"})
    assert (state.A.shape, list(errors)) == ((2, 2), ["b"])
    assert LessonDriver(LESSON, A="1 0;0 1", b="1/3 5").set_value("A", "1;2;3").state.b.text == "1/3 5 0"


def test_drags_snap_to_singular_and_to_consistent_systems():
    singular = LessonDriver(LESSON, A="1.37 0;0.61 1", b="1 2").drag_handle("column", -1.64, -0.7, 0.1, index=1)
    assert (singular.results["rank"], singular.results["solutions"]) == (1, "none")
    assert singular.drag_handle("b", 2.3, 1.06, 0.1).results["solutions"] == "many"
    # The other two lines intersect at (1/3, 4/3).
    assert LessonDriver(LESSON).drag_handle("row", 0.35, 1.31, 0.1).results["solutions"] == "one"
    assert LessonDriver(LESSON).drag_handle("row", 0.35, 1.31).state.target.text == "-0.96 3 2"


def test_points_are_added_and_removed_within_the_limits():
    driver = LessonDriver(LESSON, view="fit", points="0 1").send_event(Click(name="point", position=(2, 5)))
    assert driver.results["solution"] == pytest.approx([1, 2])
    assert driver.send_event(Press(name="add-point")).state.points[-1] == (1, 3)
    with pytest.raises(InputError, match="1 to 40 points"):
        driver.send_event(Remove(name="point")).send_event(Remove(name="point"))


def test_an_upload_predicts_the_column_named_y_and_drops_only_rows_missing_a_fitted_value():
    rows = [f"{1 + 2 * a - b},{a},{b}" for a, b in [(0, 5), (3, 1), (1, 1), (7, 2), (2, 9)]]
    driver = upload_table("\n".join(["y,<b>a,b", *rows, "4,1.5,"]))
    assert (driver.results["terms"], driver.results["rows_used"]) == (["Intercept", "<b>a", "b"], 5)
    assert driver.results["solution"] == pytest.approx([1, 2, -1])
    assert "<b>a" not in driver.html + driver.scene.summary
    assert driver.set_value("predictor", "false", index=2).results["rows_used"] == 6
    assert driver.set_value("y", "3").results["solution"] == pytest.approx([1, -1, 2])


@pytest.mark.parametrize("name", ["x", "year"])
def test_a_row_number_or_a_year_is_the_predictor_if_there_is_no_other(name):
    driver = upload_table("\n".join([f"{name},sales", *(f"{2000 + n},{n * n}" for n in range(6))]))
    assert driver.set_value("degree", "2").results["solution"] == pytest.approx([4e6, -4000, 1])


def test_a_table_that_cannot_be_fitted_is_refused_and_the_previous_one_stays():
    driver = upload_table("x,y\n1.5,2\n2.5,4\n4,7")
    wide = "\n".join(",".join(map(str, row)) for row in np.arange(303).reshape(3, 101) / 7)
    for text, message in (("name,y\nAnn,1\nBo,2", "two columns"), (wide, "up to 100 columns")):
        with pytest.raises(RecoverableInputError, match=message) as error:
            driver.upload_file("bad.csv", text.encode())
        refused = LessonDriver(LESSON, driver.runtime, **serialise_state(error.value.state))
        assert refused.results["solution"] == pytest.approx([-1, 2])
        assert refused.send_event(Press(name="discard-draft")).state == driver.state


def test_changing_a_parse_option_refits_the_table():
    driver = upload_table("x,1.5,2.5,4\ny,0.3,0.5,0.8")
    driver = driver.set_value("table-option", "true", index=OPTION_NAMES.index("transpose"))
    assert driver.results["solution"] == pytest.approx([0, 0.2])
    assert "×10" not in driver.html.partition("Coefficients")[2].partition("</table>")[0]


def test_removing_an_upload_resets_its_options():
    driver = upload_table("x,y\n1.5,2\n2.5,4\n4,7").set_value("y", "1").set_value("degree", "2")
    assert serialise_state(driver.send_event(RemoveUpload()).state) == {"view": "table"}
