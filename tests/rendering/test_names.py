from hypothesis import given
from hypothesis import strategies as st

from core.rendering.labels import estimate_text_width
from core.rendering.names import shorten_names


def test_names_with_a_common_prefix_stay_distinct():
    names = [f"Dissolved organic carbon in {depth} water" for depth in ("surface", "deep")]
    surface, deep, short = shorten_names([*names, "pH"], 10)
    assert (surface[:3], "surface" in surface, "deep" in deep, short) == ("Dis", True, True, "pH")


@given(st.lists(st.text("aW名 ", max_size=40), max_size=4), st.integers(4, 20))
def test_truncated_name_fits_max_width_and_has_an_ellipsis(names, max_width):
    for name, short in zip(names, shorten_names(names, max_width), strict=True):
        assert estimate_text_width(short, 100) <= 100 * (max_width + 0.1)
        assert short == name or "…" in short
