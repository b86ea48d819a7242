"""The controls and notes that several tabs share."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from ....components.tables.parse_report import build_parse_notes, build_parse_report
from ....components.tables.samples import SAMPLES
from ....components.tables.upload import build_paste_control, build_upload_controls
from ....framework.lesson import Scene
from ....numbers import format_count
from ....readers.table import Role
from ....rendering.buttons import Button, DownloadButton
from ....rendering.context import Component
from ....rendering.controls import Choice, TextField, Toggle
from ....rendering.layout import Collapsible, Note, Row
from ....runtime import Context
from ....text import _, ngettext
from ..content import TABLE_DESCRIPTIONS
from ..model.analysis import PcaAnalysis, get_sample_name
from ..model.projection import Projection
from ..model.result_tables import format_component_name
from ..state import MAX_AXES, RESULT_TABLES, UPLOAD, State

_MAX_COLOUR_OPTIONS = 100
_MAX_COLUMN_TOGGLES = 30


def build_table_scene(
    analysis: PcaAnalysis, context: Context, panels: Sequence[Component], summary: str, controls: Sequence[Component]
) -> Scene:
    state, source = analysis.state, analysis.source
    side_column = [
        *build_upload_controls(state),
        build_paste_control(),
        _build_table_menu(state),
        *build_parse_notes(source.table, selection=analysis.selection),
        *_build_preprocessing_notes(analysis),
        Toggle("scale", _("Standardise each column"), state.scale),
        *controls,
        Collapsible(_("Logarithm and supplementary data"), _build_preprocessing_controls(analysis)),
    ]
    below = build_parse_report(state, source, context)
    if sample_name := get_sample_name(state):
        below.append(Note(_(SAMPLES[sample_name].credit)))
    exports = [
        DownloadButton("notebook", _("Download notebook")),
        DownloadButton("scores", _("Download scores (CSV)")),
        *build_table_downloads(RESULT_TABLES),
    ]
    conventions = _(
        "Variances divide by n − 1. A component's sign is arbitrary: "
        "its largest loading is made positive, unless you flip it."
    )
    return Scene(
        panels,
        summary,
        side_column,
        below=[Note(conventions), *below],
        exports=exports,
        uploaded=source.upload is not None,
        attributes={"source": analysis.file_name},
    )


def build_table_downloads(names: Iterable[str]) -> list[Component]:
    return [DownloadButton(name, _(TABLE_DESCRIPTIONS[name].download_label)) for name in names]


def build_colour_menu(analysis: PcaAnalysis) -> Choice:
    candidates = [
        (number, column)
        for number, column in enumerate(analysis.source.table.columns, 1)
        if column.role == Role.CLASS or column.is_numeric or column is analysis.colour_column
    ]
    selected = [entry for entry in candidates if entry[1] is analysis.colour_column]
    candidates.sort(key=lambda entry: entry[1].role != Role.CLASS)
    options = {str(number): column.name for number, column in candidates[:_MAX_COLOUR_OPTIONS] + selected}
    value = str(selected[0][0]) if selected else "0"
    return Choice("colour", _("Colour by"), value, options | {"0": _("Nothing")}, menu=True)


def build_axis_controls(analysis: PcaAnalysis, *, has_depth: bool) -> list[Component]:
    options = {str(index + 1): format_component_name(index) for index in range(min(analysis.rank, MAX_AXES))}
    selected = [str(index + 1) for index in analysis.axes] + ["0"]
    menus = [
        Choice(name, label, value, options, menu=True)
        for name, label, value in zip("xy", (_("Across"), _("Up")), selected[:-1], strict=False)
    ]
    if has_depth and analysis.rank > 2:
        menus.append(Choice("z", _("Depth"), selected[2], {"0": _("Flat (2-D)")} | options, menu=True))
    flip_toggles = [
        Toggle(
            "flip-component",
            _("Flip {name}").format(name=format_component_name(index)),
            index + 1 in analysis.state.flipped,
            index=index,
        )
        for index in analysis.axes
    ]
    return [Row(menus), Row(flip_toggles)]


def build_arrow_choices(analysis: PcaAnalysis) -> list[Component]:
    names = dict(zip(analysis.data.column_numbers, analysis.selection.names, strict=True))
    return [
        Note(_("Tick the columns that get an arrow. With none ticked, the longest arrows are drawn.")),
        *_build_column_choices("arrow-column", names, analysis.state.arrow_columns),
    ]


def build_sample_notes(analysis: PcaAnalysis, projection: Projection) -> list[Component]:
    if len(projection.rows) == len(analysis.selection.rows):
        return []
    message = _("The fit uses every row; the plot draws {count}: a sample, and all the extremes.")
    return [Note(message.format(count=format_count(len(projection.rows))))]


def build_point_controls() -> list[Component]:
    return [
        Note(_("Drag a point, or click to add one. Double-click a point to remove it.")),
        Button("add", _("Add a point")),
    ]


def _build_table_menu(state: State) -> Choice:
    options = {name: _(sample.title) for name, sample in SAMPLES.items()}
    if state.upload:
        options[UPLOAD] = state.upload.display_name
    return Choice("data", _("Table"), get_sample_name(state) or UPLOAD, options, menu=True)


def _build_column_choices(name: str, names: Mapping[int, str], chosen: Collection[int]) -> list[Component]:
    """Return a toggle for each of the first and the chosen columns, and a field that adds any other by its name."""
    toggles = [
        Toggle(name, column_name[:40], number in chosen, index=number - 1)
        for position, (number, column_name) in enumerate(names.items())
        if position < _MAX_COLUMN_TOGGLES or number in chosen
    ]
    if len(toggles) == len(names):
        return [Row(toggles)]
    return [Row(toggles), TextField(f"{name}-name", _("Another column, by name"), "")]


def _build_preprocessing_controls(analysis: PcaAnalysis) -> list[Component]:
    state, columns = analysis.state, analysis.source.table.columns
    transforms = {"none": _("No logarithm"), "log": "ln x", "log1p": "ln(1 + x)"}
    names = {number: column.name for number, column in enumerate(columns, 1) if column.is_numeric}
    placeholder = _("Names, classes or numbers, such as 2-5")
    return [
        Choice("transform", _("Log transform"), state.transform, transforms),
        TextField("extra_rows", _("Supplementary rows"), state.supplementary_rows, placeholder=placeholder),
        Note(_("Supplementary columns are projected onto the correlation circle, but not fitted:")),
        *_build_column_choices("supplementary-column", names, state.supplementary_columns),
    ]


def _build_preprocessing_notes(analysis: PcaAnalysis) -> list[Component]:
    state, data, selection = analysis.state, analysis.data, analysis.selection
    sentences = []
    if selection.dropped_row_count:
        message = ngettext(
            "{count} row with gaps is left out.", "{count} rows with gaps are left out.", selection.dropped_row_count
        )
        sentences.append(message.format(count=format_count(selection.dropped_row_count)))
    if selection.imputed_cell_count:
        message = ngettext("{count} gap is filled.", "{count} gaps are filled.", selection.imputed_cell_count)
        sentences.append(message.format(count=format_count(selection.imputed_cell_count)))
    if state.transform != "none":
        sentences.append(_("The fit is of the logarithms."))
    if row_count := len(data.supplementary_rows):
        message = ngettext("{count} row is supplementary.", "{count} rows are supplementary.", row_count)
        sentences.append(message.format(count=format_count(row_count)))
    if column_count := len(data.supplementary_columns):
        message = ngettext("{count} column is supplementary.", "{count} columns are supplementary.", column_count)
        sentences.append(message.format(count=format_count(column_count)))
    notes: list[Component] = [Note(" ".join(sentences))] if sentences else []
    if selection.imputed_cell_count and not state.fill_gaps:
        notes.append(Note(_("Too few rows are complete, so each gap takes its column's mean.")))
    elif selection.dropped_row_count or selection.imputed_cell_count:
        notes.append(Toggle("fill", _("Fill gaps with the column's mean"), state.fill_gaps))
    return notes
