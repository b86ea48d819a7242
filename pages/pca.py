"""The /pca page."""

from core.scenes.pca import LESSON
from pages.shared.lesson_page import show_lesson

show_lesson(LESSON, takes_tables=True)
