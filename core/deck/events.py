"""Adding, editing, reordering and removing slides, and opening a deck file."""

from dataclasses import replace

from ..errors import InputError
from ..framework.events import AddSlide, Event, FileUploaded, Press, SetValue, apply_event
from ..paths import ASSETS
from ..readers.encoding import MAX_BYTES_PER_CHARACTER, decode_text
from ..runtime import Context
from ..scenes.catalogue import COURSE
from ..text import _, get_language
from .markdown import MAX_CHARACTERS, Slide, create_length_error, encode_query, parse_lesson_url, read_deck, write_deck
from .state import State


def handle_event(state: State, event: Event, context: Context) -> State:
    match event:
        case Press(name="new"):
            return State()
        case Press(name="lecture"):
            return _create_state((ASSETS / "decks" / f"eigenvectors-to-pca.{get_language()}.md").read_text("utf-8"))
        case FileUploaded(upload=upload):
            return _open_file(context.runtime.sessions.read_upload(upload))
    return _edit_deck(state, event)


def _edit_deck(state: State, event: Event) -> State:
    slides = list(state.deck.slides)
    match event:
        case AddSlide(path=path, params=params, caption=caption) if path in COURSE:
            slides.append(Slide(_(COURSE[path].title), path, encode_query(params), caption))
        case SetValue(name="heading" | "caption" | "notes" as field, value=text):
            index = event.get_index(len(slides))
            slides[index] = replace(slides[index], **{field: text})  # type: ignore[arg-type]
        case SetValue(name="link", value=url):
            if not (location := parse_lesson_url(url)):
                raise InputError(_("Give a link to a lesson of this app, such as /transform?A=2 1;1 2."))
            index = event.get_index(len(slides))
            slides[index] = replace(slides[index], path=location[0], query=location[1])
        case Press(name="move-up" | "move-down" as direction):
            index = event.get_index(len(slides))
            slides.insert(max(0, index + (1 if direction == "move-down" else -1)), slides.pop(index))
        case Press(name="remove"):
            del slides[event.get_index(len(slides))]
        case SetValue(name="title", value=title):
            return _create_state(write_deck(replace(state.deck, title=title)))
        case _:
            return apply_event(state, event)
    return _create_state(write_deck(replace(state.deck, slides=tuple(slides))))


def _open_file(data: bytes) -> State:
    if len(data) > MAX_BYTES_PER_CHARACTER * MAX_CHARACTERS:
        raise create_length_error()
    opened = _create_state(decode_text(data))
    if not opened.deck.slides:
        raise InputError(_("This file has no slides: each one starts with a line such as “## Eigenvectors”."))
    return opened


def _create_state(source: str) -> State:
    read_deck(source)  # raises InputError past a limit
    return State(source)
