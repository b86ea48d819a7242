"""The menu, the language switch, and which page runs."""

from collections import defaultdict

import streamlit as st

from core.paths import ASSETS
from core.runtime import Runtime
from core.scenes.catalogue import COURSE, DECK_ENTRY, CatalogueEntry
from core.text import LANGUAGES, _, use_language


def show_page(runtime: Runtime) -> None:
    st.session_state.runtime = runtime  # a page is a script, and takes no arguments
    with use_language(_choose_language()), runtime.cache.activate():
        st.set_page_config(page_icon=ASSETS / "icon.png", layout="wide")
        sections = defaultdict(list)
        sections[""].append(st.Page("pages/home.py", title="Eigenlens", default=True))
        for entry in (*COURSE.values(), DECK_ENTRY):
            page = st.Page(get_script_path(entry), title=_(entry.title), url_path=entry.path)
            sections[_(entry.group)].append(page)
        current = st.navigation(sections, position="top")
        st.html(ASSETS / "page.css")
        _show_language_switch()
        current.run()


def get_script_path(entry: CatalogueEntry) -> str:
    return f"pages/{entry.module}.py"


def get_chosen_language() -> str | None:
    """The one that a link or the switch asked for, which overrides the browser's."""
    if "chosen_language" not in st.session_state and (code := _parse_language_code(st.query_params.get("lang"))):
        st.session_state.chosen_language = code
    return st.session_state.get("chosen_language")


def _choose_language() -> str:
    return get_chosen_language() or _parse_language_code(st.context.locale) or "en"


def _parse_language_code(locale: str | None) -> str | None:
    code = (locale or "")[:2].lower()
    return code if code in LANGUAGES else None


def _show_language_switch() -> None:
    other = next(code for code in LANGUAGES if code != _choose_language())
    st.button(
        LANGUAGES[other],
        key="language",
        type="tertiary",
        on_click=lambda: st.session_state.update(chosen_language=other),
    )
