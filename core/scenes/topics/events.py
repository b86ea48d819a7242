"""How each event changes the State."""

from dataclasses import replace

from ...components.tables.source import TableSource, TableUpload
from ...components.tables.upload import handle_table_event
from ...framework.events import Drag, Event, FileUploaded, RemoveUpload, SetValue, apply_event
from ...maths.lsi import MAX_TOPICS
from ...runtime import Context
from ...text import get_language
from .model import is_table, load_upload, parse_text, read_table_collection, run_search
from .samples import SAMPLE_OPTIONS
from .state import MAX_LINK_TEXT_LENGTH, MAX_QUERY_LENGTH, State


def handle_event(state: State, event: Event, context: Context) -> State:
    if isinstance(event, FileUploaded) and not is_table(event.upload):
        upload = TableUpload(event.upload.id, event.upload.name, event.upload.size)
        load_upload(upload, context)
        return State(view=state.view, upload=upload)
    if adopted := handle_table_event(state, event, context, lambda table: _adopt_table(state, event, table, context)):
        return adopted
    match event:
        case RemoveUpload():
            return (
                State(view=state.view) if state.uses_upload else replace(state, upload=None, draft=None, long_text="")
            )
        case SetValue(name="documents", value=option):
            sample, language = SAMPLE_OPTIONS.get(option, (None, None))
            cleared = State(view=state.view, upload=state.upload, long_text=state.long_text)
            return replace(cleared, sample=sample, sample_language=language)
        case SetValue(name="docs", value=text):
            return _apply_edited_text(state, text, context)
        case Drag(name="rank"):
            return replace(state, rank=max(1, min(round(event.free_point[0]), MAX_TOPICS)), dragged_position=None)
    if event.name in ("q", "at") and state.uses_sample:
        # The link must restore these documents, whatever language it is opened in.
        state = replace(state, sample_language=state.sample_language or get_language())
    if event.name not in ("cut", "view", "rebuilt", "words"):
        state = replace(state, dragged_position=None)
    return apply_event(state, event)


def _adopt_table(state: State, event: Event, table: TableSource, context: Context) -> State:
    read_table_collection(table, context)  # Raises InputError, which refuses a table that is not counts.
    if isinstance(event, FileUploaded) or state.draft:
        return State(view=state.view, weighting="counts")
    return replace(state, dragged_position=None)


def _apply_edited_text(state: State, text: str, context: Context) -> State:
    """The query and the rank are kept if the new documents contain a term of the query."""
    corpus, previous = parse_text(text).corpus, run_search(state, context)
    state = replace(state, sample=None, sample_language=None, text="", dragged_position=None, query="", rank=None)
    if corpus.count_terms(previous.query)[0].any():
        state = replace(state, query=previous.query[:MAX_QUERY_LENGTH], rank=previous.k)
    if len(corpus.text) <= MAX_LINK_TEXT_LENGTH:
        return replace(state, text=corpus.text)
    return replace(state, long_text=corpus.text, upload=None)
