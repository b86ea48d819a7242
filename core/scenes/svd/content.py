"""Guided examples, theory and summary sentences."""

from ...framework.lesson import GuidedExample, Step
from ...maths.svd import Svd
from ...numbers import format_distinct, format_number, format_percent
from ...text import N_, _
from .samples import HEART, TWO_BLOCKS

GUIDED_EXAMPLES = (
    GuidedExample(
        N_("Turn, stretch, turn"),
        {"A": "1.5 0;2 2.5"},
        N_(
            "A circle always becomes an ellipse. The thick arrows, the singular vectors, stay orthogonal: only Σ "
            "changes their lengths. Drag a column and play it again."
        ),
        question=N_("What shape does a matrix make of the unit circle?"),
        play_slider="step",
    ),
    GuidedExample(
        N_("Find the pair"),
        {"view": "pair"},
        N_("Drag p until the images are perpendicular. They are then the axes of the ellipse."),
        question=N_("Can a slanting matrix keep any right angle?"),
        visible_panel_count=2,
    ),
    GuidedExample(
        N_("Singular vectors do turn"),
        {"A": "1 1;0 1", "grid": "true"},
        N_("This shear turns v₁ (dashed) by 26.6°. Av = σu, and u need not be v."),
        question=N_("Does a singular vector keep its line, like an eigenvector?"),
        play_slider="step",
    ),
    GuidedExample(
        N_("A mirror inside"),
        {"A": "1 2;1.5 0", "grid": "true"},
        N_(
            "The F comes out backwards. Σ is never negative, so the mirror has to be in U or V. Drag one column "
            "past the other."
        ),
        question=N_("Are U and V always turns?"),
        play_slider="step",
    ),
    GuidedExample(
        N_("Signs must match"),
        {"A": "2 0;0 -1", "view": "factors", "separate": "true"},
        N_("AAᵀ and AᵀA both lose the minus sign, so diag(2, −1) comes back as diag(2, 1)."),
        question=N_("May we take U from AAᵀ and V from AᵀA, separately?"),
    ),
    GuidedExample(
        N_("Space on to a plane"),
        {"A": "1 1 0;0 1 1", "camera": "15 40 1"},
        N_(
            "A 2×3 matrix has only two σ’s. The third direction, v₃, is squashed to 0. Drag the picture to see "
            "that it is flat."
        ),
        question=N_("What does a 2×3 matrix do to a sphere?"),
        play_slider="step",
    ),
    GuidedExample(
        N_("Two layers are enough"),
        {"A": TWO_BLOCKS, "view": "layers", "k": "1"},
        N_("σ² is 93 and 28. One layer keeps the larger block, and two rebuild A exactly. Slide k to 2."),
        question=N_("How many rank-one layers does this 7×5 matrix need?"),
    ),
    GuidedExample(
        N_("A picture, layer by layer"),
        {"A": HEART, "view": "layers"},
        N_("Each layer is one column times one row. Photos are compressed in just this way."),
        play_slider="k",
    ),
    GuidedExample(
        N_("Do not invert a zero"),
        {"A": "1 2;2 4", "view": "inverse"},
        N_("σ is 5 and 0. Σ⁺ holds 1/5 and 0: what A has flattened cannot be brought back."),
        question=N_("To invert A, do we invert every σ?"),
    ),
)


def build_theory() -> list[Step]:
    return [
        Step(
            _(
                "Every matrix, of any shape, sends some orthogonal (perpendicular) v’s to orthogonal u’s: its "
                "singular vectors."
            ),
            r"A v_i = \sigma_i u_i, \qquad \sigma_1 \ge \sigma_2 \ge \dots \ge 0",
        ),
        Step(
            _("So it is a turn, a stretch and another turn. One of the turns may also mirror."),
            r"A = U \Sigma V^\mathsf{T}, \qquad U^\mathsf{T} U = I, \quad V^\mathsf{T} V = I",
        ),
        Step(
            _("The v’s are the principal axes of the quadratic form that measures Ax."),
            r"\|A x\|^2 = x^\mathsf{T} (A^\mathsf{T} A) x, \qquad"
            r" A^\mathsf{T} A \, v_i = \sigma_i^2 v_i",
        ),
        Step(
            _("A is a sum of rank-one layers. No matrix of rank k is closer than the first k."),
            r"A_k = \sum_{i \le k} \sigma_i u_i v_i^\mathsf{T}, \qquad"
            r" \|A - A_k\|_F^2 = \sum_{i > k} \sigma_i^2",
        ),
        Step(
            _("The pseudo-inverse undoes all that can be undone."),
            r"A^+ = \sum_{\sigma_i > 0} \frac{1}{\sigma_i} v_i u_i^\mathsf{T}",
        ),
    ]


