import random
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.deck.markdown import MAX_CHARACTERS, Deck, Slide, read_deck, write_deck
from core.errors import InputError
from tests.sampling import scale_example_count

HAND_WRITTEN = """\
# Week 3

Read chapter 5 first.

## Shear
See [the docs](https://example.org/help), then [this shear](http://localhost:8501/transform?A=1 1;0 1&present=true).
> Ask first.
> Then drag.

## Hosted
https://maths.example.edu/eigenlens/svd?A=sqrt(2)+0;0+1&_upload=x

### Still the caption
"""
MARKDOWN_TEXT = st.text("ab #>\\<[]()/*\n-", max_size=30)


def normalise_text(text):
    lines = "\n".join(line.rstrip() for line in text.split("\n")).strip()
    while "\n\n\n" in lines:
        lines = lines.replace("\n\n\n", "\n\n")
    return lines


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\u2028"])
def test_a_hand_written_deck_is_read(newline):
    deck = read_deck(HAND_WRITTEN.replace("\n", newline))
    shear, hosted = deck.slides
    assert (deck.title, deck.introduction) == ("Week 3", "Read chapter 5 first.")
    assert (shear.path, shear.params, shear.line_number) == ("transform", {"A": "1 1;0 1"}, 5)
    assert shear.caption == "See [the docs](https://example.org/help), then this shear."
    assert shear.notes == "Ask first.\nThen drag."
    assert (hosted.path, hosted.params, hosted.caption) == ("svd", {"A": "sqrt(2) 0;0 1"}, "### Still the caption")


def test_a_version_1_file_opens_and_is_saved_unchanged():
    source = (Path(__file__).parent / "deck-version-1.md").read_text("utf-8")
    deck = read_deck(source)
    assert (deck.title, deck.introduction) == ("Week 3: 特征值", "Read chapter 5 first.")
    assert [(slide.line_number, slide.heading, slide.path, slide.params) for slide in deck.slides] == [
        (7, "A shear", "transform", {"A": "1 1;0 1", "t": "0"}),
        (19, "## Roots", "svd", {"A": "sqrt(2) 0;0 1/2"}),
        (23, "No picture", "", {}),
    ]
    assert [(slide.caption, slide.notes) for slide in deck.slides] == [
        (
            "The x-axis stays put.\n\n# of eigenlines < 2, and *this* is plain text.",
            "Take a vote.\n\n> 50% will guess two.",
        ),
        ("", ""),
        ("A backslash: \\#", ""),
    ]
    assert write_deck(deck) == source


@pytest.mark.parametrize("before", ["", "\r\n  ", "# Title\n", "x" * MAX_CHARACTERS + "\n"], ids=len)
def test_a_newer_version_is_refused(before):
    with pytest.raises(InputError, match=r"version 2.*update Eigenlens"):
        read_deck(f"{before}<!-- eigenlens deck version 2 -->\n{HAND_WRITTEN}")


def test_a_version_line_typed_as_a_caption_stays_text():
    slide = Slide("Heading", caption="<!-- eigenlens deck version 2 -->")
    assert read_deck(write_deck(Deck(slides=(slide,)))).slides[0].caption == slide.caption


@pytest.mark.parametrize(
    "target",
    ["javascript:alert(1)//transform", "file:///transform", "/deck", "/etc/passwd", "https://example.org/wiki/SVD"],
)
def test_only_a_lesson_is_a_picture(target):
    assert read_deck(f"## Slide\n[link]({target})").slides[0].path == ""


@given(MARKDOWN_TEXT, MARKDOWN_TEXT)
def test_any_text_survives_a_round_trip(caption, notes):
    slide = Slide("## <b>", "svd", "A=1+2;3+4", normalise_text(caption), normalise_text(notes))
    (reopened,) = read_deck(write_deck(Deck("Title", "", (slide,)))).slides
    assert replace(reopened, line_number=0) == slide


def assert_saving_changes_nothing(source):
    deck = read_deck(source)
    reopened = read_deck(write_deck(deck))
    assert (reopened.title, reopened.introduction) == (deck.title, deck.introduction)
    assert [replace(slide, line_number=0) for slide in reopened.slides] == [
        replace(slide, line_number=0) for slide in deck.slides
    ]


@pytest.mark.parametrize("line", [r"[a](/svd\#b)", r"/svd\>", "/svd<", r"/svd\<", "[a](<</svd)", "a  b"])
def test_saving_turns_no_text_into_a_link(line):
    assert_saving_changes_nothing(f"## {line}\n{line}")


def test_saving_a_corrupt_deck_changes_nothing():
    rng = random.Random(0)
    tokens = [*'#>[]()<\\\n%:\x00/ \t?"', "/svd", "\n## ", "](/pca", "\\#", "\\<"]
    for _ in range(scale_example_count(1000)):
        characters = list(HAND_WRITTEN)
        for _ in range(20):
            characters[rng.randrange(len(characters))] = rng.choice(tokens)
        assert_saving_changes_nothing("".join(characters))


@pytest.mark.parametrize("text", ["x" * (MAX_CHARACTERS + 1), "## s\n" * 201], ids=["characters", "slides"])
def test_a_deck_past_a_limit_is_refused(text):
    with pytest.raises(InputError, match="at most"):
        read_deck(text)
