"""The URL parameters of /recommend."""

from dataclasses import dataclass

from ...components.tables.upload import TableState
from ...framework.codecs import BOOLEAN, create_choice_codec, create_integer_codec, create_point_codec, make_optional
from ...framework.params import Codec, param
from ...maths.completion import MAX_RANK, METHODS
from ...maths.holdout import Scale
from ...numbers import serialise_row
from ...readers.ratings.dataset import MAX_NAMES
from ...readers.ratings.text import MAX_GRID_PEOPLE, read_grid, read_scale, serialise_grid
from ...rendering.context import Point
from ...runtime.cache import cached


@cached
def _normalise_grid(text: str) -> str:
    return serialise_grid(read_grid(text))


def _read_numbers(text: str) -> tuple[int, ...]:
    return tuple(map(create_integer_codec(1, MAX_NAMES).read, text.split()[:MAX_GRID_PEOPLE]))


_NUMBERS_CODEC = Codec(_read_numbers, serialise_row)
_EDITS_CODEC = Codec(
    lambda text: tuple(tuple(line.split("\t")) for line in text.split("\n") if line.count("\t") == 2),
    lambda edits: "\n".join(map("\t".join, edits)),
)


@dataclass(frozen=True)
class State(TableState):
    view: str = param("view", create_choice_codec("tastes", "error"), "tastes")
    source_name: str | None = param("data", make_optional(create_choice_codec("food", "films", "upload")), "")
    """None selects the upload, if there is one. With `grid_text`, the source supplies only the names."""
    grid_text: str | None = param("R", make_optional(Codec(_normalise_grid, str)), "")
    person_numbers: tuple[int, ...] = param("people", _NUMBERS_CODEC, "")
    item_numbers: tuple[int, ...] = param("items", _NUMBERS_CODEC, "")
    """Which of the source's people and items, from 1, the rows and columns of `grid_text` are. Empty: in order."""
    scale: Scale | None = param("scale", make_optional(Codec(read_scale, serialise_row)), "")
    layout: str | None = param("layout", make_optional(create_choice_codec("grid", "list")), "")
    method: str = param("blanks", create_choice_codec(*METHODS), "missing")
    rank: int = param("k", create_integer_codec(1, MAX_RANK), "2")
    person_number: int = param("person", create_integer_codec(1, MAX_NAMES), "1")
    """The selected person, counted from 1."""
    dragged_position: Point | None = param("at", make_optional(create_point_codec(1e9)), "")
    """Overrides the selected person's first two factors."""
    show_neighbours: bool = param("neighbours", BOOLEAN, "false")
    show_reconstruction: bool = param("rebuilt", BOOLEAN, "false")
    unused_edits: tuple[tuple[str, ...], ...] = param("_edits", _EDITS_CODEC, "")
    """The person, item and rating of each edit in a column that is left out."""

    @property
    def uses_upload(self) -> bool:
        return self.upload is not None and (self.source_name == "upload" or not (self.source_name or self.grid_text))
