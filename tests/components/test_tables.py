"""Table uploads, through a minimal lesson that refuses any table with no numeric column."""

from threading import current_thread

import pytest

from core.components.tables import source as source_module
from core.components.tables.parse_report import COLUMNS_PER_PAGE, build_parse_report
from core.components.tables.source import load_table
from core.components.tables.upload import OPTION_NAMES, TableState, build_upload_controls, handle_table_event
from core.errors import InputError
from core.framework.events import Press, RecoverableInputError, RemoveUpload, apply_event
from core.framework.lesson import Derivation, Lesson, Scene
from core.framework.params import serialise_state
from core.readers.table import Role, select
from core.runtime.jobs import Lane
from core.runtime.sessions import MissingUploadError
from tests.scenes.driver import LessonDriver

TABLE = b"a,b\n1.5,2.5\n3.5,1.5\n0.5,7.5"
YEARS = b"id,year\n4,2001\n9,2003\n5,2008"


def handle_event(state, event, context):
    def adopt_table(source):
        select(source.table)
        return state

    return handle_table_event(state, event, context, adopt_table) or apply_event(state, event)


def load_source(state, context):
    return state.upload and load_table(state.upload, context)


def build_scene(state, context):
    report = build_parse_report(state, load_source(state, context), context)
    return Scene([], "", build_upload_controls(state), below=report)


LESSON = Lesson(
    path="tables",
    state_type=TableState,
    handle_event=handle_event,
    build_scene=build_scene,
    build_derivation=lambda _state, _context: Derivation([]),
    build_theory=list,
    examples=[],
    export_results=lambda state, context: {"columns": select(load_source(state, context).table).names},
)


@pytest.fixture
def driver():
    return LessonDriver(LESSON).upload_file("table.csv", TABLE)


def set_option(driver, name, value):
    return driver.set_value("table-option", value, OPTION_NAMES.index(name))


def upload_draft(driver, data):
    with pytest.raises(RecoverableInputError) as refusal:
        driver.upload_file("draft.csv", data)
    return LessonDriver(LESSON, driver.runtime, **serialise_state(refusal.value.state))


def test_an_upload_is_parsed_and_stays_out_of_the_url(driver):
    assert driver.results["columns"] == ("a", "b")
    assert "How “table.csv” was read" in driver.html
    assert list(serialise_state(driver.state)) == ["_upload"]


def test_pasted_cells_are_utf_8():
    driver = LessonDriver(LESSON).upload_file("", "é\tb\n1.5\t2.5\n3.5\t1.5".encode())
    assert driver.results["columns"] == ("é", "b")
    assert "Pasted cells" in driver.html


def test_a_refused_upload_becomes_a_draft_and_keeps_the_previous_table(driver):
    refused = upload_draft(driver, YEARS)
    assert "How “draft.csv” was read" in refused.html
    assert refused.results["columns"] == ("a", "b")
    assert refused.send_event(Press(name="discard-draft")).state == driver.state
    assert refused.send_event(RemoveUpload()).state == TableState()


def test_a_corrected_draft_replaces_the_upload(driver):
    corrected = upload_draft(driver, YEARS).set_value("table-role", Role.NUMBER, index=1)
    assert (corrected.results["columns"], corrected.state.draft) == (("year",), None)


def test_a_draft_that_does_not_parse_still_offers_its_options(driver):
    assert "Encoding" in upload_draft(driver, b"\n\n").html


def test_an_empty_file_leaves_no_draft(driver):
    with pytest.raises(InputError) as refusal:
        driver.upload_file("empty.csv", b"")
    assert not isinstance(refusal.value, RecoverableInputError)


def test_a_role_survives_paging_and_a_change_of_option(driver):
    driver = driver.set_value("table-role", Role.IGNORED).set_value("table-page", "0")
    assert driver.results["columns"] == ("b",)
    assert set_option(driver, "decimal", ".").results["columns"] == ("b",)
    headerless = set_option(driver, "header", "0")
    assert headerless.results["columns"] == ("Column 2",)
    assert set_option(headerless, "header", "1").results["columns"] == ("b",)


def test_options_accumulate():
    driver = LessonDriver(LESSON).upload_file("table.csv", b",p,q,r\nx,1.5,2,4\ny,3.5,1,9")
    driver = set_option(set_option(driver, "transpose", "true"), "separator", ",")
    assert driver.results["columns"] == ("x", "y")


@pytest.mark.parametrize("name", ["encoding", "separator", "decimal", "header", "transpose"])
def test_an_invalid_option_is_refused(driver, name):
    with pytest.raises(InputError):
        set_option(driver, name, "invalid")


@pytest.mark.parametrize("name", ["table-role", "table-option"])
def test_an_index_out_of_range_is_refused(driver, name):
    with pytest.raises(InputError, match="no such setting"):
        driver.set_value(name, Role.NUMBER, index=9)


def test_role_menus_on_a_later_page_have_the_index_of_their_column():
    rows = [",".join(pattern.format(i) for i in range(COLUMNS_PER_PAGE + 1)) for pattern in ("c{}", "{}.5", "{}.25")]
    driver = LessonDriver(LESSON).upload_file("wide.csv", "\n".join(rows).encode()).set_value("table-page", "1")
    assert f'data-index="{COLUMNS_PER_PAGE}"' in driver.html


def test_a_missing_upload_raises_but_can_be_replaced(driver):
    restarted = LessonDriver(LESSON, **serialise_state(driver.state))
    with pytest.raises(MissingUploadError):
        set_option(restarted, "header", "1")
    assert restarted.upload_file("new.csv", TABLE).results["columns"] == ("a", "b")


@pytest.mark.parametrize("lane", [Lane.LIGHT, Lane.READ])
def test_results_are_cached_until_the_upload_is_discarded(driver, monkeypatch, lane):
    monkeypatch.setattr(source_module, "choose_lane", lambda _size: lane)
    threads = []

    def record_thread(state, context):
        return load_source(state, context).compute_result(context, "key", lambda: threads.append(current_thread()))

    driver.call(record_thread)
    driver.call(record_thread)
    assert [thread is current_thread() for thread in threads] == [lane is Lane.LIGHT]
    driver.runtime.cache.discard_upload(driver.state.upload.id)
    assert driver.runtime.cache.nbytes == 0
