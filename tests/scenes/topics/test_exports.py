import numpy as np
import pytest

from core.scenes.topics import LESSON
from core.text import LANGUAGES
from tests.scenes.driver import LessonDriver


def find_documents(**params):
    return set(LessonDriver(LESSON, **params).results["found"].tolist())


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_samples_confirm_the_guided_examples(language):
    two, three = ({"written": language, "sample": name} for name in ("two", "three"))
    assert np.count_nonzero(LessonDriver(LESSON, **two).results["keyword_cosines"]) == 1
    assert find_documents(**two) == {7, 8, 9, 10, 11, 12}
    assert find_documents(**two, example="context") == {1, 2, 3, 4, 5, 6}
    assert find_documents(**two, example="ambiguous", cut="0.5") == set(range(1, 13))
    assert find_documents(**two, k="12", cut="0.05") == {8}
    assert find_documents(**three) == {9, 10, 11, 12}
    assert len(find_documents(**three, k="2")) == 9


def test_an_uploaded_table_of_counts_gives_its_own_singular_values():
    driver = LessonDriver(LESSON).upload_file("counts.csv", b"term,a,b\ncat,3,0\ndog,4,5\n")
    assert driver.results["singular_values"] == pytest.approx([45**0.5, 5**0.5])
