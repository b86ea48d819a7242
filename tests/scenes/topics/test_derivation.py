import numpy as np

from core.scenes.topics import LESSON
from tests.scenes.driver import LessonDriver


def test_the_numpy_source_gives_the_same_cosines():
    driver = LessonDriver(LESSON)
    assert np.allclose(driver.run_numpy_source()["cosines"], driver.results["topic_cosines"])
