"""Self-contained HTML files, styled for printing."""

from collections.abc import Iterable

from ..paths import ASSETS
from ..rendering.markup import Markup, join_markup, render_tag, render_template
from ..text import get_language
from .lesson import File, Step


def build_printable_file(name: str, title: str, *content: str) -> File:
    head = render_tag(
        "head",
        render_tag("meta", charset="utf-8"),
        render_tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        render_tag(
            "meta",
            http_equiv="Content-Security-Policy",
            content="default-src 'none'; img-src data:; style-src 'unsafe-inline'",
        ),
        render_tag("title", title),
        render_tag("style", Markup((ASSETS / "print.css").read_text("utf-8"))),
    )
    page = render_tag("html", head, render_tag("body", render_tag("h1", title), *content), lang=get_language())
    return File(name, render_template(t"<!doctype html>{page}").encode())


def render_steps(steps: Iterable[Step]) -> Markup:
    return join_markup(render_tag("section", render_tag("p", step.text), _render_mathml(step.latex)) for step in steps)


def _render_mathml(latex: str) -> Markup:
    from latex2mathml.converter import convert

    # The converter would print a gap between rows, and the & of `aligned`, as text.
    supported_latex = latex.replace("[4pt]", "").replace("{aligned}", "{split}")
    mathml = supported_latex and convert(supported_latex, display="block")
    # print.css draws the root sign.
    return Markup(mathml.replace("<msqrt>", '<mrow class="root">').replace("</msqrt>", "</mrow>"))
