"""What every tab shares: the controls, the read-outs and the status of the jobs."""

from collections.abc import Sequence

from ....components.tabs import build_tabs
from ....framework.lesson import Scene
from ....maths.image.spectrum import compute_storage_ratio
from ....numbers import format_number, format_percent, serialise_number
from ....rendering.buttons import FileInput
from ....rendering.context import Component
from ....rendering.controls import Choice, Slider, TextField, Toggle
from ....rendering.layout import Collapsible, Note, Progress, Readout, Row
from ....text import N_, _, ngettext
from ..content import FORMAT_NAMES, explain_psnr, format_energy, format_model_psnr, format_sigma_share, summarise_model
from ..events import NINES_STEP, convert_to_nines
from ..model import ImageModel
from ..model.store import SvdJob
from ..samples import SAMPLES
from ..state import MAX_NINES, State
from .downloads import build_comparisons, build_downloads

TAB_LABELS = {
    "compare": N_("Compare"),
    "zoom": N_("1:1 zoom"),
    "error": N_("Error map"),
    "layers": N_("Layers"),
    "sizes": N_("File sizes"),
    "denoise": N_("Denoise"),
}
METHODS = {"whole": N_("Whole picture"), "blocks": N_("8×8 blocks")}
COLOURS = {"rgb": N_("RGB"), "grey": N_("Grey"), "opponent": N_("Brightness + colour")}
ACCEPTED_FILE_TYPES = "image/*,.heic,.heif,.avif,.tif,.tiff,.npz"
LAYERS_PER_SECOND = 6
FAST_POLL_SECONDS, SLOW_POLL_SECONDS, MAX_POLL_SECONDS = 0.04, 0.15, 1.0


def assemble_scene(
    state: State, model: ImageModel, panels: Sequence[Component], tab_controls: Sequence[Component] = ()
) -> Scene:
    return Scene(
        panels,
        summarise_model(model, state.view),
        [
            *_build_source_controls(state, model),
            *_build_rank_controls(state, model),
            *tab_controls,
            Readout(_("PSNR"), format_model_psnr(model)),
            Note(explain_psnr(model)),
            Collapsible(_("Type a rank, quality or size"), _build_target_fields(state, model)),
            Collapsible(_("More settings and numbers"), [*_build_settings(state, model), *_build_numbers(model)]),
            *build_downloads(model),
            *_build_status(model),
        ],
        tabs=build_tabs(state.view, {name: _(text) for name, text in TAB_LABELS.items()}),
        below=build_comparisons(model),
        poll_seconds=_choose_poll_seconds(model),
        uploaded=model.source.upload is not None,
        attributes={
            "source": model.source.name,
            "exact": str(model.is_exact).lower(),
            "rested": str(model.rendition is not None).lower(),
        },
    )


def _build_source_controls(state: State, model: ImageModel) -> list[Component]:
    pictures = {name: _(sample.label) for name, sample in SAMPLES.items()}
    if state.upload:
        pictures = {"": state.upload.name} | pictures
    methods = {name: _(text) for name, text in METHODS.items()}
    controls: list[Component] = [
        FileInput("photo", _("Upload a photo or a factor file"), ACCEPTED_FILE_TYPES),
        Row(
            [
                Choice("sample", _("Picture"), state.sample or next(iter(pictures)), pictures, menu=True),
                Choice("method", _("SVD of"), state.method, methods, menu=True),
            ]
        ),
    ]
    if model.source.saved_params:
        controls.append(Note(_("The original here is the picture that the factor file holds.")))
    if stretched := model.source.stretched_range:
        note = _("The file's values, {low} to {high}, were stretched from black to white.")
        controls.append(Note(note.format(low=format_number(stretched[0]), high=format_number(stretched[1]))))
    return controls


