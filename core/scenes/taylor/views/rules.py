"""Rules of matrix calculus, checked against finite differences on the user's numbers."""

import math

from ....framework.lesson import Scene
from ....maths.calculus.identities import count_matching_digits
from ....maths.floats import Array
from ....numbers import format_number
from ....rendering.axes import Axis
from ....rendering.context import Component
from ....rendering.controls import Choice, MatrixField, Slider, TextField
from ....rendering.layout import Column, Note, Row
from ....rendering.marks import Dots, Path
from ....rendering.palette import BLUE, RESIDUAL
from ....rendering.panel import LegendEntry
from ....rendering.plane import Chart
from ....rendering.table import Cell, Table
from ....rendering.viewport import Mark
from ....text import _
from ..content.summaries import summarise_rules
from ..model import rules
from ..model.rules import MAX_ERROR, MIN_ERROR, MIN_MATCHING_DIGITS, RELATIVE_STEPS, RuleCheck
from ..state import State

_STATEMENTS = {
    "dot": "∇ wᵀx = w",
    "form": "∇ xᵀAx = (A + Aᵀ)x",
    "hessian": "∇² xᵀAx = A + Aᵀ",
    "residual": "∇ ‖Ax − b‖² = 2Aᵀ(Ax − b)",
    "determinant": "∇ det A = adj(A)ᵀ",
}


def build_scene(state: State) -> Scene:
    checks, step = rules.build_checks(state), state.relative_step
    rule = state.rule if state.rule in checks else "residual"
    digits = {
        name: count_matching_digits(check.identity.compute_relative_error(step)) for name, check in checks.items()
    }
    rows: list[list[str | Cell]] = [
        [Cell(_STATEMENTS[name], highlighted=name == rule), f"{count} {'✓' if count >= MIN_MATCHING_DIGITS else '?'}"]
        for name, count in digits.items()
    ]
    table = Table(_("Each rule against finite differences"), rows, columns=[_("Rule"), _("Digits that match")])
    controls: list[Component] = [
        MatrixField("A", "A", state.matrix),
        Row([TextField(name, name, rules.get_vector(state, name).text.replace(";", " ")) for name in "xwb"]),
        Choice("rule", _("Look closely at"), rule, {name: _STATEMENTS[name] for name in checks}, menu=True),
        Slider(
            "log_h", _("Size of the nudge, h"), round(math.log10(step), 1), -14, 0, 0.1, value_text=format_number(step)
        ),
        Note(
            _(
                "Each entry is nudged both ways by h times the largest entry. For these five "
                "functions that is exact, so the gap is all rounding, and a smaller h is worse."
            )
        ),
    ]
    if len(checks) < len(_STATEMENTS):
        controls.append(Note(_("A is not square, so xᵀAx and det A are left out.")))
    panels: list[Component] = [
        Column([table, _build_comparison(checks[rule], step)]),
        _build_error_chart(checks[rule], rule, step),
    ]
    return Scene(panels, summarise_rules(checks[rule], min(digits.values()), step), controls)


def _build_comparison(check: RuleCheck, relative_step: float) -> Row:
    identity = check.identity
    tables = [
        (_("The rule gives"), identity.analytic),
        (_("Differences give"), identity.estimate_derivative(relative_step)),
    ]
    if check.mistake:
        tables.append((_("{slip} gives").format(slip=check.mistake.label), check.mistake.value))
    return Row([Table(title, _format_cells(values, identity.scale), brackets=True) for title, values in tables])


def _format_cells(values: Array, scale: float) -> list[list[str]]:
    rows = values.reshape(len(values), -1)
    digits = 12 if rows.shape[1] <= 2 else 5
    return [[format_number(value, digits, scale=scale) for value in row] for row in rows]


def _build_error_chart(check: RuleCheck, rule: str, relative_step: float) -> Chart:
    marks: list[Mark] = [
        Path(rules.compute_error_curve(check.identity), BLUE),
        Dots(rules.compute_error_point(check.identity, relative_step), BLUE, radius=6),
    ]
    legend = [LegendEntry(_STATEMENTS[rule], BLUE)]
    if check.mistake:
        marks.insert(0, Path(rules.compute_error_curve(check.identity, check.mistake), RESIDUAL, dashed=True))
        legend.append(LegendEntry(check.mistake.label, RESIDUAL, "╍"))
    title = _("Gap from the finite differences")
    return Chart(
        "gaps",
        title,
        marks,
        x=Axis(RELATIVE_STEPS[0], 2, "h", log=True, format_tick=format_number),
        y=Axis(MIN_ERROR / 3, 3 * MAX_ERROR, log=True, format_tick=format_number),
        title=title,
        legend=legend,
    )
