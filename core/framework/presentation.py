"""The URL parameters that every lesson takes: how its page is presented, toured and zoomed."""

from dataclasses import dataclass

from ..errors import InputError
from ..text import _
from . import codecs
from .params import Codec, get_parameters, param

MAX_EXAMPLES = 99
MAX_SLIDES = 200
MAX_ZOOMED_PLANES = 8
# A narrower range, relative to its position, has too few digits left to draw with.
_MIN_RELATIVE_EXTENT = 1e-9

type Bounds = tuple[float, float, float, float]
type Zooms = tuple[tuple[str, Bounds], ...]


def check_bounds(bounds: Bounds) -> None:
    magnitude = sum(map(abs, bounds))
    extents = (bounds[1] - bounds[0], bounds[3] - bounds[2])
    if not (1e-60 < magnitude < 1e60 and all(extent > _MIN_RELATIVE_EXTENT * magnitude for extent in extents)):
        raise InputError(_("This plane cannot be zoomed any further."))


def _read_zooms(text: str) -> Zooms:
    zooms: dict[str, Bounds] = {}
    for entry in filter(None, text.split(";")[:MAX_ZOOMED_PLANES]):
        panel, _colon, numbers = entry.partition(":")
        try:
            left, right, bottom, top = map(float, numbers.split())
        except ValueError:
            raise InputError(_("Give a plane's name and its four edges, such as plane:-1 1 -1 1.")) from None
        check_bounds(zooms.setdefault(panel, (left, right, bottom, top)))
    return tuple(zooms.items())


def _write_zooms(zooms: Zooms) -> str:
    return ";".join(f"{panel}:" + " ".join(f"{edge:.12g}" for edge in bounds) for panel, bounds in zooms)


_EXAMPLE_NUMBER = codecs.create_integer_codec(0, MAX_EXAMPLES)


@dataclass(frozen=True)
class PresentationState:
    presenting: bool = param("present", codecs.BOOLEAN, "false")
    touring: bool = param("tour", codecs.BOOLEAN, "false")
    example_number: int = param("trying", _EXAMPLE_NUMBER, "0")
    """Counts from 1. With 0, no guided example is shown."""
    answer_hidden: bool = param("veiled", codecs.BOOLEAN, "false")
    resume_number: int = param("resume", _EXAMPLE_NUMBER, "0")
    """The example that a presenter left, such as by an upload, and from which the clicker continues."""
    slide_number: int = param("slide", codecs.create_integer_codec(0, MAX_SLIDES), "0")
    """Counts from 1 while a deck is presented."""
    zooms: Zooms = param("zoom", Codec(_read_zooms, _write_zooms), "")

    @property
    def step_number(self) -> int:
        return self.example_number or self.resume_number


PRESENTATION_KEYS = frozenset(parameter.key for parameter in get_parameters(PresentationState).values())
