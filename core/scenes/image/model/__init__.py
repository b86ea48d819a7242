"""State to results: starts the jobs that a state needs, and reads those that have finished."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from ....maths.image.picture import Picture
from ....maths.image.spectrum import Spectrum
from ....runtime import Context
from ....runtime.jobs import Job, JobPending
from ..state import State
from .analysis import ImageAnalysis
from .curves import CODECS
from .files import FileSize, is_format_available
from .pipeline import JobMissingError, Mode, Pipeline
from .preview import draft_noise_level
from .result import Rendition, Result
from .settings import SvdOptions, Target
from .source import ImageSource


@dataclass
class JobPoller:
    """Reads jobs for one frame without waiting. It starts none after the first unfinished one, so tabs take turns."""

    pipeline: Pipeline
    pending_job: Job | None = None
    has_failed: bool = False
    is_outdated: bool = False
    """Whether the full SVD finished after this frame had chosen a preview."""

    def poll[T](self, require: Callable[[Pipeline], T]) -> T | None:
        try:
            return require(replace(self.pipeline, mode=Mode.PEEK) if self.pending_job else self.pipeline)
        except JobPending as pending:
            self.pending_job = self.pending_job or pending.job
        except JobMissingError:
            pass
        except RuntimeError:
            self.has_failed = True
        return None

    @property
    def jobs_ahead(self) -> int:
        return self.pipeline.context.runtime.jobs.count_jobs_ahead(self.pending_job) if self.pending_job else 0


@dataclass(frozen=True)
class ImageModel:
    """The best results available to one request."""

    poller: JobPoller
    analysis: ImageAnalysis
    result: Result | None
    shown_file: str = "png"
    rendition: Rendition | None = None
    """Of `shown_file`."""
    file_sizes: dict[str, FileSize] = field(default_factory=dict)
    matching_jpeg: FileSize | None = None
    curves: dict[str, list[FileSize]] = field(default_factory=dict)

    @property
    def source(self) -> ImageSource:
        return self.poller.pipeline.store.source

    @property
    def options(self) -> SvdOptions:
        return self.poller.pipeline.store.options

    @property
    def target(self) -> Target:
        return self.poller.pipeline.target

    @property
    def screen(self) -> Picture:
        """The picture that is factored, at screen size."""
        return self.analysis.screen or self.source.screen

    @property
    def matrix_shape(self) -> tuple[int, int]:
        return self.options.get_matrix_shape(self.source.size)

    @property
    def is_exact(self) -> bool:
        """Whether `rank`, `energy` and the picture are. The σ beyond the rank are exact once `analysis` is."""
        return self.result is not None or (self.analysis.is_exact and not self.target.needs_encoding)

    @property
    def spectrum(self) -> Spectrum:
        leading = self.result.leading if self.result and not self.analysis.is_exact else None
        return (leading or self.analysis).spectrum

    @property
    def rank(self) -> int:
        return self.result.rank if self.result else self.target.select_rank(self.spectrum, self.matrix_shape)

    @property
    def channel_ranks(self) -> list[int]:
        return self.result.channel_ranks if self.result else self.spectrum.allocate_ranks(self.rank)

    @property
    def energy(self) -> float:
        if self.result and self.result.factor_file:
            return self.result.energy
        return float(self.spectrum.energy[self.rank])


def build_model(state: State, context: Context) -> ImageModel:
    """For a frame, with the picture only. A drag starts no full-size job."""
    poller = JobPoller(Pipeline.from_state(state, context, Mode.PEEK if context.moving else Mode.FRAME))
    analysis = _require_best_analysis(poller.pipeline)
    result = poller.poll(Pipeline.require_result)
    shown_file = state.shown_file if is_format_available(state.shown_file, poller.pipeline.store.source) else "png"
    rendition = poller.poll(partial(Pipeline.require_rendition, file_format=shown_file))
    return ImageModel(poller, analysis, result, shown_file, rendition)


def add_measurements(model: ImageModel, *, with_curves: bool = False) -> ImageModel:
    """Poll the remaining jobs, in the order in which they are likely to be needed."""
    poll, options = model.poller.poll, model.options
    file_sizes: dict[str, FileSize] = {}

    def poll_sizes(*file_formats: str) -> None:
        for file_format in file_formats:
            require = partial(Pipeline.require_file_size, file_format=file_format)
            if is_format_available(file_format, model.source) and (size := poll(require)):
                file_sizes[file_format] = size

    def poll_analysis() -> None:
        require = partial(Pipeline.require_analysis, is_speculative=True)
        if not model.analysis.is_exact and poll(require) is not None:
            model.poller.is_outdated = True

    if options.noise:
        poll_analysis()
        poll(Pipeline.require_draft_base)
    poll_sizes(*(("factors", "png") if options.uses_blocks else ("png", "factors")), "jpeg", "webp")
    is_compared = is_format_available("jpeg", model.source) and not options.noise
    matching_jpeg = poll(Pipeline.require_matching_jpeg) if is_compared else None
    codecs = [codec for codec in CODECS if with_curves and is_format_available(codec, model.source)]
    curves = {codec: curve for codec in codecs if (curve := poll(partial(Pipeline.require_curve, codec=codec)))}
    poll_analysis()
    return replace(model, file_sizes=file_sizes, matching_jpeg=matching_jpeg, curves=curves)


def peek_model(state: State, context: Context) -> ImageModel:
    """Read what has finished, without starting or cancelling a job for a large picture."""
    poller = JobPoller(Pipeline.from_state(state, context, Mode.PEEK))
    if not poller.pipeline.store.source.needs_preview:
        return require_complete_model(state, context)
    return ImageModel(poller, _require_best_analysis(poller.pipeline), poller.poll(Pipeline.require_result))


def require_complete_model(state: State, context: Context) -> ImageModel:
    """Raise JobPending until the full SVD and the result are known."""
    pipeline = Pipeline.from_state(state, context, Mode.DOWNLOAD)
    return ImageModel(JobPoller(pipeline), pipeline.require_analysis(), pipeline.require_result())


def _require_best_analysis(pipeline: Pipeline) -> ImageAnalysis:
    """The full SVD if it is known or fast, and otherwise a preview."""
    store, starter = pipeline.store, replace(pipeline, mode=Mode.DOWNLOAD)
    if analysis := store.peek_analysis():
        return analysis
    if store.options.noise and pipeline.context.moving:
        preview = JobPoller(pipeline).poll(Pipeline.require_preview)
        return preview or draft_noise_level(starter.require_draft_base(), store.source, store.options.noise)
    return starter.require_preview() if store.source.needs_preview else starter.require_analysis()
