"""The deck file: Markdown in which `#` is the title and each `##` starts a slide.

A comment on a line of its own declares the format's version. A file without one is of version 1.
Text is never interpreted as inline Markdown or HTML, so it is shown, and saved again, as it was typed.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode, urlsplit

from ..errors import InputError
from ..framework.params import PRIVATE_PREFIX, Params
from ..framework.presentation import MAX_SLIDES
from ..numbers import format_count
from ..scenes.catalogue import COURSE
from ..text import _

VERSION = 1
MAX_CHARACTERS = 100_000
SESSION_KEYS = ("present", "slide", "resume", "tour", "lang")
"""Parameters of a visit, which a slide does not keep."""

_VERSION_LINE = re.compile(r"<!--\s*eigenlens deck version (\d{1,9})\s*-->", re.IGNORECASE)
_HEADING = re.compile(r" {0,3}(#{1,2})(?:[ \t]+|$)(.*)")
_QUOTE = re.compile(r" {0,3}> ?(.*)")
# A hand-written target may contain spaces, and one level of parentheses, as in sqrt(2).
_LINK = re.compile(
    r"!?\[(?P<label>[^\[\]]*+)\]\((?P<target>(?:[^()]++|\([^()]*+\))*+)\)"
    r"|(?:<|(?<![^\s(]))(?P<bare>(?:https?:/|localhost:\d+)?/[^\s<>]++)>?"
)


@dataclass(frozen=True)
class Slide:
    heading: str
    path: str = ""
    """Empty if the slide has no link to a lesson."""
    query: str = ""
    caption: str = ""
    notes: str = ""
    line_number: int = 0

    @property
    def url(self) -> str:
        return f"/{self.path}?{self.query}".removesuffix("?") if self.path else ""

    @property
    def params(self) -> dict[str, str]:
        return dict(parse_qsl(self.query, keep_blank_values=True))


@dataclass(frozen=True)
class Deck:
    title: str = ""
    introduction: str = ""
    """The text before the first slide."""
    slides: tuple[Slide, ...] = ()


def encode_query(params: Params) -> str:
    kept = {key: text for key, text in params.items() if key not in SESSION_KEYS and not key.startswith(PRIVATE_PREFIX)}
    return urlencode(kept, safe=";/,")


def read_deck(text: str) -> Deck:
    """Parse any text within the limits. A slide that lacks a valid link is kept, with its line number."""
    lines = text.splitlines()
    versions = [_read_version(line) for line in lines]
    if (version := max(versions, default=0)) > VERSION:
        message = _("This deck is of version {found}, and this app opens version {known}: update Eigenlens.")
        raise InputError(message.format(found=version, known=VERSION))
    if len(text) > MAX_CHARACTERS:
        raise create_length_error()
    title, introduction = None, list[str]()
    sections: list[tuple[int, str, list[str]]] = []
    for line_number, line in enumerate(lines, 1):
        if versions[line_number - 1]:
            continue
        heading = _HEADING.fullmatch(line)
        if heading and heading[1] == "##":
            sections.append((line_number, _read_heading(heading[2]), []))
        elif heading and title is None and not sections:
            title = _read_heading(heading[2])
        else:
            (sections[-1][2] if sections else introduction).append(line)
    if len(sections) > MAX_SLIDES:
        raise InputError(_("A deck can have at most {limit} slides: split it in two.").format(limit=MAX_SLIDES))
    return Deck(
        title or "",
        _join_lines(map(_unescape_text, introduction)),
        tuple(_read_slide(*section) for section in sections),
    )


def write_deck(deck: Deck) -> str:
    blocks = [
        f"<!-- eigenlens deck version {VERSION} -->",
        f"# {_escape_heading(deck.title)}".rstrip(),
        _escape_text(deck.introduction),
    ]
    for slide in deck.slides:
        blocks += [
            f"## {_escape_heading(slide.heading)}".rstrip(),
            f"[{slide.path}]({slide.url})" if slide.path else "",
            _escape_text(slide.caption),
            "\n".join(f"> {line}".rstrip() for line in _escape_text(slide.notes).splitlines()),
        ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def parse_lesson_url(url: str) -> tuple[str, str] | None:
    """Return the path and query of a link to a lesson. Its host and any path prefix are discarded."""
    try:
        parts = urlsplit(url.strip("<> "))
    except ValueError:
        return None
    directory, _separator, name = parts.path.rstrip("/").rpartition("/")
    # The app's own links are in lower case, so https://example.org/wiki/SVD is a reference for the caption.
    path = name if parts.netloc and directory else name.lower()
    if parts.scheme not in ("", "http", "https", "localhost") or path not in COURSE:
        return None
    return path, encode_query(dict(parse_qsl(parts.query, keep_blank_values=True)))


def create_length_error() -> InputError:
    message = _("A deck can have at most {limit} characters: split it in two.")
    return InputError(message.format(limit=format_count(MAX_CHARACTERS)))


def _read_heading(text: str) -> str:
    return _unescape_text(" ".join(text.split()))


def _read_version(line: str) -> int:
    """The version that `line` declares, or 0 for any other line."""
    return int(match[1]) if (match := _VERSION_LINE.fullmatch(line.strip())) else 0


def _read_slide(line_number: int, heading: str, lines: list[str]) -> Slide:
    location, caption, notes = None, [], []
    for source_line in lines:
        if quote := _QUOTE.fullmatch(source_line):
            notes.append(_unescape_text(quote[1]))
            continue
        # Saving adds and removes backslashes, which must not decide whether a text is a link.
        line = _unescape_text(source_line).rstrip()
        for link in _LINK.finditer(line) if location is None else ():
            if location := parse_lesson_url(link["bare"] or link["target"].partition(' "')[0]):
                # Inside a sentence, the link's label is part of the caption.
                before, after = line[: link.start()], line[link.end() :]
                line = before + (link["label"] or "") + after if (before + after).strip() else ""
                break
        caption.append(line)
    return Slide(heading, *(location or ("", "")), _join_lines(caption), _join_lines(notes), line_number)


def _join_lines(lines: Iterable[str]) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in lines)).strip()


def _escape_heading(text: str) -> str:
    return _escape_text(" ".join(text.split()))


def _escape_text(text: str) -> str:
    """Escape what would start a slide, a note or, in another Markdown viewer, an HTML tag."""
    escaped = re.sub(r"\\(?=[\\#<>])|<", lambda match: "\\" + match[0], "\n".join(text.splitlines()))
    return re.sub(r"(?m)^( *)([#>])", r"\1\\\2", escaped)


def _unescape_text(text: str) -> str:
    return re.sub(r"\\([\\#<>])", r"\1", text)
