"""Controls and read-outs that the tabs share."""

from collections.abc import Iterator

from ....components.definiteness import CLASS_NAMES
from ....components.dial import find_parallel_line, to_unit_vector
from ....maths import exact
from ....maths.quadratic import QuadraticForm
from ....numbers import format_number, format_subscript
from ....readers.polynomial import is_polynomial, serialise_polynomial
from ....rendering.axes import choose_tick_step
from ....rendering.buttons import Presets
from ....rendering.context import Component
from ....rendering.controls import MatrixField, Slider, TextField
from ....rendering.layout import Collapsible, Note, Readout, Row
from ....rendering.palette import PROBE
from ....rendering.table import build_matrix_table
from ....text import N_, _
from ..content import format_rotation, summarise_minors
from ..model import compute_slider_limit, has_representable_minors
from ..state import SLIDER_CELLS, State

_DEFINITENESS_PRESETS = {
    "positive definite": "2 0.5;0.5 1",
    "positive semidefinite": "1 1;1 1",
    "negative definite": "-2 0.5;0.5 -1",
    "negative semidefinite": "-1 -1;-1 -1",
    "indefinite": "0.5 0.25;0.25 -0.5",
}
_QUADRIC_PRESETS = {
    N_("3×3: ellipsoid"): "2 -1 0;-1 2 -1;0 -1 2",
    N_("3×3: hyperboloids"): "1 0 0;0 2 0;0 0 -1",
    N_("3×3: cylinder"): "2 -1 -1;-1 2 -1;-1 -1 2",
}
_SLIDER_LABELS = {"a": "a  (x²)", "b": "b  (2xy)", "c": "c  (y²)"}


def build_form_inputs(state: State) -> list[Component]:
    matrix, form = state.source.matrix, state.source.form
    components: list[Component] = [MatrixField("A", "A", matrix)]
    if not exact.is_symmetric(matrix):
        title = _("A is not symmetric, so (A + Aᵀ)/2 stands in:")
        components.append(build_matrix_table(title, form.rows))
    if form.size > 1:
        text = state.source.text if is_polynomial(state.source.text) else serialise_polynomial(form.rows)
        equation = f"{text} = {state.level.text}" if state.level else text
        components.append(TextField("polynomial", _("Or type a polynomial or an equation"), equation))
    return components


def build_presets() -> Presets:
    matrices = {CLASS_NAMES[name]: A for name, A in _DEFINITENESS_PRESETS.items()} | _QUADRIC_PRESETS
    options = {_(name): {"A": A, "span": "0", "level": ""} for name, A in matrices.items()}
    return Presets(_("Examples"), options, menu=True)


def build_level_controls(state: State) -> Collapsible:
    components: list[Component] = [
        TextField("level", _("Level c, in xᵀAx = c"), state.level.text if state.level else "", placeholder="1")
    ]
    if (level_set := state.level_set) and (semi_axes := level_set.semi_axes):
        components.append(Readout(_("Semi-axes"), ", ".join(format_number(axis.length) for axis in semi_axes)))
        if level_set.rotation_degrees is not None:
            components.append(Readout(_("Rotation"), format_rotation(level_set)))
    return Collapsible(_("Slice at one level"), components, open=bool(state.level))


def build_sliders(state: State) -> Iterator[Component]:
    limit = compute_slider_limit(state)
    for name, ((row, column), *_transposed) in SLIDER_CELLS.items():
        value = float(state.source.form.rows[row][column])
        yield Slider(name, _SLIDER_LABELS[name], value, -limit, limit, choose_tick_step(limit / 100))


def build_readouts(form: QuadraticForm) -> list[Component]:
    signature = form.signature
    counts = f"{signature.positive}, {signature.negative}, {signature.zero}"
    return [
        Row([Readout(_("Rank"), str(form.rank)), Readout(_("Signature (+, −, 0)"), counts)]),
        Readout(_("On its principal axes"), _format_principal_form(form)),
        Readout(_("Leading minors"), _format_minors(form)),
        Note(summarise_minors(form)),
    ]


def build_value_readout(state: State) -> Readout:
    return Readout(_("xᵀAx at the point x"), format_value_at(state.source.form, state.angle), PROBE)


def format_value_at(form: QuadraticForm, angle: float) -> str:
    """Format xᵀAx for the unit vector at `angle` degrees."""
    if (axis_index := find_parallel_line(angle, form.axes)) is not None:
        return format_number(form.values[axis_index])
    # The angle has only 12 digits, so an indefinite form does not cancel to exactly 0.
    noise_scale = 1e3 * form.spectral_radius if form.definiteness == "indefinite" else 0
    return format_number(form.evaluate(to_unit_vector(angle)), scale=noise_scale)


def _format_principal_form(form: QuadraticForm) -> str:
    """Format Σλᵢyᵢ², such as "3y₁² − y₂²"."""
    terms = [
        f"{'+' if value > 0 else '−'} {format_number(abs(value)) * (abs(value) != 1)}y{format_subscript(i)}²"
        for i, value in enumerate(form.values, 1)
        if value
    ]
    first, *rest = terms or ["0"]
    return " ".join([first.removeprefix("+ ").replace("− ", "−"), *rest])


def _format_minors(form: QuadraticForm) -> str:
    if has_representable_minors(form):
        return ", ".join(map(format_number, form.minors))
    return ", ".join("0+−"[minor.sign] for minor in form.minors)
