"""What both tabs share: the model's controls, and the data controls below the panels."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ....components.tables.parse_report import build_parse_notes, build_parse_report
from ....components.tables.upload import build_paste_control, build_upload_controls
from ....components.tabs import build_tabs
from ....framework.lesson import Scene
from ....numbers import format_count, serialise_number
from ....readers.ratings.dataset import MAX_NAMES, MAX_RATINGS
from ....readers.ratings.text import MAX_GRID_ITEMS, MAX_GRID_PEOPLE, serialise_grid
from ....rendering.context import Component
from ....rendering.controls import Choice, Slider, TextField
from ....rendering.layout import Collapsible, Heading, Note
from ....runtime import Context
from ....text import _
from ..content import METHOD_LABELS
from ..model import RatingsSource, Recommendation
from ..samples import SAMPLES


def assemble_scene(
    result: Recommendation, context: Context, panels: Sequence[Component], summary: str, controls: Iterable[Component]
) -> Scene:
    """Surround one tab's `panels` and `controls` with the shared components."""
    return Scene(
        panels,
        summary,
        list(_build_controls(result, controls)),
        tabs=build_tabs(result.state.view, {"tastes": _("Tastes"), "error": _("Held-out error")}),
        below=list(_build_data_section(result.source, context)),
        uploaded=result.source.table is not None,
    )


def _build_controls(result: Recommendation, tab_controls: Iterable[Component]) -> Iterator[Component]:
    state, source = result.state, result.source
    yield Slider("k", _("Rank, k"), result.k, 1, result.model.P.shape[1], 1)
    yield from tab_controls
    yield _build_source_menu(source)
    yield from build_upload_controls(state)
    yield from (Note(str(note)) for note in source.dataset.notes)
    if table := source.original.table:
        yield from build_parse_notes(table, roles=source.original.layout == "grid", selection=source.original.usage)
    methods = {method: _(label) for method, label in METHOD_LABELS.items()}
    low, high = map(serialise_number, source.dataset.scale)
    settings: list[Component] = [
        Choice("blanks", _("Treat a blank as"), state.method, methods),
        TextField("scale", _("Rating scale"), _("{low} to {high}").format(low=low, high=high)),
    ]
    yield Collapsible(_("Blanks and scale"), settings, open=state.method != "missing")


def _build_source_menu(source: RatingsSource) -> Choice:
    state, options = source.state, {name: _(sample.label) for name, sample in SAMPLES.items()}
    if state.upload:
        options["upload"] = state.upload.display_name
    if state.grid_text:  # A separate option, so that the unedited grid can be selected again.
        options[""] = _("As edited")
    return Choice("data", _("Ratings from"), "" if state.grid_text else source.name or "", options, menu=True)


def _build_data_section(source: RatingsSource, context: Context) -> Iterator[Component]:
    yield Heading(_("Your own ratings"))
    if source.editable:
        label = _("The grid as text: a row for each person, and ? for a blank")
        yield TextField("R", label, serialise_grid(source.ratings.to_dense()).replace(";", "; "))
    yield build_paste_control()
    limits = _(
        "Upload a grid with a row for each person, or a list of person, item and rating: up to "
        "{ratings} ratings, and {names} people or items. Up to {people} × {items} can be edited."
    )
    ratings, names = format_count(MAX_RATINGS), format_count(MAX_NAMES)
    yield Note(limits.format(ratings=ratings, names=names, people=MAX_GRID_PEOPLE, items=MAX_GRID_ITEMS))
    table = replace(source.table, table=source.original.table) if source.table and source.original.table else None
    yield from build_parse_report(source.state, table, context, roles=source.original.layout == "grid")
    if source.table and not source.state.grid_text:
        layouts = {"grid": _("One person"), "list": _("One rating")}
        yield Choice("layout", _("Each row of the file holds"), source.dataset.layout, layouts)
