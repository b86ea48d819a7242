"""Input controls. Each sends `SetValue`, and displays the error if that event is rejected."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass

from ..maths.matrix import Matrix
from ..numbers import format_number, serialise_number
from ..text import _
from .context import RenderContext
from .markup import Markup, render_tag
from .palette import Colour


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    _: KW_ONLY
    index: int = 0
    """Distinguishes controls with the same name, and is sent with their events."""

    def _render_container(self, error: Markup, *content: str, css_class: str = "", key: str = "") -> Markup:
        key = f"{type(self).__name__}:{self.name}:{self.index}:{key}"
        return render_tag(
            "div", *content, error, class_=f"el-control {css_class}", data_key=key, data_index=self.index or None
        )


@dataclass(frozen=True)
class Slider(Control):
    value: float
    low: float
    high: float
    step: float = 0.01
    _: KW_ONLY
    value_text: str | None = None
    """Text to display instead of the formatted number."""
    play_seconds: float | None = None
    """If set, a play button animates from `low` to `high` in this many seconds."""
    tick: float | None = None
    """A value to mark with a tick."""

    def render_html(self, context: RenderContext) -> Markup:
        value_text = format_number(self.value) if self.value_text is None else self.value_text
        play_button = render_tag(
            "button",
            type="button",
            class_="el-play",
            aria_label=_("Play or pause: {label}").format(label=self.label),
            data_play=self.name,
            data_seconds=self.play_seconds,
        )
        slider = render_tag(
            "input",
            type="range",
            name=self.name,
            min=serialise_number(self.low),
            max=serialise_number(self.high),
            step=serialise_number(self.step),
            value=serialise_number(self.value),
            aria_label=self.label,
            aria_valuetext=value_text,
        )
        tick = Markup()
        if self.tick is not None and self.low <= self.tick <= self.high:
            fraction = (self.tick - self.low) / (self.high - self.low)
            tick = render_tag("i", class_="el-tick", style=f"--share:{fraction:.3f}")
        rail = render_tag("div", slider, tick, class_="el-rail")
        return self._render_container(
            context.render_error(self.name, self.index),
            render_tag("div", render_tag("span", self.label), render_tag("b", value_text), class_="el-label"),
            render_tag("div", play_button if self.play_seconds else "", rail, class_="el-track"),
        )


@dataclass(frozen=True)
class Choice(Control):
    value: str
    options: Mapping[str, str]
    """Values and their labels."""
    _: KW_ONLY
    menu: bool = False
    """A drop-down list, rather than a row of buttons."""

    def render_html(self, context: RenderContext) -> Markup:
        error, label = (context.render_error(self.name, self.index), render_tag("div", self.label, class_="el-label"))
        if self.menu:
            options = [render_tag("option", text, value=value) for value, text in self.options.items()]
            menu = render_tag("select", *options, name=self.name, value=self.value, aria_label=self.label)
            return self._render_container(error, label, menu)
        buttons = [
            render_tag(
                "button",
                text,
                type="button",
                aria_pressed=str(value == self.value).lower(),
                data_change=self.name,
                data_value=value,
            )
            for value, text in self.options.items()
        ]
        row = render_tag("div", *buttons, class_="el-choices", role="group", aria_label=self.label)
        return self._render_container(error, label, row)


@dataclass(frozen=True)
class Toggle(Control):
    checked: bool

    def render_html(self, context: RenderContext) -> Markup:
        field = render_tag("input", type="checkbox", name=self.name, checked=self.checked)
        label = render_tag("label", field, self.label, class_="el-toggle")
        return self._render_container(context.render_error(self.name, self.index), label)


@dataclass(frozen=True)
class TextField(Control):
    """A text input, submitted on Enter or on blur. With several `lines`, Ctrl+Enter submits it."""

    value: str
    _: KW_ONLY
    placeholder: str = ""
    lines: int = 1

    def render_html(self, context: RenderContext) -> Markup:
        error = context.render_error(self.name, self.index)
        field = _render_textarea(self.name, self.label, self.value, self.lines, self.placeholder)
        return self._render_container(error, render_tag("div", self.label, class_="el-label"), field)


@dataclass(frozen=True)
class MatrixField(Control):
    """An input for each cell and one for the whole matrix. SetValue always carries the whole matrix."""

    matrix: Matrix
    _: KW_ONLY
    colours: tuple[Colour, ...] = ()
    """One for each column."""

    def render_html(self, context: RenderContext) -> Markup:
        error, width = context.render_error(self.name, self.index), self.matrix.shape[1]
        column_styles = dict(enumerate(f"color:{context.resolve_colour(colour)}" for colour in self.colours))
        cell_label = _("{name}, row {row}, column {column}")
        cells = [
            render_tag(
                "input",
                name=self.name,
                value=text,
                style=column_styles.get(j),
                autocomplete="off",
                aria_label=cell_label.format(name=self.label, row=i + 1, column=j + 1),
                data_cell=f"{i} {j}",
            )
            for i, row in enumerate(self.matrix.cells)
            for j, text in enumerate(row)
        ]
        textarea = _render_textarea(
            self.name,
            _("{name}: type or paste it whole").format(name=self.label),
            self.matrix.text.replace(";", "; "),
        )
        grid = render_tag("div", *cells, class_="el-cells", style=f"--columns:{width}")
        row = render_tag("div", render_tag("b", self.label), grid, textarea, data_matrix=self.matrix.text)
        return self._render_container(error, row, css_class="el-matrix")


def _render_textarea(name: str, label: str, value: str, lines: int = 1, placeholder: str = "") -> Markup:
    # Unlike an input, a textarea keeps the line breaks of what is pasted into it.
    return render_tag(
        "textarea",
        name=name,
        value=value,
        rows=lines,
        placeholder=placeholder or None,
        title=label,
        spellcheck="false",
        autocapitalize="off",
        aria_label=label,
    )
