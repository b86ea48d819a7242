"""The /eigen page."""

from core.scenes.eigen import LESSON
from pages.shared.lesson_page import show_lesson

show_lesson(LESSON)
