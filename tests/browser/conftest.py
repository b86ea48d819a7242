from urllib.parse import urlsplit

import pytest

from tests.browser.driver import Server, Tab, launch_chromium


@pytest.fixture(scope="session")
def server():
    with Server() as instance:
        yield instance


@pytest.fixture(scope="session")
def browser():
    with launch_chromium() as instance:
        yield instance


@pytest.fixture
def new_tab(browser, server):
    """Every browser test fails on a script error, a traceback, or a request to another host."""
    tabs, log_offset = [], len(server.log)

    def open_tab(served_by=server, **options):
        tabs.append(Tab.create(browser, served_by, **options))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.context.close()
    for tab in tabs:
        assert not tab.script_errors
        hosts = {urlsplit(url).netloc for url in tab.requests if url.startswith(("http", "ws"))}
        assert hosts <= {urlsplit(tab.server.url).netloc}
    assert "Traceback" not in server.log[log_offset:], server.log[log_offset:]


@pytest.fixture
def tab(new_tab):
    return new_tab()
