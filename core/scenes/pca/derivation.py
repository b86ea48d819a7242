"""The derivation with the current numbers, from the covariance matrix on, and its NumPy source."""

from collections.abc import Iterator

import numpy as np

from ...components import latex
from ...components.numpy_source import format_numpy_array
from ...framework.lesson import Derivation, Step
from ...maths import exact
from ...maths.exact import Vector
from ...maths.floats import compute_leading_signs
from ...maths.real import Real
from ...numbers import format_count, format_latex
from ...runtime import Context
from ...text import _
from .exports.python_source import build_fit_source, build_preprocessing_source, build_reading_source, build_sign_source
from .model.analysis import PcaAnalysis, analyse_table
from .model.cloud import fit_cloud
from .model.covariance import CovarianceAnalysis, analyse_covariance
from .model.variables import Variables, describe_variables
from .state import POINT_VIEWS, State

_MAX_ENTRIES = 5
_MAX_LITERAL_CELLS = 2000
_MAX_INLINE_CELLS = 50_000
_MAX_SHIFTED_MATRIX_SIZE = 4


def build_derivation(state: State, context: Context) -> Derivation:
    if state.active_view == "covariance":
        typed = analyse_covariance(state)
        return Derivation(_derive_exactly(typed, state.use_correlation), _build_covariance_source(typed, state))
    if state.view in POINT_VIEWS:
        cloud = fit_cloud(state)
        X, variables, count = cloud.X, cloud.variables, 1
        scaled, centred = state.scale and state.view == "steps", state.centre
        data_source = f"import numpy as np\n\nX = {format_numpy_array(X.tolist())}"
        flipped = frozenset((np.flatnonzero(compute_leading_signs(cloud.D.T) < 0) + 1).tolist())
        rank = 2
    else:
        analysis = analyse_table(state, context)
        X, variables, count = analysis.selection.matrix, describe_variables(analysis, context), analysis.component_count
        scaled, centred, rank, flipped = state.scale, True, analysis.rank, state.flipped
        data_source = _build_data_source(analysis, context)
    steps = [
        *_derive_covariance(variables, len(X), scaled, centred),
        *_derive_components(variables, len(X)),
        *_derive_encoding(variables, X[0], count),
    ]
    fit_source = build_fit_source(centre=centred, scale=scaled, rank=rank, flipped=flipped)
    rebuild_source = f"D = loadings[:{count}].T\nrebuilt = Z @ D @ D.T * scale + mean"
    return Derivation(steps, "\n".join([data_source, fit_source, rebuild_source]))


def _derive_covariance(variables: Variables, row_count: int, scaled: bool, centred: bool) -> Iterator[Step]:
    pca, size = variables.pca, min(len(variables.names), _MAX_ENTRIES)
    S, is_truncated = variables.compute_covariance(size), len(variables.names) > size
    rows = [
        [format_latex(entry, scale=float(np.sqrt(S[i, i] * S[j, j]))) for j, entry in enumerate(S[i])]
        for i in range(size)
    ]
    if is_truncated:
        rows = [*([*row, r"\cdots"] for row in rows), [r"\vdots"] * size + [r"\ddots"]]
    matrix = r"\begin{bmatrix} " + r" \\ ".join(" & ".join(row) for row in rows) + r" \end{bmatrix}"
    yield Step(
        _("Start from the covariance matrix S of the data Z, which has n = {rows} rows.").format(
            rows=format_count(row_count)
        ),
        rf"S = \frac{{Z^\mathsf{{T}} Z}}{{n-1}} \approx {matrix}",
    )
    centring_text = _("In Z, each column has had its mean subtracted.") if centred else _("The points are not centred.")
    yield Step(centring_text, rf"\mu \approx {_format_row(pca.mean)}")
    if scaled:
        text = _("Each is also divided by its standard deviation, which makes S the correlation matrix.")
        yield Step(text, rf"s \approx {_format_row(pca.scale)}")


