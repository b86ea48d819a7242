"""The /recommend page."""

from core.scenes.recommend import LESSON
from pages.shared.lesson_page import show_lesson

show_lesson(LESSON, takes_tables=True)
