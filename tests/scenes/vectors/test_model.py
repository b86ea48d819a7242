import pytest

from core.scenes.vectors import LESSON
from core.scenes.vectors.content import summarise_entry
from core.scenes.vectors.model import clamp_selected_entry, compute_matrix_results, find_source_entries
from tests.scenes.driver import LessonDriver


@pytest.mark.parametrize(
    ("entry", "sources", "arithmetic"),
    [
        ("product 2 1", {"A": {(1, 0), (1, 1)}, "B": {(0, 0), (1, 0)}}, "3×5 + 4×(−7) = −13."),
        ("hadamard 1 2", {"A": {(0, 1)}, "B": {(0, 1)}}, "2×6 = 12."),
        ("transpose 1 2", {"A": {(1, 0)}}, ": 3."),
        ("broadcast 2 2", {"A": {(1, 1)}, "r": {(0, 1)}}, "4 + 20 = 24."),
        ("trace 4 4", {"A": {(0, 0), (1, 1)}}, "1 + 4 = 5."),
    ],
)
def test_an_entry_names_its_source_entries(entry, sources, arithmetic):
    state = LessonDriver(LESSON, A="1 2;3 4", B="5 6;-7 8", r="10 20", entry=entry).state
    result = compute_matrix_results(state)[state.selected_entry[0]]
    actual = find_source_entries(state, *clamp_selected_entry(state, result))
    assert {name: set(indices) for name, indices in actual.items()} == sources
    assert summarise_entry(state, result).endswith(arithmetic)
