"""The data on screen, and in a download, is always the data that the page names."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driver import Server, Tab

TABLE = b"a,b,c\n1,2,7\n2,5,1\n4,4,3\n3,1,1\n"
OTHER_TABLE = b"p,q\n1,2\n2,5\n4,4\n"


def encode_png(width, height):
    file = io.BytesIO()
    Image.linear_gradient("L").resize((width, height)).save(file, "PNG")
    return file.getvalue()


FILES = {
    "image": ("mine.png", encode_png(40, 30)),
    "pca": ("mine.csv", TABLE),
    "least-squares": ("mine.csv", TABLE),
    "recommend": ("mine.csv", b"name,Up,Jaws,Heat\nAnn,5,1,\nBo,4,,2\nCy,,5,4\nDi,1,4,5\n"),
    "topics": ("mine.txt", b"cats chase mice\ndogs chase cats\nmice eat cheese\ndogs eat meat\n"),
}


def open_upload_view(tab, path):
    return tab.open(path, view="table") if path == "least-squares" else tab.open(path)


def start_delayed_upload(tab, name, data):
    """Choose a file. The server reads it, but its response waits for the returned function."""
    routes = []
    tab.page.route("**/live/upload/**", lambda route: routes.append(route), times=1)
    tab.view.locator("input[type=file]").first.set_input_files({"name": name, "mimeType": "", "buffer": data})
    while not routes:
        tab.page.wait_for_timeout(10)
    return routes[0].continue_


def test_the_file_chosen_last_wins(tab):
    finish_first = start_delayed_upload(tab.open("image"), "slow.png", encode_png(80, 60))
    tab.upload_file("quick.png", encode_png(40, 30))
    finish_first()
    assert tab.download_numbers()["width"] == 40
    expect(tab.view).to_have_attribute("data-source", "quick.png")


def test_a_refused_second_file_leaves_the_screen_and_the_download_in_agreement(tab):
    tab.open("image").upload_file("first.png", encode_png(40, 30))
    finish_second = start_delayed_upload(tab, "slow.png", encode_png(80, 60))
    expect(tab.upload_file("notes.png", b"not a picture").error).to_be_visible()
    finish_second()
    assert Image.open(io.BytesIO(tab.download_file("Download PNG"))).size == (40, 30)
    expect(tab.view).to_have_attribute("data-source", "first.png")


def test_a_setting_changed_during_an_upload_stays(tab):
    finish_upload = start_delayed_upload(tab.open("image"), "mine.png", encode_png(40, 30))
    tab.set_slider("Rank", 7)
    finish_upload()
    expect(tab.view).to_have_attribute("data-source", "mine.png")
    assert tab.params == {"k": "7"}


def test_an_upload_appears_after_leaving_the_page_meanwhile(tab):
    finish_upload = start_delayed_upload(tab.open("pca", data="iris"), "mine.csv", TABLE)
    tab.page.get_by_role("link", name="Eigenlens").click()
    expect(tab.view).to_have_count(0)
    finish_upload()
    tab.page.go_back()
    expect(tab.view.get_by_role("button", name="Remove upload")).to_be_visible()
    assert tab.download_numbers()["columns"] == ["a", "b", "c"]


def test_open_tabs_resend_their_files_after_a_restart_and_reloaded_ones_ask_by_name(new_tab):
    with Server() as server:
        tabs = {path: open_upload_view(new_tab(server), path).upload_file(*file) for path, file in FILES.items()}
        tabs["pca"].view.get_by_role("combobox", name="c", exact=True).select_option("ignored")
        expected = {path: tab.download_numbers() for path, tab in tabs.items()}
        assert expected["pca"]["columns"] == ["a", "b"]

        server.stop()
        expect(tabs["pca"].view.get_by_role("status")).to_contain_text("not answering")
        server.start()
        for path, tab in tabs.items():
            expect(tab.view.get_by_role("status")).to_be_empty()
            assert tab.download_numbers() == expected[path]

        for tab in tabs.values():
            tab.page.goto("about:blank")
        server.stop()
        server.start()
        for path, tab in tabs.items():
            tab.page.go_back()
            expect(tab.summary).to_contain_text(f"“{FILES[path][0]}” is no longer in memory")
            assert tab.upload_file(*FILES[path]).download_numbers() == expected[path]


def test_a_duplicated_tab_is_independent_of_its_original(tab):
    tab.open("pca").upload_file("mine.csv", TABLE)
    with tab.context.expect_page() as opened:
        tab.page.evaluate("open(location.href)")  # copies sessionStorage, as duplicating does
    duplicate = Tab(opened.value, tab.server).wait_until_idle()
    assert duplicate.download_numbers()["columns"] == ["a", "b", "c"]
    assert duplicate.upload_file("other.csv", OTHER_TABLE).download_numbers()["columns"] == ["p", "q"]
    tab.page.reload()
    assert tab.wait_until_idle().download_numbers()["columns"] == ["a", "b", "c"]


@pytest.mark.parametrize("path", FILES)
def test_an_upload_can_be_removed_and_the_removal_undone(tab, path):
    sample = open_upload_view(tab, path).download_numbers()
    uploaded = tab.upload_file(*FILES[path]).download_numbers()
    assert uploaded != sample
    tab.click("Remove upload")
    expect(tab.view.get_by_role("button", name="Remove upload")).to_have_count(0)
    assert tab.download_numbers() == sample
    assert tab.click("Undo").download_numbers() == uploaded
