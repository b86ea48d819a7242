import re

from core.runtime import Context, Runtime
from core.scenes.practice.exports import export_questions
from core.scenes.practice.state import State
from tests.scenes.practice.helpers import create_driver, set_values


def test_the_printed_set_has_no_answers_and_the_key_has_them_all():
    state = set_values(State(count=12), lambda1="12345")
    questions, key = (create_driver(state).download_file(n).data.decode() for n in ("questions", "key"))
    assert questions.count("<h2>") == key.count("<h2>") == key.count('class="summary"') == 12
    assert "λ₁: 2; v₁: (1, 2); λ₂: −1; v₂: (1, −1)" in key
    assert "200/269" in key
    assert not re.search('200/269|12345|class="summary"', questions)
    assert "http://localhost:8501/practice?seed=1&amp;topic=mixed&amp;count=12" in questions


def test_a_printed_set_gives_the_url_at_which_the_app_is_hosted():
    sheet = export_questions(State(seed=7), Context(Runtime(), base_url="https://maths.example/eigenlens/"))
    assert b"https://maths.example/eigenlens/practice?seed=7&amp;" in sheet.data
