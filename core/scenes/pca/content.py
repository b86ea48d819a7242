"""The guided examples, the theory and the summary sentences."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...framework.lesson import GuidedExample, Step
from ...maths.pca import PCA
from ...numbers import format_number, format_percent, format_vector
from ...rendering.names import shorten_names
from ...text import N_, _, ngettext
from .model.analysis import PcaAnalysis
from .model.cloud import PointCloud
from .model.comparison import LdaComparison
from .model.covariance import CovarianceAnalysis
from .model.result_tables import format_component_name
from .model.variables import Variables
from .state import State

GUIDED_EXAMPLES = (
    GuidedExample(
        N_("Find the best line"),
        {"view": "why", "angle": "-50"},
        N_(
            "Variance kept and error add up to a constant, so one angle is best for both. Drag a point, and watch PC1"
            " follow."
        ),
        question=N_("Is the line with the most variance also the one with the least error?"),
        visible_panel_count=1,
        play_slider="angle",
    ),
    GuidedExample(
        N_("Encode and decode"),
        {"view": "steps", "step": "0", "scale": "false"},
        N_("Centring and rotating lose nothing. Only the drop cannot be undone. Drag a point off PC1 to lose more."),
        question=N_("PCA centres these points, rotates them, and drops a coordinate. Which step loses information?"),
        visible_panel_count=1,
        play_slider="step",
    ),
    GuidedExample(
        N_("Forget to centre"),
        {"view": "why", "points": "9 11;10 10;11 9", "centre": "false"},
        N_("PC1 points at the mean, straight across the points. Switch centring on to mend it."),
        question=N_("Does PCA need centring?"),
    ),
    GuidedExample(
        N_("Grams against millimetres"),
        {"data": "penguins", "scale": "false", "arrows": "false"},
        N_("Body mass is in grams, so its numbers swamp the rest. Standardise, and compare."),
        question=N_("Do the units of a column matter?"),
    ),
    GuidedExample(
        N_("Wines in 3-D"),
        {"data": "wine", "z": "3", "arrows": "false", "k": "3", "camera": "-88 70 1"},
        N_("PCA never saw the cultivars, yet 10 measurements sort them out. Drag to turn it."),
    ),
    GuidedExample(
        N_("Rebuild handwriting"),
        {"data": "digits", "view": "rebuild", "scale": "false", "k": "10"},
        N_("Each digit is the mean plus a mix of the components. Ten numbers do for 64 pixels."),
    ),
    GuidedExample(
        N_("When PC1 is the worst choice"),
        {"data": "stripes", "view": "lda"},
        N_("The classes differ only across the stripes, where there is least variance."),
        question=N_("Is PC1 the best direction for telling classes apart?"),
    ),
    GuidedExample(
        N_("Spread along a line"),
        {"view": "why", "angle": "-50", "solution": "false"},
        N_(
            "The points spread most along the length of the cloud. That direction of most variance is the first "
            "principal component, PC1. Turn the line until it lands there."
        ),
        question=N_("Each point is projected onto the line. Which way should it point to spread them out most?"),
        visible_panel_count=1,
    ),
    GuidedExample(
        N_("Four measurements, one picture"),
        {"data": "penguins", "scree": "true"},
        N_(
            "The scree plot shows that two components keep 88% of the variance, and they set the Gentoos apart. "
            "Colour by sex to see what else they hold."
        ),
        question=N_("Each penguin has four measurements. How much of their variance can a flat picture keep?"),
    ),
    GuidedExample(
        N_("Read the correlation circle"),
        {"data": "iris", "view": "variables"},
        N_("Long arrows that point the same way are correlated columns. At right angles, they are uncorrelated."),
        question=N_("Petal length and petal width rise together. How will their arrows lie?"),
    ),
    GuidedExample(
        N_("From a covariance matrix"),
        {"view": "covariance", "S": "5 2;2 2"},
        N_("The eigenvalues are 6 and 1, so PC1 has more variance than either variable. Set the covariance to 0."),
        question=N_("Two variables have variances 5 and 2, and covariance 2. Can a direction have more than 5?"),
    ),
)
TOUR = (8, 1, 2, 9, 4)


@dataclass(frozen=True)
class TableDescription:
    title: str
    summary: str
    download_label: str = ""


TABLE_DESCRIPTIONS = {
    "eigenvalues": TableDescription(
        N_("Eigenvalues"),
        N_("Each eigenvalue of the covariance matrix is the variance along one principal component."),
        N_("Download eigenvalues (CSV)"),
    ),
    "loadings": TableDescription(
        N_("Loadings"),
        N_("Each component is a unit eigenvector. Its loadings are the weights that it gives the columns."),
        N_("Download loadings (CSV)"),
    ),
    "correlations": TableDescription(
        N_("Correlations"),
        N_("The correlation of each column with each component: its coordinates on the correlation circle."),
        N_("Download correlations (CSV)"),
    ),
    "contributions": TableDescription(
        N_("Contributions"),
        N_("A contribution is a squared loading: a column's share of a component. They add up to 100%."),
        N_("Download contributions (CSV)"),
    ),
    "cos2": TableDescription(
        N_("cos²"),
        N_("cos² is a squared correlation: the share of a column's variance that a component shows."),
        N_("Download cos² (CSV)"),
    ),
    "covariance": TableDescription(
        N_("Covariances"),
        N_("The covariance matrix of the columns as fitted. If they are standardised, it is their correlation matrix."),
        N_("Download covariance matrix (CSV)"),
    ),
    "row-contributions": TableDescription(
        N_("Contributions of rows"),
        N_("Each row's share of the variance along each component. A large one pulls the component towards it."),
    ),
    "row-cos2": TableDescription(
        N_("cos² of rows"),
        N_("The share of a row's squared distance from the mean that each component shows."),
    ),
}


def build_theory() -> list[Step]:
    return [
        Step(
            _("Store a centred row x as a short code c. D has k orthonormal columns."),
            r"c = D^\mathsf{T} x, \qquad x \approx Dc",
        ),
        Step(_("By Pythagoras, what is kept and what is lost have a fixed sum."), r"\|x\|^2 = \|c\|^2 + \|x - Dc\|^2"),
        Step(
            _(
                "So the least error means the most variance. Along a unit vector d the variance "
                "is a quadratic form, which is largest at the first eigenvector of the covariance."
            ),
            r"\operatorname{Var}(Zd) = d^\mathsf{T} S d, \qquad S = \frac{Z^\mathsf{T} Z}{n-1}",
        ),
        Step(
            _("The SVD of the data gives the same directions, and their variances."),
            r"Z = U\Sigma V^\mathsf{T}, \qquad S = V \frac{\Sigma^2}{n-1} V^\mathsf{T}",
        ),
        Step(
            _(
                "PCA ignores classes. LDA uses them: it seeks the direction with the most scatter "
                "between classes for the scatter within them."
            ),
            r"\max_w \frac{w^\mathsf{T} S_b w}{w^\mathsf{T} S_w w}, \qquad S_b w = \lambda S_w w",
        ),
    ]


def format_axis_titles(pca: PCA, axes: Sequence[int]) -> list[str]:
    return [f"{format_component_name(index)} ({format_percent(pca.variance_ratios[index])})" for index in axes]


def summarise_line(state: State, cloud: PointCloud, retained: float) -> str:
    pc1_variance, total = cloud.variances[0], cloud.variances.sum()
    if math.isclose(*cloud.variances):
        message = _("The cloud is round, so every line keeps half the variance. Any can be PC1.")
    elif not state.centre:
        message = _(
            "Without centring, the line must pass through the origin. "
            "PC1 is drawn towards the mean, whatever the shape of the cloud."
        )
    elif math.isclose(retained, pc1_variance):
        message = _("Your line is PC1. It keeps {best} of the variance, and no line errs less.")
    else:
        message = _("Your line keeps {kept} of the variance. PC1 keeps {best}: turn towards it.")
    return message.format(kept=format_percent(retained / total), best=format_percent(pc1_variance / total))


def summarise_step(state: State, cloud: PointCloud, step_index: int) -> str:
    centring = {
        (True, True): _("Subtract the mean, and divide each column by its standard deviation."),
        (True, False): _("Subtract the mean, so that the cloud sits on the origin."),
        (False, True): _("The columns are rescaled, but not centred: PC1 must start at the origin."),
        (False, False): _("With no centring nothing moves, and PC1 must start at the origin."),
    }
    sentences = (
        _("Each point is two numbers. PCA will store it as one."),
        centring[state.centre, state.scale],
        _("Encode: c = Dᵀx turns the cloud until PC1 lies along the first axis."),
        _("Drop the second coordinate. One number a point is left, with {kept} of the variance."),
        _("Decode: Dc turns the points back, to where the data was. The {lost} dropped is gone."),
    )
    retained, discarded = map(format_percent, cloud.variance_ratios)
    return sentences[step_index].format(kept=retained, lost=discarded)


def summarise_comparison(comparison: LdaComparison) -> str:
    if len(comparison.lda.eigenvalues) == 1:
        message = _(
            "PC1 alone puts {pca} of the rows in the right class. LD1, which is chosen to part the classes, gets {lda}."
        )
    else:
        message = _(
            "PC1 and PC2 put {pca} of the rows in the right class. "
            "LD1 and LD2, which are chosen to part the classes, get {lda}."
        )
    pca, lda = (
        comparison.correct_by_components / comparison.row_count,
        comparison.correct_by_discriminants / comparison.row_count,
    )
    return message.format(pca=format_percent(pca), lda=format_percent(lda))


def summarise_retained_variance(pca: PCA, count: int) -> str:
    message = ngettext(
        "{count} component keeps {share} of the variance.", "{count} components keep {share} of the variance.", count
    )
    return message.format(count=count, share=format_percent(pca.cumulative_ratios[count - 1]))


def summarise_correlations(variables: Variables, axis: int) -> str:
    correlations = variables.pca.compute_correlations([axis])[0]
    index = int(np.abs(correlations).argmax())
    message = _(
        "“{column}” has the strongest correlation with {component}: {correlation}. "
        "An arrow that reaches the circle is a column that these components show in full."
    )
    column, correlation = shorten_names([variables.names[index]], 40)[0], format_number(correlations[index])
    return message.format(column=column, component=format_component_name(axis), correlation=correlation)


def summarise_covariance(analysis: CovarianceAnalysis) -> str:
    pca = analysis.variables.pca
    if analysis.eigenvalues[1:2] == analysis.eigenvalues[:1]:
        message = _("The largest eigenvalue, {variance}, is repeated, so any unit vector in its eigenspace can be PC1.")
    else:
        message = _("PC1 is the eigenvector {vector}. Its eigenvalue, {variance}, is {share} of the total variance.")
    vector, share = format_vector(pca.components[0]), format_percent(pca.variance_ratios[0])
    return message.format(vector=vector, variance=format_number(pca.variances[0], 4), share=share)


def summarise_scores(analysis: PcaAnalysis) -> str:
    percentage = format_percent(min(1, analysis.pca.variance_ratios[analysis.axes].sum().round(14)))
    first_axis = analysis.axes[0]
    weights = analysis.pca.components[first_axis] ** 2
    dominant_index = int(np.argmax(weights))
    if weights[dominant_index] > 0.9 and first_axis == 0 and not analysis.state.scale and len(weights) > 1:
        message = _(
            "This picture holds {share} of the variance, but {component} is little more than "
            "“{column}”, whose numbers vary most. If the units differ, standardise."
        )
    else:
        message = _("This picture holds {share} of the variance. “{column}” weighs most in {component}.")
    column = shorten_names([analysis.selection.names[dominant_index]], 40)[0]
    return message.format(share=percentage, component=format_component_name(first_axis), column=column)


def summarise_reconstruction(analysis: PcaAnalysis, worst_rows: np.ndarray) -> str:
    if analysis.component_count < analysis.rank:
        detail = _("“{name}” fits worst.").format(name=analysis.get_row_names(worst_rows[:1])[0][:40])
    else:
        detail = _("Every row is rebuilt exactly.")
    return f"{summarise_retained_variance(analysis.pca, analysis.component_count)} {detail}"
