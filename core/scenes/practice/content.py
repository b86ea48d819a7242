"""Guided examples, theory and summary sentences."""

from ...framework.lesson import GuidedExample, Step
from ...text import N_, _
from .model import Grade
from .state import State

GUIDED_EXAMPLES = [
    GuidedExample(
        N_("Eigenpairs"),
        {"topic": "eigen"},
        N_("You can drag the vectors too. The third and the fourth have a repeated eigenvalue."),
    ),
    GuidedExample(N_("Definiteness"), {"topic": "definiteness"}, N_("The diagonal alone never decides these.")),
    GuidedExample(N_("The SVD"), {"topic": "svd"}, N_("Get u from Av, or the signs may not match.")),
    GuidedExample(N_("Rank for an energy target"), {"topic": "energy"}, N_("Energy adds up σ², not σ.")),
    GuidedExample(N_("Principal components"), {"topic": "pca"}, N_("Centre the points first.")),
    GuidedExample(N_("Least squares"), {"topic": "least-squares"}, N_("In the third, a whole line of x is best.")),
    GuidedExample(
        N_("Eigenpairs of a 3×3 matrix"),
        {"topic": "eigen-3x3"},
        N_("These are not symmetric. The third has a plane of eigenvectors, and the fourth is not diagonalisable."),
    ),
    GuidedExample(N_("Combinations and dot products"), {"topic": "vectors"}, N_("The picture follows your weights.")),
]


def build_theory() -> list[Step]:
    return [
        Step(
            _("Many answers can be right. An eigenvector stands for its whole line, so any multiple but 0 will do."),
            r"A v = \lambda v \implies A\,(c\,v) = \lambda\,(c\,v)",
        ),
        Step(_("Singular vectors may change sign only in pairs."), r"A v = \sigma u \implies A\,(-v) = \sigma\,(-u)"),
        Step(
            _(
                "Type fractions and roots as they are, such as 2/3 or sqrt(5), or round them to "
                "two decimal places or more."
            )
        ),
    ]


def summarise_grade(state: State, grade: Grade, solved_count: int) -> str:
    if grade.solved:
        summary = _("Every answer is right. Solved so far: {solved} of {count}.")
        return summary.format(solved=solved_count, count=state.count)
    if not grade.feedback:
        if state.show_solution:
            return _("The solution is shown. Any other valid answer counts too.")
        return _("Work it out by hand. Type each answer and press Enter to have it checked.")
    newest = grade.fields[[*grade.feedback][-1]]
    incorrect = [grade.fields[key] for key, feedback in grade.feedback.items() if feedback]
    if not incorrect:
        labels = ", ".join(field.label for key, field in grade.fields.items() if key not in grade.feedback)
        return _("{newest} is right. Still to find: {labels}.").format(newest=newest.label, labels=labels)
    field = incorrect[-1]
    summary = (
        _("{label} is not right yet. {fault}")
        if field is newest
        else _("{newest} is right, but {label} is not. {fault}")
    )
    return summary.format(newest=newest.label, label=field.label, fault=grade.feedback[field.key])
