"""The buttons that every lesson's page has: the toolbar, the tour's, the examples and the course order."""

import msgspec

from ..framework.events import RemoveUpload
from ..framework.page_events import Advance, PageEvent, Reset, SetPresenting, SetTouring, ShowExample
from ..rendering.buttons import LessonLink
from ..rendering.context import RenderContext
from ..rendering.markup import Markup, join_markup, render_tag
from ..runtime.cache import cached
from ..scenes.catalogue import COURSE, find_neighbour
from ..text import _

# Each function's last argument is the language, so that it is part of the cache key.


@cached
def render_toolbar(path: str, has_upload: bool, touring: bool, _language: str) -> Markup:
    undo = render_button(_("Undo"), data_undo=True, data_key="undo")
    if path not in COURSE:
        return undo
    tour = render_button(_("End the tour") if touring else _("Guided tour"), SetTouring(enabled=not touring))
    return join_markup(
        [
            undo,
            render_button(_("Remove upload"), RemoveUpload(), data_key="remove") if has_upload else "",
            tour if COURSE[path].lesson.tour else "",
            render_button(_("Reset"), Reset()),
            render_button(_("Copy link"), data_copy=True),
            render_button(_("Add to deck"), data_add_slide=True),
            render_button(_("Present"), SetPresenting(enabled=True), data_key="present"),
        ]
    )


@cached
def render_presenter_toolbar(counter: str, _language: str) -> Markup:
    return join_markup(
        [
            render_button("←", data_clicker="PageUp", aria_label=_("Previous step")),
            render_tag("span", counter),
            render_button("→", data_clicker="PageDown", aria_label=_("Next step")),
            render_button(_("Stop presenting"), SetPresenting(enabled=False), data_key="present"),
        ]
    )


@cached
def render_tour_controls(path: str, step_number: int, answer_hidden: bool, _language: str) -> Markup:
    lesson = COURSE[path].lesson
    position, count = lesson.tour.index(step_number) + 1, len(lesson.tour)
    controls = [render_tag("span", _("Step {number} of {count}").format(number=position, count=count))]
    if position > 1:
        controls.append(render_button(_("Previous step"), Advance(forward=False)))
    if not answer_hidden and position < count:
        controls.append(render_button(_("Next step"), Advance(forward=True), data_key="forward", class_="el-primary"))
    elif not answer_hidden:
        controls.append(_render_link(_("Practise this"), "practice", {"topic": lesson.practice_topic}))
        if following := find_neighbour(path, 1):
            label = _("Continue with {title}").format(title=_(following.title))
            controls.append(_render_link(label, following.path, {"tour": "true"}))
    return render_tag("div", *controls, class_="el-tour")


@cached
def render_examples(path: str, current_number: int, _language: str) -> Markup:
    if path not in COURSE:
        return Markup()
    examples = [
        render_button(_(example.label), ShowExample(number=number), aria_pressed=str(number == current_number).lower())
        for number, example in enumerate(COURSE[path].lesson.examples, 1)
    ]
    neighbours = [
        render_tag(
            "span",
            render_tag("a", label, href=entry.path, class_="el-link", data_lesson=entry.path),
            render_tag("small", _(entry.title)),
        )
        if (entry := find_neighbour(path, offset))
        else render_tag("span")
        for label, offset in ((_("Previous lesson"), -1), (_("Next lesson"), 1))
    ]
    return join_markup(
        [
            render_tag("h2", _("Things to try")) if examples else "",
            render_tag("div", *examples, class_="el-choices"),
            render_tag("nav", *neighbours, aria_label=_("The course")),
        ]
    )


def render_button(label: str, event: PageEvent | None = None, **attributes: object) -> Markup:
    encoded = event and msgspec.json.encode(event).decode()
    return render_tag("button", label, type="button", data_event=encoded, **attributes)


def _render_link(label: str, path: str, params: dict[str, str]) -> Markup:
    return LessonLink(label, path, params).render_html(RenderContext())
