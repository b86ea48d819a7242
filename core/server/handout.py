"""A lesson's current picture, summary and derivation as one printable file."""

from base64 import b64encode

from ..framework.lesson import File
from ..framework.location import LessonLocation
from ..framework.printable import build_printable_file, render_steps
from ..rendering.markup import render_tag
from ..runtime import Context
from ..scenes.catalogue import COURSE
from ..text import _


def build_handout(location: LessonLocation, context: Context, picture: bytes) -> File:
    """`picture` is a PNG made by the browser, since only it can draw Plotly's figures."""
    lesson, entry = location.lesson, COURSE[location.lesson.path]
    summary = lesson.build_scene(location.state, context).summary
    return build_printable_file(
        f"{lesson.path}-handout.html",
        _(entry.title),
        render_tag("img", src="data:image/png;base64," + b64encode(picture).decode(), alt=summary),
        render_tag("p", summary, class_="summary"),
        render_tag("h2", _("The working")),
        render_steps(lesson.build_derivation(location.state, context).steps),
        render_tag("h2", _("The theory")),
        render_steps(lesson.build_theory()),
    )
