"""The jobs of one picture and target. Frames and downloads share them; each method raises JobPending until done."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from typing import Self

from ....errors import InputError
from ....maths.image.picture import CancellationCheck, Picture
from ....runtime import Context
from ....runtime.jobs import Job, JobPending, Lane
from ....text import _
from ..samples import SAMPLES
from ..state import State
from . import curves, files
from .analysis import ImageAnalysis
from .preview import DRAFT_BASE_NOISE, DRAFT_SIDE, build_preview
from .result import Rendition, Result, SavedFile, build_rendition, compute_leading_result, compute_result
from .settings import SvdOptions, Target, resolve_options, resolve_target
from .source import require_source
from .store import ImageStore, SvdJob


class Mode(Enum):
    PEEK = auto()
    """Starts no job, and raises JobMissingError for one that does not exist."""
    FRAME = auto()
    """Cancels the jobs that this session started for a previous target."""
    DOWNLOAD = auto()
    """Cancels nothing, and lets a failed job be retried."""


class JobMissingError(LookupError):
    pass


@dataclass(frozen=True)
class Pipeline:
    store: ImageStore
    target: Target
    context: Context
    mode: Mode

    @classmethod
    def from_state(cls, state: State, context: Context, mode: Mode) -> Self:
        source = require_source(state.sample or state.upload or next(iter(SAMPLES)), context)
        store = ImageStore(source, resolve_options(state, source), context.runtime)
        return cls(store, resolve_target(state), context, mode)

    def replace_options(self, options: SvdOptions) -> Self:
        return replace(self, store=replace(self.store, options=options))

    def require_analysis(self, *, is_speculative: bool = False) -> ImageAnalysis:
        # Each position of the noise slider supersedes the last. The SVD of a colour mode is left to finish.
        slot = "noise" if self.store.options.noise else ""
        try:
            return self._require_job(("svd",), partial(SvdJob, self.store, is_speculative), slot)
        except JobPending as pending:
            pending.job.is_speculative &= is_speculative
            raise

    def require_preview(self) -> ImageAnalysis:
        source, options = self.store.source, self.store.options
        return self._run(("preview",), lambda _check_cancelled: build_preview(source, options), Lane.LIGHT)

    def require_draft_base(self) -> ImageAnalysis:
        """The same job serves every noise level."""
        source, options = self.store.source, replace(self.store.options, noise=DRAFT_BASE_NOISE)
        pipeline = self.replace_options(options)
        return pipeline._run(
            ("draft",), lambda _check_cancelled: build_preview(source, options, DRAFT_SIDE), Lane.LIGHT
        )

    def require_result(self) -> Result:
        """By Lanczos iteration if the full SVD is slow and not yet known, and otherwise from the full SVD."""
        store, target, options = self.store, self.target, self.store.options
        slot = f"result {options.method} {options.colour} {bool(options.noise)}"
        if not self._has_job("result", target):
            can_iterate = store.source.needs_preview and not options.uses_blocks and not target.needs_encoding
            if can_iterate and (self._has_job("leading", target) or not store.peek_analysis()):
                iterate = partial(compute_leading_result, store, target)
                if result := self._run(("leading", target), iterate, Lane.READ, slot):
                    return result
            self.require_analysis()
        lane = Lane.ENCODE if target.needs_encoding else Lane.READ
        return self._run(("result", target), partial(compute_result, store, target), lane, slot)

    def require_file(self, file_format: str) -> SavedFile:
        load = partial(files.load_file, self.store, self.require_result(), file_format)
        memoised = self.store.peek_memoised(file_format, self.target)
        return memoised or self._run(("file", self.target, file_format), load, Lane.ENCODE)

    def require_file_size(self, file_format: str) -> files.FileSize:
        measure = partial(files.measure_file, self.store, self.require_result(), file_format)
        return self._run(("size", self.target, file_format), measure, Lane.ENCODE, "measurement")

    def require_matching_jpeg(self) -> files.FileSize:
        measure = partial(files.measure_matching_jpeg, self.store, self.require_file_size("factors").psnr)
        return self._run(("matching jpeg", self.target), measure, Lane.ENCODE, "measurement")

    def require_rendition(self, file_format: str) -> Rendition:
        store, result = self.store, self.require_result()

        def render_file(check_cancelled: CancellationCheck) -> Rendition:
            picture = files.load_file_picture(store, result, file_format, check_cancelled)
            return build_rendition(picture, store.load_picture().clean)

        if file_format == "png":
            return result.rendition
        return self._run(("rendition", self.target, file_format), render_file, Lane.ENCODE, "rendition")

    def require_full_picture(self, file_format: str) -> Picture:
        load = partial(files.load_file_picture, self.store, self.require_result(), file_format)
        return self._run(("picture", self.target, file_format), load, Lane.READ, "picture")

    def require_full_original(self) -> Picture:
        store = self.store
        if analysis := store.peek_analysis():
            return analysis.preprocessed.picture
        return self._run(("original",), lambda _check_cancelled: store.load_picture().picture, Lane.READ)

    def require_curve(self, codec: str) -> list[files.FileSize]:
        """The same job serves both methods, and every colour mode but grey."""
        pipeline = self.replace_options(SvdOptions("blocks", "grey" if self.store.options.colour == "grey" else "rgb"))
        measure = partial(curves.measure_curve, pipeline.store, codec)
        return pipeline._run(("curve", codec), measure, Lane.FACTOR, is_speculative=True)

    def _has_job(self, *key_parts: Hashable) -> bool:
        job = self.context.runtime.cache.get(self.store.build_key(*key_parts))
        return job is not None and not job.cancelled

    def _run[T](
        self,
        key_parts: tuple[Hashable, ...],
        work: Callable[[CancellationCheck], T],
        heavy_lane: Lane,
        slot: str = "",
        is_speculative: bool = False,
    ) -> T:
        lane, queue = self.store.source.choose_lane(heavy_lane), self.context.runtime.jobs
        return self._require_job(
            key_parts, lambda: Job(lambda job: work(partial(queue.yield_to_drag, job)), lane, is_speculative), slot
        )

    def _require_job[T](self, key_parts: tuple[Hashable, ...], create: Callable[[], Job[T]], slot: str) -> T:
        key = self.store.build_key(*key_parts)
        if self.mode is Mode.PEEK and not self._has_job(*key_parts):
            raise JobMissingError(key)
        job = self.context.start_job(key, create, self.store.source.upload_id)
        if slot and self.mode is Mode.FRAME and not job.done:
            self.context.session.replace_job(f"image {slot}", job)
        try:
            return job.require_result()
        except RuntimeError:
            if self.mode is not Mode.DOWNLOAD:
                raise
            self.context.runtime.cache.discard(key)  # so that a retry starts a new job
            raise InputError(_("The exact SVD of this picture was not finished; try again.")) from None