def _derive_components(variables: Variables, row_count: int) -> Iterator[Step]:
    pca = variables.pca
    largest, total = format_latex(pca.variances[0]), format_latex(pca.column_variances.sum())
    yield Step(
        _("The eigenvalues of S are the variances along the principal components."),
        rf"\det(S - \lambda I) = 0, \qquad \lambda \approx {_format_row(pca.variances)}",
    )
    yield Step(
        _("They add up to the trace of S, which is the total variance."),
        rf"\frac{{\lambda_1}}{{\operatorname{{tr}} S}} \approx \frac{{{largest}}}{{{total}}}"
        rf" \approx {format_latex(pca.variance_ratios[0])}",
    )
    yield Step(
        _("The eigenvectors that are kept are the columns of D. The first is PC1."),
        rf"S d_1 = \lambda_1 d_1, \qquad d_1 \approx {_format_row(pca.components[0])}",
    )
    yield _derive_correlations(variables)
    yield Step(
        _("The SVD of Z agrees: each eigenvalue is a squared singular value, divided by n − 1."),
        rf"\lambda_1 = \frac{{\sigma_1^2}}{{n-1}} \approx"
        rf" \frac{{{{{format_latex(np.sqrt(pca.variances[0] * (row_count - 1)))}}}^2}}{{{row_count - 1}}}"
        rf" \approx {largest}",
    )


def _derive_correlations(variables: Variables) -> Step:
    return Step(
        _("The correlation of PC1 with each variable follows from its loading."),
        rf"r_{{1j}} = \frac{{d_{{1j}} \sqrt{{\lambda_1}}}}{{\sqrt{{S_{{jj}}}}}}, \qquad"
        rf" r_1 \approx {_format_row(variables.pca.compute_correlations([0])[0])}",
    )


def _derive_encoding(variables: Variables, row: np.ndarray, component_count: int) -> Iterator[Step]:
    pca = variables.pca
    x, D = (row - pca.mean) / pca.scale, pca.components[:component_count].T
    yield Step(
        _("Encode the first row of Z."),
        rf"x \approx {_format_row(x)}, \qquad c = D^\mathsf{{T}} x \approx {_format_row(x @ D)}",
    )
    yield Step(_("Decode it again."), rf"Dc \approx {_format_row(D @ (x @ D))}")


def _derive_exactly(analysis: CovarianceAnalysis, use_correlation: bool) -> list[Step]:
    with latex.use_notation_of(analysis.matrix):
        steps = [Step(_("Start from the covariance matrix."), latex.typeset_equation("S", analysis.matrix))]
        name = "R" if use_correlation else "S"
        if use_correlation:
            text = _("Divide each entry by the two standard deviations, to get the correlation matrix.")
            formula = r"R_{ij} = \frac{S_{ij}}{\sqrt{S_{ii} S_{jj}}}"
            steps.append(Step(text, formula + latex.SEPARATOR + latex.typeset_equation("R", analysis.rows)))
        steps += _derive_eigenpairs(analysis, name)
        total = sum(analysis.eigenvalues, Real(0))
        shares = [value / total for value in analysis.eigenvalues]
        trace = rf"\operatorname{{tr}} {name}"
        formula = rf"{trace} {latex.typeset_equality(total)}, \qquad p_i = \frac{{\lambda_i}}{{{trace}}}"
        steps.append(Step(_("The eigenvalues add up to the trace, which is the total variance."), formula))
        steps.append(Step(_("These are the components' shares of it."), latex.typeset_list("p", shares)))
    correlations = _derive_correlations(analysis.variables)
    return [*steps, Step(correlations.text, correlations.latex.replace("S_{jj}", name + "_{jj}"))]


