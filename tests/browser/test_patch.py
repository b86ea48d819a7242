"""The fast path of a drag must give the same elements as the browser's parser, or decline."""

import pytest

from core.rendering.markup import render_tag

_PATCH_SCRIPT = """async ([oldMarkup, markup]) => {
    const { patchValues } = await import("/live/patch.js");
    const [patched, parsed] = [oldMarkup, markup].map((innerHTML) =>
        Object.assign(document.createElement("div"), { innerHTML }));
    const isPatched = patchValues(patched, oldMarkup, markup, new Set());
    return [isPatched, patched.isEqualNode(parsed), patched.querySelector("input")?.value];
}"""
_USER_TEXTS = ["2", 'v\'s "length"', "<img src=x onerror=alert(1)>", "a &amp; b", ' x="1" ', "λ₁ > 0"]


@pytest.fixture
def patch_markup(tab):
    tab.open("vectors")
    return lambda old_markup, markup: tab.page.evaluate(_PATCH_SCRIPT, [old_markup, markup])


def render_panel(text):
    drawing = render_tag("svg", render_tag("g", data_layer="axes"), render_tag("text", text, x=len(text)))
    caption = render_tag("p", render_tag("input", name="a", value=text), render_tag("b", "Note"), text)
    return render_tag("figure", caption, drawing, aria_label=text)


def test_changed_values_and_text_are_patched_and_stay_text(patch_markup):
    for old_text, text in zip(_USER_TEXTS, [*_USER_TEXTS[1:], _USER_TEXTS[0]], strict=True):
        assert patch_markup(render_panel(old_text), render_panel(text)) == [True, True, text]


def test_a_change_of_structure_is_declined(patch_markup):
    for old_markup, markup in [
        ("<p>a</p>", "<p>a</p><p>b</p>"),
        ("<p>a</p>", "<b>a</b>"),
        ('<p id="a">a</p>', '<p lang="a">a</p>'),
        ("<p>a<b></b></p>", "<p><b>a</b></p>"),
        ("<p><b></b><i></i></p>", "<p><b><i></i></b></p>"),
        ('<p data-key="a"></p>', '<p data-key="b"></p>'),
        ('<svg data-layer="a"></svg>', '<svg data-layer="b"></svg>'),
        ("<table><tr><td>1</td></tr></table>", "<table><tr><td>2</td></tr></table>"),  # the parser adds a tbody
    ]:
        assert not patch_markup(old_markup, markup)[0], markup
