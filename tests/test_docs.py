import doctest
import re
import sys
from pathlib import Path
from types import ModuleType
from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.scenes.driver import LessonDriver
from tests.server.client import Page

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def read_code_blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def test_the_example_lesson_works(monkeypatch):
    module = ModuleType("length")
    monkeypatch.setitem(sys.modules, "length", module)
    exec(read_code_blocks("docs/architecture.md", "python")[0], vars(module))  # noqa: S102
    driver = LessonDriver(module.LESSON).drag_handle("x", 3, 4)
    assert driver.scene.summary == "x has length 5."
    assert 'data-handle="x"' in driver.html


def test_the_notebook_examples_give_their_documented_output():
    examples = "\n".join(read_code_blocks("docs/notebook.md", "pycon"))
    test = doctest.DocTestParser().get_doctest(examples, {}, "notebook", None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted
    assert not failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_resolve(page):
    for link in map(urlsplit, re.findall(r"\]\(([^)#\s]+)", re.sub("(?s)```.*?```", "", page.read_text("utf-8")))):
        if link.netloc == "localhost:8501":
            params = {name: text for name, text in parse_qsl(link.query) if name != "lang"}
            assert Page(link.path[1:], params).error is None
        elif not link.netloc:
            assert (page.parent / link.path).exists()
