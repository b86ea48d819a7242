"""The home page: a card for each lesson, in the order of the course."""

import streamlit as st

from core.rendering.markup import render_tag
from core.scenes.catalogue import COURSE, DECK_ENTRY, CatalogueEntry
from core.text import _
from pages.shared.hosting import get_base_path
from pages.shared.navigation import get_chosen_language, get_script_path


def show_cards(entries: list[CatalogueEntry]) -> None:
    grid = st.grid(4, min_column_width=220)
    for entry in entries:
        with grid.container(border=True, key=f"card-{entry.path}", height="stretch", gap="xsmall"):
            st.html(render_tag("img", src=f"{get_base_path()}/live/cards/{entry.path}.webp", alt=""))
            st.page_link(get_script_path(entry), label=f"**{_(entry.title)}**")
            st.text(_(entry.description))


if (language := get_chosen_language()) and st.query_params.get("lang") != language:
    st.query_params.lang = language
st.title("Eigenlens", anchor=False)
st.text(_("The linear algebra behind machine learning, in pictures that move under your hand."))
first_lesson = next(iter(COURSE.values()))
with st.container(horizontal=True, vertical_alignment="center"):
    with st.container(key="start", width="content"):
        st.page_link(get_script_path(first_lesson), label=f"**{_('Start here')}**", query_params={"tour": "true"})
    st.page_link(get_script_path(DECK_ENTRY), label=_("Teaching a class? Build a deck of live slides."))
show_cards(list(COURSE.values()))
