"""The URL parameters of /topics."""

from dataclasses import dataclass

from ...components.tables.upload import TableState
from ...framework import codecs
from ...framework.params import param
from ...maths.lsi import MAX_TOPICS
from ...readers.documents import MAX_CHARACTERS
from ...rendering.context import Point

MAX_LINK_TEXT_LENGTH = 2000
MAX_QUERY_LENGTH = 200
MIN_THRESHOLD, MAX_THRESHOLD = 0.05, 0.99


@dataclass(frozen=True)
class State(TableState):
    view: str = param("view", codecs.create_choice_codec("search", "matrix"), "search")
    sample: str | None = param("sample", codecs.make_optional(codecs.create_choice_codec("two", "three")), "")
    """None selects `upload` or `long_text`, if either is set."""
    sample_language: str | None = param("written", codecs.make_optional(codecs.create_choice_codec("en", "zh")), "")
    """None follows the page's language."""
    text: str = param("docs", codecs.create_text_codec(MAX_LINK_TEXT_LENGTH), "")
    """Edited documents, which take precedence over every other source."""
    long_text: str = param("_docs", codecs.create_text_codec(MAX_CHARACTERS), "")
    """Edited documents that are too long for a link. They replace `upload`, and persist as it does."""
    query: str = param("q", codecs.create_text_codec(MAX_QUERY_LENGTH), "")
    sample_query: str = param("example", codecs.create_choice_codec("synonym", "ambiguous", "context"), "synonym")
    """Which of the sample's queries is used while `query` is empty."""
    dragged_position: Point | None = param("at", codecs.make_optional(codecs.create_point_codec(1e12)), "")
    rank: int | None = param("k", codecs.make_optional(codecs.create_integer_codec(1, MAX_TOPICS)), "")
    x_topic_number: int = param("across", codecs.create_integer_codec(1, MAX_TOPICS - 1), "1")
    threshold: float = param("cut", codecs.create_number_codec(MIN_THRESHOLD, MAX_THRESHOLD), "0.7")
    weighting: str = param("weights", codecs.create_choice_codec("tf-idf", "counts"), "tf-idf")
    show_reconstruction: bool = param("rebuilt", codecs.BOOLEAN, "false")
    show_words: bool = param("words", codecs.BOOLEAN, "false")

    @property
    def has_upload(self) -> bool:
        return bool(self.upload or self.long_text)

    @property
    def uses_upload(self) -> bool:
        return self.has_upload and self.sample is None and not self.text.strip()

    @property
    def uses_sample(self) -> bool:
        return not (self.uses_upload or self.text.strip())
