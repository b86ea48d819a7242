"""The /deck page."""

from core.scenes.catalogue import DECK_ENTRY
from pages.shared.lesson_page import show_live_view

show_live_view(DECK_ENTRY)
