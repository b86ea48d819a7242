"""The list of slides, and the controls beside it."""

from dataclasses import asdict, dataclass

import orjson

from ..errors import InputError
from ..framework.lesson import Scene
from ..rendering.buttons import Button, DownloadButton, FileInput, LessonLink
from ..rendering.context import Component, RenderContext
from ..rendering.controls import TextField
from ..rendering.layout import Column, Note, Row
from ..rendering.markup import Markup, render_tag
from ..runtime import Context
from ..scenes.catalogue import COURSE
from ..text import _, ngettext
from .markdown import Slide
from .state import State, describe_slide_error


@dataclass(frozen=True)
class SlideCard:
    slide: Slide
    index: int
    slide_count: int

    def render_html(self, context: RenderContext) -> Markup:
        slide, index = self.slide, self.index
        actions: list[Component] = [Button("move-up", _("Move up"), index=index)] * (index > 0)
        actions += [Button("move-down", _("Move down"), index=index)] * (index < self.slide_count - 1)
        actions.append(Button("remove", _("Remove"), index=index))
        overview = [render_tag("b", str(index + 1))]
        if slide.path:
            overview.append(render_tag("img", src=f"live/cards/{slide.path}.webp", alt=""))
            overview.append(LessonLink(_(COURSE[slide.path].title), slide.path, slide.params).render_html(context))
        fields = [
            Row(
                [
                    TextField("heading", _("Heading"), slide.heading, index=index),
                    TextField("link", _("Link"), slide.url, index=index),
                ]
            ),
            Row(
                [
                    TextField("caption", _("Caption"), slide.caption, lines=2, index=index),
                    TextField("notes", _("Speaker notes"), slide.notes, lines=2, index=index),
                ]
            ),
            Row(actions),
        ]
        error = describe_slide_error(slide)
        return render_tag(
            "section",
            render_tag("div", *overview),
            Column(fields).render_html(context),
            render_tag("p", error, class_="el-error", role="alert") if error else "",
            class_="el-slide-card",
        )


@dataclass(frozen=True)
class ScriptButton:
    """A button that assets/live/deck.js handles, since it needs the browser."""

    label: str
    action: str

    def render_html(self, context: RenderContext) -> Markup:
        style = "el-primary" if self.action == "present" else None
        return render_tag("button", self.label, type="button", data_deck=self.action, class_=style)


def build_scene(state: State, _context: Context) -> Scene:
    try:
        deck, valid_slides = state.deck, state.valid_slides
    except InputError as error:
        actions: list[Component] = [DownloadButton("deck", _("Download deck")), Button("new", _("Start a new deck"))]
        return Scene([], str(error), actions, attributes={"slides": "[]"})
    cards: list[Component] = [SlideCard(slide, index, len(deck.slides)) for index, slide in enumerate(deck.slides)]
    controls: list[Component] = [TextField("title", _("Title"), deck.title)]
    controls += [ScriptButton(_("Present"), "present")] * bool(valid_slides)
    controls += [DownloadButton("deck", _("Download deck"))] * bool(deck.slides)
    if valid_slides:
        controls.append(ScriptButton(_("Download handout"), "handout-without-notes"))
        controls.append(ScriptButton(_("Download handout with notes"), "handout-with-notes"))
    controls.append(FileInput("file", _("Open a deck file"), ".md,.markdown,.txt"))
    controls.append(Button("lecture", _("Open the 50-minute lecture")))
    controls += [Button("new", _("Start a new deck"))] * bool(state.source)
    controls.append(Note(_("The deck is kept in this browser. Opening another replaces it, and Undo brings it back.")))
    listed = [asdict(slide) | {"params": slide.params} for slide in valid_slides]
    return Scene(
        [Column([Note(deck.introduction)] * bool(deck.introduction) + cards)] if cards else [],
        _summarise_deck(len(valid_slides), len(deck.slides)),
        controls,
        attributes={"slides": orjson.dumps(listed).decode(), "slide-count": str(len(deck.slides))},
    )


def _summarise_deck(valid_count: int, count: int) -> str:
    if not count:
        return _("The deck is empty. Set up a picture in any lesson, and press Add to deck.")
    if valid_count < count:
        return _("{valid} of the {count} slides can be presented.").format(valid=valid_count, count=count)
    return ngettext("{count} slide, ready to present.", "{count} slides, ready to present.", count).format(count=count)
