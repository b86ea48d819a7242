"""The hint for each topic, shown in place of the worked solution."""

from ....components.latex import SEPARATOR
from ....framework.lesson import Step
from ....text import _


def build_hint(topic: str) -> Step:
    match topic:
        case "vectors":
            return Step(
                _("Write one equation for the first entries and one for the second, and solve the two together."),
                r"a u_1 + b v_1 = w_1,\quad a u_2 + b v_2 = w_2,\quad u \cdot v = u_1 v_1 + u_2 v_2",
            )
        case "eigen" | "eigen-3x3":
            return Step(
                _("Find each λ that makes A − λI singular. Then find what A − λI sends to 0."),
                r"\det(A - \lambda I) = 0" + SEPARATOR + r"(A - \lambda I)\,v = 0",
            )
        case "definiteness":
            return Step(
                _("The determinant is the product of the eigenvalues, and the trace is their sum. Their signs decide."),
                r"\det A = \lambda_1 \lambda_2,\quad \operatorname{tr} A = \lambda_1 + \lambda_2",
            )
        case "svd":
            return Step(
                _("The v are eigenvectors of AᵀA, with eigenvalues σ². Then get each u from its v."),
                r"A^\mathsf{T} A\,v = \sigma^2 v,\quad A v = \sigma u",
            )
        case "energy":
            return Step(
                _("Square first. Then add from the largest down until you pass the target."),
                r"\frac{\sigma_1^2 + \dots + \sigma_k^2}{\sigma_1^2 + \dots + \sigma_n^2}",
            )
        case "pca":
            return Step(
                _(
                    "Take the mean from each point, and put the results in the rows of X. PC1 is the "
                    "eigenvector of XᵀX with the larger eigenvalue."
                ),
                r"X^\mathsf{T} X\,v = \lambda_1 v,\quad \frac{\lambda_1}{\lambda_1 + \lambda_2}",
            )
        case "least-squares":
            return Step(
                _("The best residual is perpendicular to each column of A. That gives two equations."),
                r"A^\mathsf{T} A\,x = A^\mathsf{T} b",
            )
    raise ValueError(f"unknown topic: {topic!r}")
