"""A scene laid out as the regions of a lesson's page."""

from ..framework.lesson import Scene
from ..framework.location import LessonLocation
from ..framework.page_events import RevealAnswer
from ..framework.params import get_uploads
from ..rendering.context import RenderContext
from ..rendering.glossary import link_terms
from ..rendering.markup import Markup, join_markup, render_tag
from ..scenes.catalogue import COURSE
from ..text import _, get_language
from .export_menu import render_export_menu
from .toolbar import render_button, render_examples, render_presenter_toolbar, render_toolbar, render_tour_controls


def render_regions(location: LessonLocation, scene: Scene, context: RenderContext) -> dict[str, Markup]:
    """The browser updates only the regions whose markup has changed."""
    path, presentation = location.lesson.path, location.presentation
    regions = {
        "tabs": scene.tabs.render_html(context) if scene.tabs else Markup(),
        "stage": render_stage(location, scene, context),
        "side": context.render_all(scene.controls),
        "below": context.render_all(scene.below),
        "summary": _render_summary(location, scene),
        "toolbar": _render_toolbar(location, scene),
        "examples": render_examples(path, presentation.example_number, get_language()),
    }
    # Rendered last, since it shows an error that no control has claimed.
    alert = context.render_error(*context.error[:2]) if context.error else Markup()
    # The menu follows the alert, since an error inside it would be hidden whenever it is closed.
    return regions | {"alert": alert, "export": render_export_menu(scene, context) if path in COURSE else Markup()}


def render_stage(location: LessonLocation, scene: Scene, context: RenderContext) -> Markup:
    example = location.example if location.presentation.answer_hidden else None
    return context.render_all(scene.panels[: example.visible_panel_count if example else None])


def _render_toolbar(location: LessonLocation, scene: Scene) -> Markup:
    lesson, presentation = location.lesson, location.presentation
    if presentation.presenting:
        counts_examples = not (presentation.slide_number or lesson.advance_state)
        counter = f"{presentation.step_number} / {len(lesson.examples)}" if counts_examples else ""
        return render_presenter_toolbar(counter, get_language())
    has_upload = scene.uploaded or bool(get_uploads(location.state))
    return render_toolbar(lesson.path, has_upload, presentation.touring, get_language())


def _render_summary(location: LessonLocation, scene: Scene) -> Markup:
    presentation, example = location.presentation, location.example
    if example and presentation.answer_hidden:
        reveal = render_button(_("Show the answer"), RevealAnswer())
        parts = [render_tag("p", link_terms(_(example.question or example.label)), " ", reveal, class_="el-summary")]
    else:
        parts = [render_tag("p", link_terms(scene.summary), class_="el-summary")]
        if example:
            explanation = [render_tag("b", _(example.label)), " ", link_terms(_(example.explanation))]
            parts.append(render_tag("p", *explanation, class_="el-explanation"))
    if presentation.touring:
        path, step_number = location.lesson.path, presentation.step_number
        parts.append(render_tour_controls(path, step_number, presentation.answer_hidden, get_language()))
    return join_markup(parts)
