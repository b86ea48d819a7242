"""The guided examples and the theory. The summary sentences are in `summaries`."""

from ....framework.lesson import GuidedExample, Step
from ....text import N_, _
from ..samples import BOWL, HIMMELBLAU, LOGARITHM, MONKEY_SADDLE, ROSENBROCK, SINUSOIDS

GUIDED_EXAMPLES = (
    GuidedExample(
        N_("The nearer, the better"),
        {**SINUSOIDS, "at": "-2.5 -2.2", "radius": "0.1", "close": "true", "slice": "true"},
        N_("Halve the radius: the plane's error falls about 4 times, the surface's about 8 times."),
        question=N_("How much better is a fit at half the distance?"),
    ),
    GuidedExample(
        N_("Level, but no minimum"),
        {**SINUSOIDS, "at": "pi/2 pi", "classes": "true"},
        N_(
            "The tangent plane is level, yet f falls along x and rises along y: a saddle point. Drag to a minimum"
            " and compare the Hessian."
        ),
        question=N_("If the gradient is 0, is f at its highest or lowest?"),
    ),
    GuidedExample(
        N_("The Hessian cannot tell"),
        {**MONKEY_SADDLE, "at": "0 0", "radius": "0.5"},
        N_("H is 0 at this saddle. It is 0 at the minimum of x^4 + y^4 too: type that and see."),
        question=N_("Does the Hessian always class a critical point?"),
    ),
    GuidedExample(
        N_("Semidefinite is not enough"),
        {"f": "x^2 + y^3", "at": "0 0", "size": "1.5", "radius": "0.5"},
        N_("No eigenvalue is negative, yet f falls as soon as y does. This is no minimum."),
        question=N_("The gradient is 0 and no eigenvalue is negative. Is this a minimum?"),
    ),
    GuidedExample(
        N_("Zigzag in a bowl"),
        {**BOWL, "view": "race", "rate": "0.18"},
        N_("The steep axis limits η, so the gentle one is slow. Newton's fit is exact: one step. Try a smaller η."),
        question=N_("Does the steepest way down point at the minimum?"),
        play_slider="n",
    ),
    GuidedExample(
        N_("Just past 2/λmax"),
        {**BOWL, "view": "race", "at": "-2.5 0.3", "rate": "0.21"},
        N_("Each step lands 10% further out, on the far side. Slide η back below the tick."),
        question=N_("Does a longer step always get there sooner?"),
        play_slider="n",
    ),
    GuidedExample(
        N_("Newton walks to a saddle"),
        {**HIMMELBLAU, "view": "race", "at": "0.9 3.5"},
        N_("Newton seeks level ground of any kind. The other two only go downhill. Drag the start and watch."),
        question=N_("Does Newton's method always find a minimum?"),
    ),
    GuidedExample(
        N_("A long, curved valley"),
        {**ROSENBROCK, "view": "race"},
        N_("Descent crawls along the floor. BFGS learns the curvature from gradients alone."),
        question=N_("Descent, Newton or BFGS: which is first along a bent valley?"),
        play_slider="n",
    ),
    GuidedExample(
        N_("Off the edge"),
        {**LOGARITHM, "view": "race"},
        N_("The fit knows nothing of the edge at x = 0. Start Newton below x = 2 and it arrives."),
        question=N_("Can a step land where f has no value?"),
    ),
    GuidedExample(
        N_("The Hessian of xᵀAx is not A"),
        {"view": "rules", "rule": "hessian"},
        N_("The Hessian is A + Aᵀ. Make A symmetric: the Hessian is then 2A, which is still not A."),
        question=N_("Is the Hessian of xᵀAx equal to A?"),
    ),
)


def build_theory() -> list[Step]:
    return [
        Step(
            _("The gradient points straight uphill, across the contours. Its length is the slope."),
            r"\nabla f = \begin{bmatrix} f_x \\ f_y \end{bmatrix}, \qquad"
            r" H = \begin{bmatrix} f_{xx} & f_{xy} \\ f_{xy} & f_{yy} \end{bmatrix}",
        ),
        Step(
            _("Near a point, a smooth function is a plane plus a quadratic form, and little else."),
            r"f(p + d) = f(p) + \nabla f^\mathsf{T} d"
            r" + \tfrac{1}{2}\, d^\mathsf{T} H d + O(\|d\|^3)",
        ),
        Step(
            _(
                "Where the gradient is 0, the signs of H's eigenvalues tell a minimum, a maximum "
                "and a saddle apart. If one of them is 0, higher terms decide."
            )
        ),
        Step(
            _("Near a minimum, descent multiplies the error along each axis of H by 1 − ηλ."),
            r"p \leftarrow p - \eta\, \nabla f, \qquad |1 - \eta \lambda| < 1 \iff"
            r" 0 < \eta < 2 / \lambda",
        ),
        Step(
            _("Newton's method jumps to where the fit is level, be that a minimum or not."),
            r"p \leftarrow p - H^{-1} \nabla f",
        ),
        Step(
            _(
                "BFGS keeps a positive definite stand-in B for H, and searches along its step. "
                "It then mends B to match the change in the gradient."
            ),
            r"p \leftarrow p - t\, B^{-1} \nabla f, \qquad B\, \Delta p = \Delta \nabla f",
        ),
    ]