def _derive_eigenpairs(analysis: CovarianceAnalysis, name: str) -> Iterator[Step]:
    coefficients, size = _expand_roots(analysis.eigenvalues), len(analysis.rows)
    powers = [rf"\lambda^{{{power}}}" for power in range(size, 1, -1)] + [r"\lambda", ""]
    polynomial = latex.typeset_sum(zip(coefficients, powers, strict=True))
    yield Step(
        _("Solve the characteristic equation."),
        rf"\det(\lambda I - {name}) {latex.choose_relation(*coefficients)} {polynomial} = 0",
    )
    yield Step(
        _("Its roots, the eigenvalues, are the variances along the principal components."),
        latex.typeset_list(r"\lambda", analysis.eigenvalues),
    )
    symbol = "z" if name == "R" else "x"
    for index, (value, vector) in enumerate(zip(analysis.eigenvalues, analysis.eigenvectors, strict=True), 1):
        shifted = rf"{name} - \lambda_{{{index}}} I"
        equation = rf"({shifted})\, d_{{{index}}} = 0"
        if size <= _MAX_SHIFTED_MATRIX_SIZE:
            matrix = latex.typeset_equation(shifted, exact.shift_diagonal(analysis.rows, -value))
            equation = matrix + latex.SEPARATOR + equation
        text = _("Solve for the eigenvector of PC{number}, and scale it to length 1.")
        if analysis.eigenvalues.count(value) > 1:
            text = _("The eigenvalue of PC{number} is repeated, so choose orthogonal unit vectors in its eigenspace.")
        solution = rf"d_{{{index}}} {latex.typeset_vector_equality(vector)}"
        yield Step(text.format(number=index), equation + latex.SEPARATOR + solution)
        combination = latex.typeset_sum((entry, f"{symbol}_{{{j}}}") for j, entry in enumerate(vector, 1))
        text = _("The component is this combination of the variables.")
        if name == "R":
            text = _("The component is this combination of the standardised variables.")
        yield Step(text, rf"y_{{{index}}} {latex.choose_relation(*vector)} {combination}")


def _expand_roots(roots: Vector) -> list[Real]:
    """Return the coefficients of Π(λ − root), highest power first."""
    coefficients = [Real(1)]
    for root in roots:
        coefficients = [a - root * b for a, b in zip([*coefficients, Real(0)], [Real(0), *coefficients], strict=True)]
    return coefficients


def _build_data_source(analysis: PcaAnalysis, context: Context) -> str:
    """Define `X`. Only an upload that is too large to include is read from its file."""
    X = analysis.selection.matrix
    if X.size > _MAX_INLINE_CELLS:
        return build_reading_source(analysis, context) + "\n" + build_preprocessing_source(analysis)
    if X.size <= _MAX_LITERAL_CELLS:
        array = format_numpy_array(X.tolist())
    else:
        numbers = " ".join(repr(number).removesuffix(".0") for number in X.ravel().tolist())
        array = f'np.fromstring("{numbers}", sep=" ").reshape{X.shape}'
    comment = "# The measurements." if analysis.state.transform == "none" else "# The logarithms of the measurements."
    return f"import numpy as np\n\n{comment}\nX = {array}"


def _build_covariance_source(analysis: CovarianceAnalysis, state: State) -> str:
    rank = len(analysis.variables.pca.variances)
    scaling = ["s = np.sqrt(np.diag(S))", "S = S / np.outer(s, s)"] if state.use_correlation else []
    return "\n".join(
        [
            f"import numpy as np\n\nS = {format_numpy_array(analysis.matrix)}",
            *scaling,
            "eigenvalues, eigenvectors = np.linalg.eigh(S)  # in ascending order",
            f"variances = eigenvalues[::-1][:{rank}]",
            f"loadings = eigenvectors.T[::-1][:{rank}]  # one row for each component",
            build_sign_source(rank, state.flipped),
        ]
    )


def _format_row(values: np.ndarray) -> str:
    magnitude = float(np.abs(values).max())
    entries = [format_latex(value, scale=magnitude) for value in values[:_MAX_ENTRIES]]
    return "(" + r",\ ".join(entries + [r"\dots"] * (len(values) > _MAX_ENTRIES)) + ")"
