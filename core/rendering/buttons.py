"""Stateless controls: buttons, presets, links, uploads and downloads."""

import json
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from urllib.parse import urlencode

from ..text import _
from .context import RenderContext
from .controls import Control
from .markup import Markup, render_tag


@dataclass(frozen=True)
class Button(Control):
    """Sends `Press`."""

    def render_html(self, context: RenderContext) -> Markup:
        button = render_tag("button", self.label, type="button", data_press=self.name)
        return self._render_container(context.render_error(self.name, self.index), button)


@dataclass(frozen=True)
class Presets:
    """Buttons or menu items, each of which sets some URL parameters and keeps the rest."""

    label: str
    options: Mapping[str, Mapping[str, str]]
    _: KW_ONLY
    menu: bool = False

    def render_html(self, context: RenderContext) -> Markup:
        presets = {text: json.dumps(dict(params)) for text, params in self.options.items()}
        if self.menu:
            options = [render_tag("option", text, value=preset) for text, preset in presets.items()]
            prompt = render_tag("option", self.label + "…", value="")
            menu = render_tag("select", prompt, *options, value="", aria_label=self.label, data_params=True)
            return render_tag("div", menu, class_="el-control", data_key=self.label)
        buttons = [render_tag("button", text, type="button", data_params=preset) for text, preset in presets.items()]
        return render_tag(
            "div",
            render_tag("div", self.label, class_="el-label"),
            render_tag("div", *buttons, class_="el-choices", role="group", aria_label=self.label),
            class_="el-control",
            data_key=self.label,
        )


@dataclass(frozen=True)
class LessonLink:
    """Opens another lesson with these URL parameters, keeping the session's uploads."""

    label: str
    lesson: str
    params: Mapping[str, str] = field(default_factory=dict)

    def render_html(self, context: RenderContext) -> Markup:
        url = f"./{self.lesson}?{urlencode(self.params)}"  # relative, since the app may be hosted under a path
        return render_tag("a", self.label, " →", href=url, class_="el-link", data_lesson=self.lesson)


@dataclass(frozen=True)
class CopyLink:
    """Copies a link to this lesson that has only these URL parameters."""

    label: str
    params: Mapping[str, str]

    def render_html(self, context: RenderContext) -> Markup:
        return render_tag("button", self.label, type="button", data_copy=urlencode(self.params))


@dataclass(frozen=True)
class FileInput(Control):
    """Uploads a chosen or dropped file, which sends `FileUploaded`."""

    accept: str = ""
    """Such as ".csv,.tsv"."""

    def render_html(self, context: RenderContext) -> Markup:
        file_input = render_tag("input", type="file", accept=self.accept or None, data_upload=self.name)
        button = render_tag("label", file_input, self.label, class_="el-upload")
        return self._render_container(context.render_error(self.name, self.index), button)


@dataclass(frozen=True)
class PasteInput(Control):
    """Uploads text that is too long for a URL, as an unnamed UTF-8 file."""

    placeholder: str = ""

    def render_html(self, context: RenderContext) -> Markup:
        textarea = render_tag(
            "textarea",
            rows=2,
            placeholder=self.placeholder or _("Paste here"),
            aria_label=self.label,
            data_upload=self.name,
        )
        label = render_tag("div", self.label, class_="el-label")
        return self._render_container(context.render_error(self.name, self.index), label, textarea)


@dataclass(frozen=True)
class DownloadButton(Control):
    """Saves the file that `lesson.downloads[name]` builds from the current state."""

    def render_html(self, context: RenderContext) -> Markup:
        button = render_tag("button", self.label, type="button", data_download=self.name)
        return self._render_container(context.render_error(self.name, self.index), button)