def _build_rank_controls(state: State, model: ImageModel) -> list[Component]:
    max_rank = model.spectrum.max_rank
    # The slider shows the requested energy, although an integer rank keeps slightly more.
    nines = convert_to_nines(model.target.value if model.target.kind == "energy" else model.energy)
    rank = _("{k} of {most}").format(k=model.rank, most=max_rank)
    shares = _("{energy} of Σσ² · {share} of Σσ").format(energy=format_energy(model), share=format_sigma_share(model))
    controls: list[Component] = [
        Slider("k", _("Rank"), model.rank, 1, max_rank, 1, value_text=rank, play_seconds=max_rank / LAYERS_PER_SECOND),
        Slider("nines", _("Energy kept"), nines, 0, MAX_NINES, NINES_STEP, value_text=shares),
    ]
    if state.view in ("compare", "zoom", "error"):
        controls.append(Toggle("spectrum", _("Show the singular values"), state.shows_spectrum))
    if state.view == "denoise" and (state.psnr is not None or state.max_bytes is not None):
        controls.append(Note(_("Denoise ignores a PSNR or size target.")))
    return controls


def _build_target_fields(state: State, model: ImageModel) -> list[Component]:
    """Only the field of the target in force is filled."""

    def get_text(kind: str, text: str) -> str:
        return text if model.target.kind == kind else ""

    value = model.target.value
    rank = TextField("rank", _("Rank k"), get_text("rank", str(model.rank)), placeholder=str(model.rank))
    energy = TextField(
        "energy", _("Energy"), get_text("energy", f"{serialise_number(100 * value)}%"), placeholder="99%"
    )
    psnr = TextField("psnr", _("PSNR at least (dB)"), get_text("psnr", serialise_number(value)), placeholder="34")
    size = TextField("bytes", _("Bytes at most"), get_text("bytes", str(int(value))), placeholder="200 kB")
    return [Row([rank, energy])] if state.view == "denoise" else [Row([rank, energy]), Row([psnr, size])]


def _build_settings(state: State, model: ImageModel) -> list[Component]:
    settings: list[Component] = []
    if model.source.screen.channels > 1:
        colours = {name: _(text) for name, text in COLOURS.items()}
        if model.options.uses_blocks and model.target.needs_encoding:
            del colours["rgb"]
        settings.append(Choice("colour", _("Matrices"), model.options.colour, colours))
    files = {name: _(text) for name, text in FORMAT_NAMES.items()}
    return [*settings, Choice("show", _("Preview the download"), model.shown_file, files)]


def _build_numbers(model: ImageModel) -> list[Component]:
    ratio = format_percent(compute_storage_ratio(*model.matrix_shape, model.rank))
    readouts: list[Component] = [Readout(_("Storage ratio"), _("{share} of the numbers").format(share=ratio))]
    if model.spectrum.pooled:
        readouts.append(Readout(_("Layers, brightness first"), " + ".join(map(str, model.channel_ranks))))
    return readouts


def _build_status(model: ImageModel) -> list[Component]:
    job = model.poller.pending_job
    if model.poller.has_failed:
        failure = _("The exact SVD failed, so only the preview is shown.")
        return [Note(_("Some measurements failed.") if model.is_exact else failure, strong=True)]
    if not job or not model.source.needs_preview:
        return []
    if jobs_ahead := model.poller.jobs_ahead:
        message = ngettext("Waiting for {count} other picture…", "Waiting for {count} other pictures…", jobs_ahead)
        return [Progress(message.format(count=jobs_ahead))]
    if isinstance(job, SvdJob):
        label = _("This rank is exact. Finding the others…") if model.is_exact else _("Finding the exact SVD…")
        return [Progress(label, job.progress)]
    return [Progress(_("Measuring the files…") if model.is_exact else _("Finding the exact SVD…"))]


def _choose_poll_seconds(model: ImageModel) -> float | None:
    """A tab that is far back in a queue polls less often, which leaves the processor to the jobs."""
    poller = model.poller
    if not poller.pending_job and not poller.is_outdated:
        return None
    if jobs_ahead := poller.jobs_ahead:
        return min(MAX_POLL_SECONDS, jobs_ahead * SLOW_POLL_SECONDS)
    is_slow = isinstance(poller.pending_job, SvdJob) or model.rendition is not None
    is_imminent = not model.source.needs_preview or not is_slow
    return FAST_POLL_SECONDS if is_imminent else SLOW_POLL_SECONDS
