"""The Export menu: everything that a lesson's page can save."""

from ..framework.lesson import Scene
from ..rendering.context import RenderContext
from ..rendering.markup import Markup, join_markup, render_tag
from ..runtime.cache import cached
from ..text import _, get_language


def render_export_menu(scene: Scene, context: RenderContext) -> Markup:
    """No frame updates a cached layer, so the browser owns those: it lists the panels and the animations."""
    language = get_language()
    items = [
        _render_lesson_buttons(language),
        context.render_all(scene.exports),
        context.render_cached_layer("fieldset", f"picture-options-{language}", _render_picture_options(language)),
        _render_picture_buttons(language),
        context.render_cached_layer("div", "animations", Markup()),
    ]
    return render_tag("details", render_tag("summary", _("Export")), render_tag("div", *items), class_="el-export")


@cached
def _render_lesson_buttons(_language: str) -> Markup:
    numbers = _render_button(_("Download numbers"), data_download="numbers")
    return join_markup([numbers, _render_button(_("Download handout"), data_save="handout")])


@cached
def _render_picture_options(_language: str) -> Markup:
    """The fields have no `name`, so they send no event."""
    whole_stage = render_tag("option", _("All panels"), value="")
    units = {"cm": _("cm"), "in": _("inches"), "px": _("pixels")}
    unit_options = [render_tag("option", label, value=unit) for unit, label in units.items()]
    length = {"placeholder": _("auto"), "inputmode": "decimal", "autocomplete": "off"}
    background = render_tag("input", type="checkbox", checked=True, data_option="light")
    return join_markup(
        [
            _render_field(_("Picture to save"), "select", whole_stage, value="", data_option="panel"),
            _render_field(_("Picture width"), "input", **length, data_option="width"),
            _render_field(_("Picture height"), "input", **length, data_option="height"),
            _render_field(_("Unit of size"), "select", *unit_options, value="cm", data_option="unit"),
            render_tag("label", background, _("White background"), class_="el-toggle"),
        ]
    )


@cached
def _render_picture_buttons(_language: str) -> Markup:
    labels = {"png": _("Save picture as PNG"), "svg": _("Save picture as SVG"), "pdf": _("Save picture as PDF")}
    return join_markup([_render_button(label, data_save=extension) for extension, label in labels.items()])


def _render_field(label: str, element: str, /, *children: str, **attributes: object) -> Markup:
    field = render_tag(element, *children, aria_label=label, **attributes)
    return render_tag("label", render_tag("span", label, class_="el-label"), field)


def _render_button(label: str, **attributes: object) -> Markup:
    return render_tag("button", label, type="button", **attributes)