def summarise_progress(svd: Svd, progress: float) -> str:
    if progress == 0:
        return _("A = UΣVᵀ is three moves, read from the right. Watch the perpendicular v’s.")
    if progress <= 1:
        return _("Move 1: Vᵀ turns the v’s on to the axes. Lengths and angles do not change.")
    if progress <= 2:
        return _("Move 2: Σ scales the axes, {scales}.").format(scales=format_scale_factors(svd))
    if progress == 3:
        return _summarise_image(svd)
    if svd.has_reflection:
        return _("Move 3: U is a reflection. No turn can mirror a shape, so it goes flat on the way.")
    return _("Move 3: U turns the axes on to the u’s.")


def _summarise_image(svd: Svd) -> str:
    domain = _("the unit circle") if svd.shape[1] == 2 else _("the unit sphere")
    summary = (
        _("A sends {start} to a single point: every σ is 0."),
        _("A flattens {start} on to a line, reaching σ₁ = {values} each way."),
        _("A makes {start} an ellipse. Its semi-axes are the singular values, σ = {values}."),
        _("A makes {start} an ellipsoid. Its semi-axes are the singular values, σ = {values}."),
    )[svd.rank]
    if svd.rank == svd.shape[1] and svd.values[0] == svd.values[-1]:
        summary = _("A keeps {start} round: σ = {values}, so any perpendicular v’s will do.")
    summary = summary.format(start=domain, values=", ".join(map(format_number, svd.values[: svd.rank])))
    return f"{summary} {_('U is a reflection, so it is mirrored.')}" if svd.has_reflection else summary


def format_scale_factors(svd: Svd) -> str:
    """Format one factor per column of A. A wide matrix has no σ for its last axis, and scales it by 0."""
    return ", ".join(f"×{format_number(square.sqrt())}" for square in svd.squares)


def summarise_pair(svd: Svd, is_aligned: bool, image_angle: float) -> str:
    if not svd.rank:
        return _("Both images are 0, wherever the pair points.")
    if svd.values[0] == svd.values[1]:
        return _("σ₁ = σ₂, so every perpendicular pair stays perpendicular.")
    if svd.rank == 1 and is_aligned:
        return _("Found: one image is as long as it can be, and the other is 0. So σ₂ = 0.")
    if svd.rank == 1:
        return _("The images share a line. Turn the pair until one of them vanishes.")
    if is_aligned:
        return _("Found: the images are perpendicular too. Their lengths are the singular values.")
    summary = _("The images meet at {angle}. Turn the pair until they are perpendicular too.")
    return summary.format(angle=format_image_angle(image_angle))


def format_image_angle(angle: float) -> str:
    """Format `angle`, in degrees, with enough digits that only a right angle reads as 90°."""
    return format_distinct(angle, 90, scale=180) + "°"


def summarise_approximation(svd: Svd, k: int) -> str:
    if not svd.rank:
        return _("A is zero: every σ is 0, and there are no layers.")
    if k == svd.rank:
        return _("A has rank {k}, so keeping k = {k} rebuilds it exactly.").format(k=k)
    summary = _("Rank {k} keeps {share} of the energy. Its squared error is the dropped σ²: {error}.")
    percentage, error = format_energy_kept(svd, k), format_number(svd.squared_errors[k], 4)
    return summary.format(k=k, share=percentage, error=error)


def format_energy_kept(svd: Svd, k: int) -> str:
    percentage = format_percent(svd.compute_energy_fraction(k), 4)
    return _("nearly 100%") if percentage == "100%" and k < svd.rank else percentage
