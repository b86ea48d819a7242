"""The summary sentence of each view."""

import numpy as np

from ....maths.calculus.expansion import Expansion
from ....maths.calculus.optimisers import Trajectory
from ....numbers import format_number, format_percent, format_vector
from ....text import N_, _
from ..model.race import Race, classify_outcome
from ..model.rules import MIN_MATCHING_DIGITS, RuleCheck

OPTIMISER_LABELS = {"descent": N_("Gradient descent"), "newton": N_("Newton"), "bfgs": "BFGS"}

_DEFINITENESS_SUMMARIES = {
    "positive definite": N_("H is positive definite here: f curves up from its tangent plane, like a bowl."),
    "negative definite": N_("H is negative definite here: f curves down from its tangent plane, like a dome."),
    "indefinite": N_("H is indefinite here: f curves up one way and down another, like a saddle."),
    "positive semidefinite": N_("H is positive semidefinite here: the fit curves up, but is straight along one line."),
    "negative semidefinite": N_(
        "H is negative semidefinite here: the fit curves down, but is straight along one line."
    ),
    "zero": N_("H is zero here, so the second-order surface is the tangent plane itself."),
}
_CRITICAL_POINT_SUMMARIES = {
    "minimum": N_("A local minimum: the gradient is 0 and H is positive definite."),
    "maximum": N_("A local maximum: the gradient is 0 and H is negative definite."),
    "saddle": N_("A saddle point: the gradient is 0 and H is indefinite."),
    "inconclusive": N_("The gradient is 0, but H is singular: the second-derivative test is inconclusive."),
}
_OUTCOME_SENTENCES = {
    "minimum": N_("{method} reaches the minimum at {point}."),
    "saddle": N_("{method} stops at {point}, which is a saddle, not a minimum."),
    "maximum": N_("{method} stops at {point}, which is a maximum, not a minimum."),
    "flat": N_("{method} stops on level ground, where the Hessian's test is inconclusive."),
    "going": N_("{method} is still on its way."),
    "bouncing": N_("{method} overshoots again and again, and does not settle."),
    "diverged": N_("{method} diverges: its steps overshoot further and further."),
    "bottomless": N_("{method} runs off downhill, and finds no floor."),
    "outside": N_("{method} steps to where f or its derivatives have no value, and stops."),
    "singular": N_("{method} has no step to take: the Hessian is singular."),
    "stuck": N_("{method} finds no lower point along its line, and stops."),
}
OUTCOME_LABELS = {
    "minimum": N_("Minimum"),
    "saddle": N_("Saddle"),
    "maximum": N_("Maximum"),
    "flat": N_("Inconclusive"),
    "going": N_("On its way"),
    "bouncing": N_("Bounces"),
    "diverged": N_("Diverges"),
    "bottomless": N_("No floor"),
    "outside": N_("Off the domain"),
    "singular": N_("H is singular"),
    "stuck": N_("Stuck"),
}


def summarise_fit(expansion: Expansion) -> str:
    if expansion.hessian is None:
        return explain_missing_hessian(expansion)
    kind = expansion.critical_kind
    return _(_CRITICAL_POINT_SUMMARIES[kind] if kind else _DEFINITENESS_SUMMARIES[expansion.hessian.definiteness])


def explain_missing_hessian(expansion: Expansion) -> str:
    if expansion.overflowed:
        sentence = _("At {point} the numbers are too large or too small to work with: move the point.")
    elif expansion.value is None:
        sentence = _("{point} is outside the domain of f: it has no real value there. Move the point.")
    elif not expansion.gradient:
        sentence = _("The rules give no gradient at {point}, as at a kink or the edge of the domain.")
    else:
        sentence = _("f has a tangent plane at {point}, but the rules give no Hessian there.")
    return sentence.format(point=format_vector(expansion.point))


def describe_outcome(optimiser_name: str, trajectory: Trajectory) -> str:
    point = format_vector(trajectory.critical_point.point, scale=1e3) if trajectory.critical_point else ""
    return _(_OUTCOME_SENTENCES[classify_outcome(trajectory)]).format(
        method=_(OPTIMISER_LABELS[optimiser_name]), point=point
    )


def summarise_race(race: Race, expansion: Expansion, learning_rate: float) -> str:
    if not race.trajectories:
        if expansion.gradient:
            return _("The start is too near a point where f breaks down: move it.")
        return explain_missing_hessian(expansion)
    sentences = {name: describe_outcome(name, trajectory) for name, trajectory in race.trajectories.items()}
    outcomes = {name: classify_outcome(trajectory) for name, trajectory in race.trajectories.items()}
    limit, is_unstable = race.rate_limit, outcomes["descent"] in ("bouncing", "diverged", "outside")
    if is_unstable and limit and limit.at_minimum and learning_rate >= limit.rate * (1 - 1e-9):
        template = _("Gradient descent cannot settle: η = {rate} is not below 2/λmax = {limit}.")
        sentences["descent"] = template.format(rate=format_number(learning_rate), limit=format_number(limit.rate))
    if failures := [name for name, outcome in outcomes.items() if outcome not in ("minimum", "going")]:
        return " ".join(sentences[name] for name in failures[:2])
    step_counts = {name: race.trajectories[name].step_count for name in outcomes if outcomes[name] == "minimum"}
    if not step_counts:
        return _("All three are still on their way.")
    fastest = min(step_counts, key=lambda name: step_counts[name])
    if not step_counts[fastest]:
        return _("The start is already a minimum: drag it away.")
    template = _("{method} is first to a minimum, at step {steps}.")
    summary = template.format(method=_(OPTIMISER_LABELS[fastest]), steps=step_counts[fastest])
    if fastest == "descent":
        return summary
    if "descent" in step_counts:
        sentences["descent"] = _("Gradient descent arrives at step {steps}.").format(steps=step_counts["descent"])
    return f"{summary} {sentences['descent']}"


def summarise_rules(check: RuleCheck, digit_count: int, relative_step: float) -> str:
    """`check` is the selected rule, and `digit_count` the fewest matching digits of any rule."""
    if digit_count < MIN_MATCHING_DIGITS:
        return _("Rounding error swamps the differences: raise h, or bring the numbers nearer in size.")
    summary = _("Every rule matches its finite differences to at least {digits} digits.").format(digits=digit_count)
    identity, mistake = check.identity, check.mistake
    if mistake is None:
        return summary
    if np.allclose(mistake.value, identity.analytic, rtol=0, atol=1e-14 * identity.scale):
        template = _("The common answer, {slip}, happens to be right for these numbers.")
    else:
        template = _("The common answer, {slip}, is out by {gap}.")
    error = format_percent(identity.compute_relative_error(relative_step, mistake.value), 2)
    return f"{summary} {template.format(slip=mistake.label, gap=error)}"
