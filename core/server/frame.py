"""One request in, one frame out."""

import logging
from dataclasses import dataclass, replace

import numpy as np
import orjson

from ..errors import InputError
from ..framework.events import RecoverableInputError
from ..framework.lesson import Scene
from ..framework.location import LessonLocation
from ..framework.page_events import Advance, RevealAnswer, ShowExample
from ..rendering.buttons import FileInput, PasteInput
from ..rendering.context import ControlError, RenderContext
from ..rendering.palette import Colour
from ..runtime import Context
from ..runtime.sessions import MissingUploadError
from ..text import _, use_language
from .regions import render_regions, render_stage
from .request import Request


@dataclass(frozen=True)
class Frame:
    content: dict[str, object]
    render_context: RenderContext

    def encode(self) -> bytes:
        """Four bytes for the length of the JSON, the JSON, and then each paint command's blob."""
        commands = self.render_context.paint_commands
        listed = [vars(command) | {"blob": len(command.blob)} for command in commands]
        header = encode_json(self.content | {"paintCommands": listed}, self.render_context.dark)
        return b"".join([len(header).to_bytes(4), header, *(command.blob for command in commands)])


def render_frame(request: Request, context: Context) -> Frame:
    """Render the state after the request's event or, if that fails, the last valid state."""
    with use_language(request.lang), context.runtime.cache.activate():
        location, link_error = LessonLocation.parse(request.lesson, request.params)
        error = ("", 0, link_error) if link_error else request.error
        missing_upload_id = None
        if event := request.event:
            try:
                changed = location.handle_event(event, context)
                advanced = (
                    isinstance(event, Advance) and event.forward and changed.presentation != location.presentation
                )
                autoplay = advanced or isinstance(event, ShowExample | RevealAnswer)
                return _render_location(request, changed, context, request.error, autoplay)
            except Exception as exception:
                error = (event.name, event.index, describe_error(exception))
                if isinstance(exception, RecoverableInputError):
                    location = replace(location, state=exception.state)
                elif isinstance(exception, MissingUploadError):
                    missing_upload_id = exception.upload.id
        try:
            frame = _render_location(request, location, context, error)
        except MissingUploadError as exception:
            scene = _build_missing_upload_scene(exception)
            frame = _render_scene(request, location, scene, None if missing_upload_id else error)
            missing_upload_id = exception.upload.id
        except Exception as exception:
            message = _("The opening example is shown. {reason}")
            error = ("", 0, message.format(reason=describe_error(exception)))
            location = replace(location, state=location.lesson.state_type())
            frame = _render_location(request, location, context, error)
        return replace(
            frame, content=frame.content | {"eventRefused": bool(event), "missingUploadId": missing_upload_id}
        )


def describe_error(error: Exception) -> str:
    """The message for the user. Anything but an InputError is a bug, and is also logged."""
    if isinstance(error, InputError):
        return str(error)
    logging.getLogger(__name__).error("A lesson failed", exc_info=error)
    return _("Eigenlens could not do that. The fault is its own, and its terminal has the details.")


def encode_json(content: object, dark: bool = False, indent: bool = False) -> bytes:
    def convert_value(value: object) -> object:
        if isinstance(value, Colour):
            return value.resolve(dark)
        if isinstance(value, np.ndarray | np.generic):
            return value.tolist()
        raise TypeError(f"{type(value)} has no JSON form")

    options = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_PASSTHROUGH_DATACLASS
    return orjson.dumps(content, convert_value, options | (orjson.OPT_INDENT_2 if indent else 0))


def _build_missing_upload_scene(error: MissingUploadError) -> Scene:
    """No sample is substituted, since the page would then show data that it does not name."""
    label = _("Choose “{name}” again").format(name=error.upload.display_name)
    control = (FileInput if error.upload.name else PasteInput)("file", label)
    return Scene([], str(error), [control], uploaded=True)


def _render_location(
    request: Request, location: LessonLocation, context: Context, error: ControlError | None, autoplay: bool = False
) -> Frame:
    scene = location.lesson.build_scene(location.state, context)
    return _render_scene(request, location, scene, error, autoplay)


def _render_scene(
    request: Request, location: LessonLocation, scene: Scene, error: ControlError | None, autoplay: bool = False
) -> Frame:
    presentation, example = location.presentation, location.example
    render_context = RenderContext(
        dark=request.dark,
        ui_scale=_choose_projector_scale(request.window_width) if presentation.presenting else 1,
        pixel_ratio=request.pixel_ratio,
        sizes=request.sizes,
        locked_bounds=request.locked_bounds,
        zoomed_bounds=dict(presentation.zooms),
        cached_keys=request.cached_keys,
        skip_slow_figures=request.skip_slow_figures,
        saving=request.saving,
        error=error,
    )
    autoplay &= not presentation.answer_hidden
    stage_only = request.stage_only and not error
    if stage_only:
        regions = {"stage": render_stage(location, scene, render_context)}
    else:
        regions = render_regions(location, scene, render_context)
    content = {
        "regions": regions,
        "params": location.params,
        "error": error,
        "isPartial": stage_only or render_context.has_skipped_figures,
        "pollSeconds": scene.poll_seconds,
        "playSlider": example.play_slider if example and autoplay else "",
        "attributes": dict(scene.attributes),
        "uploaded": scene.uploaded,
    }
    return Frame(content, render_context)


def _choose_projector_scale(window_width: float) -> float:
    """A projector shows the same picture at any resolution, so text grows with the pixel count."""
    return round(min(max(window_width / 850, 1), 3), 1)
